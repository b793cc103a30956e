// rocRAND under the names that vendor.hpp describes.
#ifndef KRNG_PERF_TESTS_ROCRAND_HPP
#define KRNG_PERF_TESTS_ROCRAND_HPP

#include <rocrand/rocrand.h>
#include <rocrand/rocrand_kernel.h>

#include <Kokkos_Core.hpp>
#include <utility>

#define KRNG_VENDOR(function) rocrand_##function
#define KRNG_VENDOR_TWO_DOUBLES rocrand_uniform_double2

namespace krng::perf::vendor {

inline constexpr const char* name = "rocRAND";
inline constexpr const char* init_name = "rocrand_init";

using PhiloxState = rocrand_state_philox4x32_10;
using XorwowState = rocrand_state_xorwow;
using Mrg32k3aState = rocrand_state_mrg32k3a;

using Handle = rocrand_generator;
inline constexpr auto success = ROCRAND_STATUS_SUCCESS;
inline constexpr std::pair<const char*, rocrand_rng_type> engines[] = {
    {"Philox", ROCRAND_RNG_PSEUDO_PHILOX4_32_10},
    {"XORWOW", ROCRAND_RNG_PSEUDO_XORWOW},
    {"MRG32k3a", ROCRAND_RNG_PSEUDO_MRG32K3A},
    {"MTGP32", ROCRAND_RNG_PSEUDO_MTGP32}};
inline constexpr std::pair<const char*, rocrand_ordering> orderings[] = {
    {"default", ROCRAND_ORDERING_PSEUDO_DEFAULT},
    {"legacy", ROCRAND_ORDERING_PSEUDO_LEGACY},
    {"dynamic", ROCRAND_ORDERING_PSEUDO_DYNAMIC}};

/// Plain and then scrambled, each with 32 bits and with 64.
inline constexpr rocrand_rng_type sobol_engines[2][2] = {
    {ROCRAND_RNG_QUASI_SOBOL32, ROCRAND_RNG_QUASI_SOBOL64},
    {ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32, ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64}};

inline constexpr auto create = rocrand_create_generator;
inline constexpr auto destroy = rocrand_destroy_generator;
inline constexpr auto set_ordering = rocrand_set_ordering;
inline constexpr auto set_dimensions = rocrand_set_quasi_random_generator_dimensions;
inline constexpr auto uniform_float = rocrand_generate_uniform;
inline constexpr auto uniform_double = rocrand_generate_uniform_double;
inline constexpr auto normal_float = rocrand_generate_normal;
inline constexpr auto normal_double = rocrand_generate_normal_double;
inline constexpr auto poisson = rocrand_generate_poisson;

inline auto use_kokkos_stream(Handle generator) {
  return rocrand_set_stream(generator, Kokkos::HIP().hip_stream());
}

}  // namespace krng::perf::vendor

#endif

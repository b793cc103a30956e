// cuRAND under the names that vendor.hpp describes.
#ifndef KRNG_PERF_TESTS_CURAND_HPP
#define KRNG_PERF_TESTS_CURAND_HPP

#include <curand.h>
#include <curand_kernel.h>

#include <Kokkos_Core.hpp>
#include <utility>

#define KRNG_VENDOR(function) curand_##function
#define KRNG_VENDOR_TWO_DOUBLES curand_uniform2_double

namespace krng::perf::vendor {

inline constexpr const char* name = "cuRAND";
inline constexpr const char* init_name = "curand_init";

using PhiloxState = curandStatePhilox4_32_10_t;
using XorwowState = curandStateXORWOW_t;
using Mrg32k3aState = curandStateMRG32k3a_t;

using Handle = curandGenerator_t;
inline constexpr auto success = CURAND_STATUS_SUCCESS;
inline constexpr std::pair<const char*, curandRngType_t> engines[] = {
    {"Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10},
    {"XORWOW", CURAND_RNG_PSEUDO_XORWOW},
    {"MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A},
    {"MTGP32", CURAND_RNG_PSEUDO_MTGP32}};
inline constexpr std::pair<const char*, curandOrdering_t> orderings[] = {
    {"default", CURAND_ORDERING_PSEUDO_DEFAULT},
    {"legacy", CURAND_ORDERING_PSEUDO_LEGACY},
    {"dynamic", CURAND_ORDERING_PSEUDO_DYNAMIC}};

/// Plain and then scrambled, each with 32 bits and with 64.
inline constexpr curandRngType_t sobol_engines[2][2] = {
    {CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64},
    {CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64}};

inline constexpr auto create = curandCreateGenerator;
inline constexpr auto destroy = curandDestroyGenerator;
inline constexpr auto set_ordering = curandSetGeneratorOrdering;
inline constexpr auto set_dimensions = curandSetQuasiRandomGeneratorDimensions;
inline constexpr auto uniform_float = curandGenerateUniform;
inline constexpr auto uniform_double = curandGenerateUniformDouble;
inline constexpr auto normal_float = curandGenerateNormal;
inline constexpr auto normal_double = curandGenerateNormalDouble;
inline constexpr auto poisson = curandGeneratePoisson;

inline auto use_kokkos_stream(Handle generator) {
  return curandSetStream(generator, Kokkos::Cuda().cuda_stream());
}

}  // namespace krng::perf::vendor

#endif

// The GPU vendor's library as a peer: cuRAND with CUDA, and rocRAND with HIP.
//
// Where the build has one, KRNG_VENDOR(f) is the function f of its device API, such as curand_f.
// The namespace vendor then has that API's states, and the functions and constants of its host API.
#ifndef KRNG_PERF_TESTS_VENDOR_HPP
#define KRNG_PERF_TESTS_VENDOR_HPP

#if defined(KRNG_PERF_CURAND)
#include "curand.hpp"
#elif defined(KRNG_PERF_ROCRAND)
#include "rocrand.hpp"
#else
namespace krng::perf::vendor {
/// No contender has this name, so a ratio against it is left out.
inline constexpr const char* name = "no vendor";
}  // namespace krng::perf::vendor
#endif

#include <string>

namespace krng::perf::vendor {
/// Such as "cuRAND Philox".
inline std::string contender(const std::string& engine) { return name + (' ' + engine); }
}  // namespace krng::perf::vendor

#ifdef KRNG_VENDOR
#include <memory>
#include <stdexcept>

#include "harness.hpp"

// The device API cannot be called in the host's pass of the compiler.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define KRNG_PERF_DEVICE_PASS
#endif

namespace krng::perf::vendor {

template <class Status>
void check(Status status) {
  if (status != success) {
    throw std::runtime_error(name + (" failed with status " + std::to_string(status)));
  }
}

/// Adds "<name> <engine> <ordering>" for the fast engines in each ordering, each of which runs
/// generate(generator, data, length, parameters...).
template <class T, class Generate, class... Parameters>
void add_fills(const Group& group, std::int64_t length, Generate generate,
               Parameters... parameters) {
  for (const auto& engine : engines) {
    for (const auto& ordering : orderings) {
      group.add(contender(engine.first) + ' ' + ordering.first, [=] {
        Handle created = nullptr;
        check(create(&created, engine.second));
        const std::shared_ptr<std::remove_pointer_t<Handle>> generator(created, destroy);
        check(set_ordering(created, ordering.second));
        check(use_kokkos_stream(created));
        return [=, out = buffer<Device, T>(length)] {
          check(generate(generator.get(), out.data(), out.size(), parameters...));
        };
      });
    }
  }
}

}  // namespace krng::perf::vendor
#endif

#endif

// cuRAND's host API as a peer. KRNG_PERF_CURAND is defined where there is one.
#ifndef KRNG_PERF_TESTS_CURAND_HPP
#define KRNG_PERF_TESTS_CURAND_HPP

#ifdef KRNG_PERF_CURAND
#include <curand.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "harness.hpp"

namespace krng::perf {

inline void check(curandStatus_t status) {
  if (status != CURAND_STATUS_SUCCESS) {
    throw std::runtime_error("cuRAND failed with status " + std::to_string(status));
  }
}

/// Adds "cuRAND <engine> <ordering>" for its fast engines in each ordering, each of which runs
/// generate(generator, data, length).
template <class T, class Generate>
void add_curand(const Group& group, std::int64_t length, const Generate& generate) {
  using Engine = std::pair<const char*, curandRngType_t>;
  using Ordering = std::pair<const char*, curandOrdering_t>;
  for (const Engine& engine :
       {Engine{"Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10},
        Engine{"XORWOW", CURAND_RNG_PSEUDO_XORWOW}, Engine{"MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A},
        Engine{"MTGP32", CURAND_RNG_PSEUDO_MTGP32}}) {
    for (const Ordering& ordering : {Ordering{"default", CURAND_ORDERING_PSEUDO_DEFAULT},
                                     Ordering{"legacy", CURAND_ORDERING_PSEUDO_LEGACY},
                                     Ordering{"dynamic", CURAND_ORDERING_PSEUDO_DYNAMIC}}) {
      group.add(std::string("cuRAND ") + engine.first + ' ' + ordering.first, [=] {
        curandGenerator_t created = nullptr;
        check(curandCreateGenerator(&created, engine.second));
        const std::shared_ptr<curandGenerator_st> generator(created, curandDestroyGenerator);
        check(curandSetGeneratorOrdering(created, ordering.second));
        check(curandSetStream(created, Device().cuda_stream()));
        return [=, out = buffer<Device, T>(length)] {
          check(generate(generator.get(), out.data(), static_cast<std::size_t>(length)));
        };
      });
    }
  }
}

}  // namespace krng::perf
#endif

#endif

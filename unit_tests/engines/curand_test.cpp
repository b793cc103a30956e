// Against cuRAND's device API, where its headers are installed. In a CUDA build it runs on the GPU.
#include <krng/distributions/normal.hpp>
#include <krng/engines.hpp>
#include <krng/engines/adapters.hpp>

#include "support/spaces.hpp"
#include "words.hpp"

#if __has_include(<curand_kernel.h>) && !defined(__HIP__)
#define QUALIFIERS static KOKKOS_INLINE_FUNCTION
#include <cuda_runtime.h>
#include <curand_kernel.h>
#endif

namespace krng::test {
namespace {

#ifdef QUALIFIERS
template <class State>
class Curand {
 public:
  KOKKOS_FUNCTION Curand(std::uint64_t seed, std::uint64_t subsequence, std::uint64_t offset) {
    curand_init(seed, subsequence, offset, &state_);
  }
  KOKKOS_FUNCTION std::uint32_t operator()() { return curand(&state_); }

 protected:
  State state_;
};

struct AdaptedCurand : Curand<curandState> {
  using Curand::Curand;
  KOKKOS_FUNCTION std::uint64_t operator()() {
    return detail::bit_cast<std::uint64_t>(normal<double>(from_curand(state_)));
  }
};

struct XorwowNormals : Xorwow {
  using Xorwow::Xorwow;
  KOKKOS_FUNCTION std::uint64_t operator()() {
    return detail::bit_cast<std::uint64_t>(normal<double>(static_cast<Xorwow&>(*this)));
  }
};

template <class Space, class Ours, class Theirs>
bool are_equal(int subsequence_bits = 64) {
  std::vector<Start> starts = many_starts();
  for (Start& start : starts) start.stream &= UINT64_MAX >> (64 - subsequence_bits);
  return words_on<Space, Ours>(starts) == words_on<Space, Theirs>(starts);
}

TEMPLATE_LIST_TEST_CASE("the engines equal curand_init and curand word for word", "", Spaces) {
  CHECK(are_equal<TestType, Philox4x32, Curand<curandStatePhilox4_32_10_t>>());
  CHECK(are_equal<TestType, Xorwow, Curand<curandStateXORWOW_t>>());
  // cuRAND has no more subsequences; beyond them its state becomes zero.
  CHECK(are_equal<TestType, Mrg32k3a, Curand<curandStateMRG32k3a_t>>(51));
}

TEMPLATE_LIST_TEST_CASE("distributions draw from a cuRAND state", "", Spaces) {
  CHECK(are_equal<TestType, XorwowNormals, AdaptedCurand>());
}
#else
TEST_CASE("cuRAND") { SKIP("its headers were not found; the recorded words stand in"); }
#endif

}  // namespace
}  // namespace krng::test

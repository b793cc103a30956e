// Against rocRAND's device API compiled for the host, where its headers are installed.
#include <krng/distributions/normal.hpp>
#include <krng/engines.hpp>
#include <krng/engines/adapters.hpp>

#include "support/spaces.hpp"
#include "words.hpp"

#if __has_include(<rocrand/rocrand_xorwow.h>) && !defined(__CUDACC__) && !defined(__HIP__)
#define __HIP_PLATFORM_AMD__
#define KRNG_TEST_ROCRAND
#include <hip/hip_runtime.h>
#include <rocrand/rocrand_mrg32k3a.h>
#include <rocrand/rocrand_philox4x32_10.h>
#include <rocrand/rocrand_xorwow.h>
#endif

namespace krng::test {
namespace {

#ifdef KRNG_TEST_ROCRAND
template <class State>
struct Rocrand {
  Rocrand(std::uint64_t seed, std::uint64_t subsequence, std::uint64_t offset) {
    rocrand_init(seed, subsequence, offset, &state);
  }
  std::uint32_t operator()() { return rocrand(&state); }

  State state;
};

template <class Ours, class State>
bool are_equal() {
  using Host = Kokkos::DefaultHostExecutionSpace;
  return words_on<Host, Ours>(many_starts()) == words_on<Host, Rocrand<State>>(many_starts());
}

TEST_CASE("the engines equal rocrand_init and rocrand word for word") {
  CHECK(are_equal<Philox4x32, rocrand_state_philox4x32_10>());
  CHECK(are_equal<RocrandXorwow, rocrand_state_xorwow>());
  CHECK(are_equal<RocrandMrg32k3a, rocrand_state_mrg32k3a>());
}

TEST_CASE("distributions draw from a rocRAND state") {
  Rocrand<rocrand_state_xorwow> theirs(1, 2, 3);
  RocrandXorwow ours(1, 2, 3);
  CHECK(normal<double>(from_rocrand(theirs.state)) == normal<double>(ours));
  CHECK(normal<float>(from_rocrand(&theirs.state)) == normal<float>(ours));
}
#else
TEST_CASE("rocRAND") { SKIP("its headers were not found; the recorded words stand in"); }
#endif

}  // namespace
}  // namespace krng::test

#ifndef KRNG_DISTRIBUTIONS_DETAIL_REJECTION_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_REJECTION_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>

namespace krng::detail {

/// One round of a rejection method, in each lane of the real type X.
template <class X>
struct Attempt {
  X value;
  typename X::Mask is_accepted;
};

/// Counts a failed round of a rejection loop, and reports an error at the 1000th, so that a stuck
/// engine cannot hang the loop. Even if only one round in four succeeds, a sound engine gets that
/// far with a probability below 10^-124.
KOKKOS_FORCEINLINE_FUNCTION void count_rejection(int& rounds) {
  ++rounds;
  require(rounds < 1000, "krng: 1000 attempts in a row were rejected; the engine is not random");
}

}  // namespace krng::detail

#endif

// The least and the greatest value that a distribution of integers can give, whatever the words.
// Such a distribution returns them from impl_bounds(), and fill uses them to decide whether its
// values fit a narrower type.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_BOUNDS_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_BOUNDS_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/math/detail/real.hpp>

namespace krng::detail {

template <class Int>
struct Bounds {
  Int lo;
  Int hi;
};

/// The bounds from 0 to the whole part of `reach`, the largest value, limited to what Int holds.
template <class Int>
KOKKOS_FORCEINLINE_FUNCTION Bounds<Int> counts_up_to(Real<double> reach) {
  constexpr std::int64_t largest = largest_count<Int>;
  return {0,
          static_cast<Int>(reach < largest ? static_cast<std::int64_t>(reach.value()) : largest)};
}

/// An upper bound on the values of the Poisson and binomial samplers.
///
/// By Bernstein's inequality, the probability beyond it is less than exp(-57), and neither method
/// goes out that far. Inversion stops at a tail of 2^-65, which is exp(-45). Rejection accepts no
/// value whose probability is below 2^-65 divided by CountHat's slope, and that slope is at most
/// 2^14 standard deviations.
KOKKOS_FORCEINLINE_FUNCTION Real<double> count_reach(Real<double> mean, Real<double> variance) {
  constexpr double third = 57.0 / 3;
  return variance == 0 ? mean : mean + third + sqrt(variance * (6 * third) + third * third);
}

}  // namespace krng::detail

#endif

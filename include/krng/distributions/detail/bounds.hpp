// The least and the greatest value that a distribution of integers can give, whatever the words.
// Each has impl_bounds(), by which fill decides whether its values fit a narrower type.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_BOUNDS_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_BOUNDS_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/math/detail/exact.hpp>

namespace krng::detail {

template <class Int>
struct Bounds {
  Int lo;
  Int hi;
};

/// From 0 to the whole part of `reach`, but not beyond the type.
template <class Int>
KOKKOS_FORCEINLINE_FUNCTION Bounds<Int> counts_up_to(Exact<double> reach) {
  constexpr std::int64_t largest = largest_count<Int>;
  return {0,
          static_cast<Int>(reach < largest ? static_cast<std::int64_t>(reach.value()) : largest)};
}

/// A bound on the values of the Poisson and binomial samplers. By Bernstein's inequality the law
/// has less than exp(-57) beyond it. Inversion stops at a tail of 2^-65, which is exp(-45).
/// Rejection accepts no probability below 2^-65 over the hat's slope, which is at most 2^14 sigma.
KOKKOS_FORCEINLINE_FUNCTION Exact<double> count_reach(Exact<double> mean, Exact<double> variance) {
  constexpr double third = 57.0 / 3;
  return variance == 0 ? mean : mean + third + sqrt(variance * (6 * third) + third * third);
}

}  // namespace krng::detail

#endif

// The samplers' exp(x) - 1, which is accurate for a small x and gives the same bits everywhere.
#ifndef KRNG_MATH_DETAIL_EXPM1_HPP
#define KRNG_MATH_DETAIL_EXPM1_HPP

#include <krng/math/detail/exact.hpp>
#include <krng/math/detail/exp.hpp>

namespace krng::detail {

/// exp(x) - 1 for x from -40 to 40, as 2^k excess + (2^k - 1).
template <class T, class Lanes>
KRNG_FORCEINLINE Exact<T, Lanes> expm1_in_range(Exact<T, Lanes> x) {
  using X = Exact<T, Lanes>;
  const ReducedExp<X> reduced(x);
  const X power = X::from_bits(power_of_two_bits<T, 0> + reduced.exponent);
  return fma(power, reduced.excess, power - 1);
}

/// exp(x) - 1 for any x but NaN, within 6 ulp. A result that would overflow is the largest T.
template <class T>
KRNG_FORCEINLINE Exact<T> expm1(Exact<T> x) {
  if (x < -40) return -1;
  // Above 40 the -1 is lost in the rounding, and 2^k alone may overflow.
  return x > 40 ? exp(x) : expm1_in_range(x);
}

}  // namespace krng::detail

#endif

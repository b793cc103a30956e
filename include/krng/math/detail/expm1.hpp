// exp(x) - 1, which keeps the digits of a small x and is the same bits everywhere.
#ifndef KRNG_MATH_DETAIL_EXPM1_HPP
#define KRNG_MATH_DETAIL_EXPM1_HPP

#include <krng/math/detail/exact.hpp>
#include <krng/math/detail/exp.hpp>
#include <krng/math/detail/series.hpp>

namespace krng::detail {

/// exp(x) - 1 for any x but NaN, within 6 ulp. A result that would overflow is the largest T.
///
/// With exp's reduction x = k log(2) + r, it is 2^k (r + r^2 Q(r)) + (2^k - 1).
template <class T>
KRNG_FORCEINLINE Exact<T> expm1(Exact<T> x) {
  using X = Exact<T>;
  using C = ExpConstants<T>;
  if (x < -40) return -1;
  if (x > C::highest) return Ieee<T>::largest;

  constexpr auto rounder = static_cast<T>(BitsOf<T>{3} << (Ieee<T>::fraction_bits - 1));
  const X shifted = fma(x, 0x1.71547652b82fep+0, rounder);
  const X k = shifted - rounder;
  const X r = fma(k, -C::log2_low, fma(k, -C::log2_high, x));
  const X excess = fma(r * r, exp_series(r), r);
  const BitsOf<T> exponent = shifted.bits() << Ieee<T>::fraction_bits;
  // Here the -1 is lost in the rounding, and 2^k alone may overflow.
  if (x > 40) return X::from_bits((1 + excess).bits() + exponent);
  const X power = X::from_bits(power_of_two_bits<T, 0> + exponent);
  return fma(power, excess, power - 1);
}

}  // namespace krng::detail

#endif

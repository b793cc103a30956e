// The samplers' logarithms of 1 + x, which are accurate for a small x and give the same bits
// everywhere.
#ifndef KRNG_MATH_DETAIL_LOG1P_HPP
#define KRNG_MATH_DETAIL_LOG1P_HPP

#include <krng/math/detail/exact.hpp>
#include <krng/math/detail/log.hpp>
#include <krng/math/detail/series.hpp>

namespace krng::detail {

/// log(a + x) - offset, where a is 0 or 1 and the sum is a normal number below 2^100.
///
/// As in log, it writes a + x = 2^e (1 + f). The rounded sum only chooses e. Then f is computed
/// from a and x themselves, so the digits of a small x are not lost.
template <class X>
KRNG_FORCEINLINE X log_of_sum(X a, X x, X offset = 0) {
  using T = typename X::value_type;
  using F = Ieee<T>;
  constexpr BitsOf<T> one = power_of_two_bits<T, 0>;
  constexpr BitsOf<T> to_next_binade = BitsOf<T>{0x100 - 0x6a} << (F::fraction_bits - 8);
  constexpr BitsOf<T> integer_base = power_of_two_bits<T, F::fraction_bits>;
  constexpr auto exponent_offset = static_cast<T>((BitsOf<T>{1} << F::fraction_bits) + F::bias);

  const auto exponent = ((a + x).bits() + to_next_binade) & F::exponent_mask;
  const X e = X::from_bits((exponent >> F::fraction_bits) + integer_base) - exponent_offset;
  const X scale = X::from_bits(2 * one - exponent);
  const X f = fma(x, scale, fma(a, scale, -1));
  return fma(e, 0x1.62e42fefa39efp-1, fma(f * f, log_series(f), f - offset));
}

/// log(1 + x) for x in (-1, 2^64], within 2 ulp.
template <class X>
KRNG_FORCEINLINE X log1p_in_range(X x) {
  return log_of_sum<X>(1, x);
}

/// log(1 + x) for a finite x above -1, within 2 ulp.
template <class T>
KRNG_FORCEINLINE Exact<T> log1p(Exact<T> x) {
  if (x > 0x1p64) return log(x);
  return log1p_in_range(x);
}

/// log(1 + x) - x for x in (-1, 2^64), within 32 ulp however small x is.
template <class X>
KRNG_FORCEINLINE X log1p_minus_x(X x) {
  return log_of_sum<X>(1, x, x);
}

}  // namespace krng::detail

#endif

// The samplers' logarithms, which give the same bits everywhere. They are faster than those of
// krng::math, but take fewer arguments and are less accurate: fast_log is within 2 ulp.
#ifndef KRNG_MATH_DETAIL_FAST_LOG_HPP
#define KRNG_MATH_DETAIL_FAST_LOG_HPP

#include <krng/math/detail/real.hpp>
#include <krng/math/detail/series.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng::detail {

/// log(x) for a positive, finite x that is not subnormal. It writes x = 2^e (1 + f), with 1 + f
/// within a factor of about sqrt(2) of 1, and returns e log(2) + f + f^2 Q(f), where Q is
/// log_series. That needs no division, table or branch.
template <class T, class Lanes>
KRNG_FORCEINLINE Real<T, Lanes> fast_log(Real<T, Lanes> x) {
  using X = Real<T, Lanes>;
  using F = Ieee<T>;
  // The lowest 1 + f is 0x1.6ap-1, just below sqrt(1/2). Its low 32 bits as a double are zero, so
  // the subtraction below leaves that half of x alone.
  constexpr BitsOf<T> lowest =
      power_of_two_bits<T, -1> + (BitsOf<T>{0x6a} << (F::fraction_bits - 8));
  constexpr double log2_per_unit = 0x1.62e42fefa39efp-1 / static_cast<double>(F::fraction_mask + 1);

  const auto e = (x.pattern() - lowest) & ~F::fraction_mask;  // in units of 2^-fraction_bits
  const X f = X::from_pattern(x.pattern() - e) - 1;
  const X units = X::from_signed(bit_cast<typename X::Bits>(e));
  return fma(units, log2_per_unit, fma(f * f, log_series(f), f));
}

/// log(a + x) - offset, where a is 0 or 1 and the sum is a normal number below 2^100.
///
/// As in fast_log, it writes a + x = 2^e (1 + f). The rounded sum only chooses e. Then f is
/// computed from a and x themselves, so the digits of a small x are not lost.
template <class X>
KRNG_FORCEINLINE X log_of_sum(X a, X x, X offset = 0) {
  using T = typename X::value_type;
  using F = Ieee<T>;
  constexpr BitsOf<T> one = power_of_two_bits<T, 0>;
  constexpr BitsOf<T> to_next_binade = BitsOf<T>{0x100 - 0x6a} << (F::fraction_bits - 8);
  constexpr BitsOf<T> integer_base = power_of_two_bits<T, F::fraction_bits>;
  constexpr auto exponent_offset = static_cast<T>((BitsOf<T>{1} << F::fraction_bits) + F::bias);

  const auto exponent = ((a + x).pattern() + to_next_binade) & F::exponent_mask;
  const X e = X::from_pattern((exponent >> F::fraction_bits) + integer_base) - exponent_offset;
  const X scale = X::from_pattern(2 * one - exponent);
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
KRNG_FORCEINLINE Real<T> fast_log1p(Real<T> x) {
  if (x > 0x1p64) return fast_log(x);
  return log1p_in_range(x);
}

/// log(1 + x) - x for x in (-1, 2^64), within 32 ulp however small x is.
template <class X>
KRNG_FORCEINLINE X log1p_minus_x(X x) {
  return log_of_sum<X>(1, x, x);
}

/// Returns log(u) for the uniform u = (w + 1/2) / 2^width, which is minus an exponential value. It
/// uses every bit of the word where u is near 1, as well as where u is near 0. Some samplers need
/// that, because they magnify results near zero by a second logarithm or a division.
template <class T, class Lanes = OneLane>
KRNG_FORCEINLINE Real<T, Lanes> log_uniform(typename Real<T, Lanes>::Bits w) {
  const auto one_if_upper_half = (0 - (w >> (Ieee<T>::width - 1))) & power_of_two_bits<T, 0>;
  return log_of_sum(Real<T, Lanes>::from_bits(one_if_upper_half), unit_two_tails<T, Lanes>(w));
}

}  // namespace krng::detail

#endif

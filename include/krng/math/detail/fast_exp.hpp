// The samplers' exponentials, which give the same bits everywhere. They are faster than those of
// krng::math, but flush small results and are less accurate: fast_exp is within 2 ulp.
#ifndef KRNG_MATH_DETAIL_FAST_EXP_HPP
#define KRNG_MATH_DETAIL_FAST_EXP_HPP

#include <krng/math/detail/real.hpp>
#include <krng/math/detail/series.hpp>

namespace krng::detail {

/// The arguments between which exp(x) is a normal number, and log(2) as a sum of two T.
template <class T>
struct ExpConstants {
  static constexpr bool is_float = Ieee<T>::is_float;
  static constexpr T lowest = T(is_float ? -0x1.5d589ep+6 : -0x1.6232bdd7abcd2p+9);
  static constexpr T highest = T(is_float ? 0x1.62e42ep+6 : 0x1.62e42fefa39efp+9);
  static constexpr T log2_high = T(0x1.62e42fefa39efp-1);
  static constexpr T log2_low = T(is_float ? -0x1.05c61p-29 : 0x1.abc9e3b39803fp-56);
};

/// The parts of Cody and Waite's reduction x = k log(2) + r, by which exp(x) = 2^k (1 + excess).
template <class X>
struct ReducedExp {
  using T = typename X::value_type;

  KRNG_FORCEINLINE explicit ReducedExp(X x) {
    using C = ExpConstants<T>;
    // Adding this rounds to an integer, and leaves that integer in the low bits of the sum.
    constexpr auto rounder = static_cast<T>(BitsOf<T>{3} << (Ieee<T>::fraction_bits - 1));
    const X shifted = fma(x, 0x1.71547652b82fep+0, rounder);
    const X k = shifted - rounder;
    const X r = fma(k, -C::log2_low, fma(k, -C::log2_high, x));
    excess = fma(r * r, exp_series(r), r);
    exponent = shifted.pattern() << Ieee<T>::fraction_bits;
  }

  [[nodiscard]] KRNG_FORCEINLINE X value() const {
    return X::from_pattern((1 + excess).pattern() + exponent);
  }

  X excess;
  typename X::Pattern exponent;  // k, shifted into the exponent field of a T
};

/// exp(x), for x from ExpConstants' lowest to its highest.
template <class T, class Lanes>
KRNG_FORCEINLINE Real<T, Lanes> exp_in_range(Real<T, Lanes> x) {
  return ReducedExp<Real<T, Lanes>>(x).value();
}

/// exp(x) for any x but NaN. A result that would be subnormal is 0, so that flush-to-zero makes no
/// difference, and one that would overflow is the largest T.
template <class T, class Lanes>
KRNG_INLINE_IN_ONE_LANE Real<T, Lanes> fast_exp(Real<T, Lanes> x) {
  const auto underflows = x < ExpConstants<T>::lowest;
  if (Lanes::all(underflows)) return 0;
  const auto overflows = x > ExpConstants<T>::highest;
  if (Lanes::all(overflows)) return Ieee<T>::largest;
  return choose(underflows, 0, choose(overflows, Ieee<T>::largest, exp_in_range(x)));
}

/// exp(x) - 1 for x from -40 to 40, as 2^k excess + (2^k - 1).
template <class T, class Lanes>
KRNG_FORCEINLINE Real<T, Lanes> expm1_in_range(Real<T, Lanes> x) {
  using X = Real<T, Lanes>;
  const ReducedExp<X> reduced(x);
  const X power = X::from_pattern(power_of_two_bits<T, 0> + reduced.exponent);
  return fma(power, reduced.excess, power - 1);
}

/// exp(x) - 1 for any x but NaN, within 6 ulp. A result that would overflow is the largest T.
template <class T>
KRNG_FORCEINLINE Real<T> fast_expm1(Real<T> x) {
  if (x < -40) return -1;
  // Above 40 the -1 is lost in the rounding, and 2^k alone may overflow.
  return x > 40 ? fast_exp(x) : expm1_in_range(x);
}

}  // namespace krng::detail

#endif

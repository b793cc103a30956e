// The samplers' exponential, which is within 2 ulp and gives the same bits everywhere. The one in
// krng::math is separate; see elementary/exponentials.hpp.
#ifndef KRNG_MATH_DETAIL_EXP_HPP
#define KRNG_MATH_DETAIL_EXP_HPP

#include <krng/math/detail/exact.hpp>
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
    exponent = shifted.bits() << Ieee<T>::fraction_bits;
  }

  [[nodiscard]] KRNG_FORCEINLINE X value() const {
    return X::from_bits((1 + excess).bits() + exponent);
  }

  X excess;
  typename X::Bits exponent;  // k, shifted into the exponent field of a T
};

/// exp(x), for x from ExpConstants' lowest to its highest.
template <class T, class Lanes>
KRNG_FORCEINLINE Exact<T, Lanes> exp_in_range(Exact<T, Lanes> x) {
  return ReducedExp<Exact<T, Lanes>>(x).value();
}

/// exp(x) for any x but NaN. A result that would be subnormal is 0, so that flush-to-zero makes no
/// difference, and one that would overflow is the largest T.
template <class T, class Lanes>
KRNG_INLINE_IN_ONE_LANE Exact<T, Lanes> exp(Exact<T, Lanes> x) {
  const auto underflows = x < ExpConstants<T>::lowest;
  if (Lanes::all(underflows)) return 0;
  const auto overflows = x > ExpConstants<T>::highest;
  if (Lanes::all(overflows)) return Ieee<T>::largest;
  return choose(underflows, 0, choose(overflows, Ieee<T>::largest, exp_in_range(x)));
}

}  // namespace krng::detail

#endif

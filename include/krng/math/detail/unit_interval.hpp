// The one place where random bits become real numbers. A float takes a 32-bit word and a double
// a 64-bit word.
#ifndef KRNG_MATH_DETAIL_UNIT_INTERVAL_HPP
#define KRNG_MATH_DETAIL_UNIT_INTERVAL_HPP

#include <krng/math/detail/real.hpp>

namespace krng::detail {

/// The bits in a T's significand: 24 or 53.
template <class T>
inline constexpr int precision = Ieee<T>::fraction_bits + 1;

/// The top 24 or 53 bits of a word, as a whole number. Nothing is rounded.
template <class T, class Lanes = OneLane>
KRNG_FORCEINLINE Real<T, Lanes> leading_bits(typename Real<T, Lanes>::Bits w) {
  return Real<T, Lanes>::from_signed(w >> (Ieee<T>::width - precision<T>));
}

/// A multiple of 2^-24 or 2^-53 in [0, 1).
template <class T, class Lanes = OneLane>
KRNG_FORCEINLINE Real<T, Lanes> unit_half_open(typename Real<T, Lanes>::Bits w) {
  return scaled(leading_bits<T, Lanes>(w), power_of_two<T, -precision<T>>());
}

#ifdef KRNG_HAS_REAL_VECTORS
/// The same for the inline vector of 64-bit words, in which no operation rounds.
[[gnu::always_inline]] inline RealVector unit_half_open(WordVector w) {
  return to_reals(w >> (64 - precision<double>)) * power_of_two<double, -precision<double>>();
}
#endif

/// An odd multiple of 2^-24 or 2^-53: in (0, 1), and symmetric about 1/2.
template <class T, class Lanes = OneLane>
KRNG_FORCEINLINE Real<T, Lanes> unit_open(typename Real<T, Lanes>::Bits w) {
  // The leading bits become the fraction of a number in [1, 2), and the difference is exact. That
  // needs no conversion from an integer, which AVX2 lacks for 64 bits.
  const auto fraction = w >> (Ieee<T>::width - Ieee<T>::fraction_bits);
  return Real<T, Lanes>::from_bits(fraction | power_of_two_bits<T, 0>) - Ieee<T>::below_one;
}

/// Returns (w + 1/2) / 2^width, rounded and kept below 1. Near 0 it uses every bit of the word, so
/// its logarithm has a long tail. It is never below 2^-33 for float or 2^-65 for double.
template <class T, class Lanes = OneLane>
KRNG_FORCEINLINE Real<T, Lanes> unit_tail(typename Real<T, Lanes>::Bits w) {
  constexpr int width = Ieee<T>::width;
  const auto u = fma(Real<T, Lanes>::from_unsigned(w), power_of_two<T, -width>(),
                     power_of_two<T, -width - 1>());
  return min(u, Ieee<T>::below_one);
}

/// For u = (w + 1/2) / 2^width, returns u if that is below 1/2, and otherwise u - 1. So both ends
/// of the interval use every bit of the word. The magnitude is from 2^-33 (2^-65 for double) to
/// 1/2.
template <class T, class Lanes = OneLane>
KRNG_FORCEINLINE Real<T, Lanes> unit_two_tails(typename Real<T, Lanes>::Bits w) {
  constexpr int width = Ieee<T>::width;
  return fma(Real<T, Lanes>::from_signed(w), power_of_two<T, -width>(),
             power_of_two<T, -width - 1>());
}

/// Returns that u and 1 - u. Each is made from the word directly, so both have the full precision.
template <class T, class Lanes = OneLane>
KRNG_FORCEINLINE Pair<Real<T, Lanes>> unit_and_rest(typename Real<T, Lanes>::Bits w) {
  const auto t = unit_two_tails<T, Lanes>(w);
  const auto upper_half = Real<T, Lanes>::from_signed(w >> (Ieee<T>::width - 1));
  return {upper_half + t, (1 - upper_half) - t};
}

}  // namespace krng::detail

#endif

// Infinities, NaN and subnormal numbers, handled on their bits. So neither -ffast-math nor a
// processor that flushes subnormal numbers to zero can change a result.
#ifndef KRNG_MATH_DETAIL_WHOLE_RANGE_HPP
#define KRNG_MATH_DETAIL_WHOLE_RANGE_HPP

#include <krng/base/detail/bits.hpp>
#include <krng/math/detail/real.hpp>

namespace krng::detail {

template <class T>
KRNG_FORCEINLINE T real_from_bits(BitsOf<T> bits) {
  return Real<T>::from_bits(Target::hide_word(bits)).value();
}

template <class T>
KRNG_FORCEINLINE T infinite() {
  return real_from_bits<T>(Ieee<T>::exponent_mask);
}

/// The only NaN that krng returns: positive and quiet, with no payload.
template <class T>
KRNG_FORCEINLINE T not_a_number() {
  return real_from_bits<T>(Ieee<T>::exponent_mask | (Ieee<T>::fraction_mask + 1) / 2);
}

/// Returns x, or not_a_number() if x is any NaN. Processors differ in the NaN that they produce.
template <class T>
KRNG_FORCEINLINE T canonical(T x) {
  return is_nan(x) ? not_a_number<T>() : x;
}

/// The bits of |x|, which compare as the magnitudes do. Those of a NaN are above infinity's.
template <class T>
KRNG_FORCEINLINE BitsOf<T> magnitude_bits(T x) {
  return untrusted_bits(x) & ~Ieee<T>::sign_mask;
}

template <class T>
KRNG_FORCEINLINE bool has_sign_bit(T x) {
  return untrusted_bits(x) >= Ieee<T>::sign_mask;
}

/// Whether x is +0, or is positive and of such a size that sums and products of such numbers can
/// neither overflow nor be subnormal in double.
template <class T>
KRNG_FORCEINLINE bool is_moderate(T x) {
  constexpr int reach = Ieee<T>::is_float ? 126 : 500;
  constexpr BitsOf<T> least = power_of_two_bits<T, -reach>;
  const BitsOf<T> bits = untrusted_bits(x);
  return bits - least <= power_of_two_bits<T, reach> - least || bits == 0;
}

/// x, negated if `other` has its sign bit set.
template <class T>
KRNG_FORCEINLINE T times_sign_of(T other, T x) {
  return real_from_bits<T>(untrusted_bits(x) ^ (untrusted_bits(other) & Ieee<T>::sign_mask));
}

/// The number value * 2^exponent, which may be outside T's range. `value` is a normal number.
template <class T>
struct Scaled {
  Real<T> value;
  int exponent;

  /// Returns the number as a T, if the caller knows that it is in the normal range.
  [[nodiscard]] KRNG_FORCEINLINE T in_range() const {
    const BitsOf<T> change = static_cast<BitsOf<T>>(exponent) << Ieee<T>::fraction_bits;
    return Real<T>::from_bits(value.bits() + change).value();
  }

  /// The nearest T, ties to even, which may be infinite, subnormal or zero.
  [[nodiscard]] KRNG_FORCEINLINE T rounded() const {
    using F = Ieee<T>;
    using Bits = BitsOf<T>;
    const Bits sign = value.bits() & F::sign_mask;
    const int field = static_cast<int>((value.bits() ^ sign) >> F::fraction_bits) + exponent;
    if (field > 2 * F::bias) return real_from_bits<T>(sign | F::exponent_mask);
    if (field > 0) return in_range();
    const int lost = 1 - field;
    if (lost > F::fraction_bits + 1) return real_from_bits<T>(sign);
    const Bits significand = (value.bits() & F::fraction_mask) | (F::fraction_mask + 1);
    const Bits below_half = (Bits{1} << (lost - 1)) - 1;
    return real_from_bits<T>(sign |
                             (significand + below_half + (significand >> lost & 1U)) >> lost);
  }
};

/// Splits |x| into a value in [1, 2) and an exponent, for any finite x but zero.
template <class T>
KRNG_FORCEINLINE Scaled<T> unpack(T x) {
  using F = Ieee<T>;
  BitsOf<T> bits = magnitude_bits(x);
  int exponent = -F::bias;
  if (bits <= F::fraction_mask) {  // subnormal: the bits are a multiple of the smallest T
    bits = Real<T>::from_unsigned(bits).bits();
    exponent += 1 - F::bias - F::fraction_bits;
  }
  return {Real<T>::from_bits((bits & F::fraction_mask) | power_of_two_bits<T, 0>),
          exponent + static_cast<int>(bits >> F::fraction_bits)};
}

}  // namespace krng::detail

#endif

// The functions whose results need no rounding, such as abs, min, floor and fmod. They compare
// bits, since a processor that flushes subnormal numbers also compares them as zero.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_ROUNDING_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_ROUNDING_HPP

#include <krng/math/detail/elementary/parts.hpp>

namespace krng::detail::elementary {

template <class T>
KRNG_FORCEINLINE T abs(T x) {
  return canonical(real_from_bits<T>(magnitude_bits(x)));
}

/// From this size up, every T is a whole number. So adding it to a smaller value rounds that value
/// to a whole number.
template <class T>
inline constexpr T all_whole = Ieee<T>::fraction_mask + 1;

template <class T>
KRNG_FORCEINLINE Real<T> nearest_even(Real<T> size) {
  const Real<T> rounder = all_whole<T>;
  return (size + rounder) - rounder;
}

#ifdef KRNG_HAS_IEEE_INSTRUCTIONS
template <class T>
KRNG_FORCEINLINE T min(T x, T y) {
  return Target::c_min(x, y);
}
template <class T>
KRNG_FORCEINLINE T max(T x, T y) {
  return Target::c_max(x, y);
}
template <class T>
KRNG_FORCEINLINE T floor(T x) {
  return Target::c_floor(x);
}
template <class T>
KRNG_FORCEINLINE T round(T x) {
  return Target::c_round(x);
}
#else
/// Maps x to an unsigned word that sorts as the reals do, with -0 below +0.
template <class T>
KRNG_FORCEINLINE BitsOf<T> rank_of(T x) {
  const BitsOf<T> bits = untrusted_bits(x);
  return bits ^ ((0 - (bits >> (Ieee<T>::width - 1))) | Ieee<T>::sign_mask);
}

/// Returns x if `first` is true, and otherwise y. If just one of them is a NaN, returns the other.
template <class T>
KRNG_FORCEINLINE T prefer(bool first, T x, T y) {
  if (is_nan(x) || is_nan(y)) return canonical(is_nan(x) ? y : x);
  return real_from_bits<T>(first ? untrusted_bits(x) : untrusted_bits(y));
}

template <class T>
KRNG_FORCEINLINE T min(T x, T y) {
  return prefer(rank_of(x) < rank_of(y), x, y);
}

template <class T>
KRNG_FORCEINLINE T max(T x, T y) {
  return prefer(rank_of(x) > rank_of(y), x, y);
}

template <class T>
KRNG_FORCEINLINE T floor(T x) {
  if (!has_size(x, 0, all_whole<T>)) return canonical(x);
  const Real<T> nearest = times_sign_of(x, nearest_even(abs(Real<T>(x))).value());
  return select(rank_of(nearest.value()) > rank_of(x), nearest - 1, nearest).value();
}

template <class T>
KRNG_FORCEINLINE T round(T x) {
  if (!has_size(x, 0, all_whole<T>)) return canonical(x);
  const Real<T> size = abs(Real<T>(x));
  const Real<T> nearest = nearest_even(size);
  return times_sign_of(x, select(size - nearest == 0.5, nearest + 1, nearest).value());
}
#endif

/// Processors differ in the sign of a NaN that they compute, so a NaN counts as positive.
template <class T>
KRNG_FORCEINLINE T copysign(T x, T y) {
  return canonical(times_sign_of(canonical(y), real_from_bits<T>(magnitude_bits(x))));
}

template <class T>
KRNG_FORCEINLINE T ceil(T x) {
  return copysign(floor(real_from_bits<T>(untrusted_bits(x) ^ Ieee<T>::sign_mask)), x);
}

template <class T>
KRNG_FORCEINLINE T trunc(T x) {
  return copysign(floor(abs(x)), x);
}

/// Long division of the significands, by as many bits at a time as a 64-bit word has room for.
template <class T>
KRNG_FORCEINLINE T fmod(T x, T y) {
  using F = Ieee<T>;
  if (!is_finite(x) || is_nan(y) || magnitude_bits(y) == 0) return not_a_number<T>();
  if (magnitude_bits(x) < magnitude_bits(y)) return x;
  const Scaled<T> dividend = unpack(x);
  const Scaled<T> divisor = unpack(y);
  const auto significand = [](const Scaled<T>& number) -> std::uint64_t {
    return (number.value.bits() & F::fraction_mask) + F::fraction_mask + 1;
  };
  std::uint64_t rest = significand(dividend);
  int places = dividend.exponent - divisor.exponent;
  do {
    const int step = places < 63 - F::fraction_bits ? places : 63 - F::fraction_bits;
    rest = (rest << step) % significand(divisor);
    places -= step;
  } while (places > 0);
  const Scaled<T> size{Real<T>::from_signed(static_cast<BitsOf<T>>(rest)),
                       divisor.exponent - F::fraction_bits};
  return times_sign_of(x, rest == 0 ? real_from_bits<T>(0) : size.rounded());
}

}  // namespace krng::detail::elementary

#endif

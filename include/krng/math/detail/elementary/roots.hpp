// sqrt, cbrt and hypot.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_ROOTS_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_ROOTS_HPP

#include <cstdint>
#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/series.hpp>

namespace krng::detail::elementary {

template <class T>
KRNG_RARE_FUNCTION T sqrt_of_any(T x) {
  if (magnitude_bits(x) == 0) return x;
  if (!is_positive(x)) return has_sign_bit(x) ? not_a_number<T>() : canonical(x);
  const Scaled<T> parts = unpack(x);
  const int odd = parts.exponent & 1;
  return Scaled<T>{sqrt_in_range(parts.value * (1 + odd)), (parts.exponent - odd) / 2}.in_range();
}

template <class T>
KRNG_FORCEINLINE T sqrt(Parameter<T> x) {
  return is_within(x, 0x1p-70, 0x1p100) ? sqrt_in_range(Real<T>(x)).value() : sqrt_of_any(x);
}

/// Dividing the bits of x by three divides its exponent, which gives a first guess at |x|^(-1/3). A
/// series improves the guess. One step of Newton's method on the root itself then leaves an error
/// so small that the root of a perfect cube is exact.
template <class T>
KRNG_FORCEINLINE Real<T> cbrt_in_range(Real<T> x) {
  using F = Ieee<T>;
  constexpr std::uint32_t unit = std::uint32_t{1} << (F::fraction_bits - (F::width - 32));
  constexpr auto start = static_cast<std::uint32_t>((F::bias - 0.05) * 4 / 3 * unit);
  const Real<T> size = abs(x);
  const std::uint32_t top = start - Target::multiply_high(top_word(size.value()), 0x55555555U);
  const auto guess = Real<T>::from_bits(BitsOf<T>{top} << (F::width - 32));
  const Real<T> error = fma(-(size * guess), guess * guess, 1);
  const Real<T> inverse = fma(guess * error, cbrt_tail(error), guess);
  const Real<T> inverse_square = inverse * inverse;
  const Real<T> root = x * inverse_square;
  return fma(fma(-(root * root), root, x), inverse_square * (1.0 / 3), root);
}

template <class T>
KRNG_RARE_FUNCTION T cbrt_of_any(T x) {
  if (magnitude_bits(x) == 0 || !is_finite(x)) return canonical(x);
  const Scaled<T> parts = unpack(x);
  const Real<T> root = cbrt_in_range<T>(Scaled<T>{parts.value, parts.exponent % 3}.in_range());
  return times_sign_of(x, Scaled<T>{root, parts.exponent / 3}.in_range());
}

template <class T>
KRNG_FORCEINLINE T cbrt(T x) {
  return has_size(x, 0x1p-90, 0x1p120) ? cbrt_in_range<T>(x).value() : cbrt_of_any(x);
}

/// The fma does not round the smaller square, so it does not matter if that square would underflow.
template <class T>
KRNG_FORCEINLINE Real<T> hypot_in_range(Real<T> larger, Real<T> smaller) {
  return sqrt_in_range(fma(smaller, smaller, larger * larger));
}

template <class T>
KRNG_RARE_FUNCTION T hypot_of_any(T larger, T smaller) {
  if (untrusted_bits(smaller) == Ieee<T>::exponent_mask) return smaller;  // even beside a NaN
  if (!is_finite(larger) || untrusted_bits(smaller) == 0) return canonical(larger);
  const Scaled<T> a = unpack(larger);
  Scaled<T> b = unpack(smaller);
  b.exponent -= a.exponent;
  if (b.exponent < -60) return larger;
  return Scaled<T>{hypot_in_range<T>(a.value, b.in_range()), a.exponent}.rounded();
}

template <class T>
KRNG_FORCEINLINE T hypot(T x, T y) {
  const BitsOf<T> a = magnitude_bits(x);
  const BitsOf<T> b = magnitude_bits(y);
  const T larger = real_from_bits<T>(a < b ? b : a);
  const T smaller = real_from_bits<T>(a < b ? a : b);
  if (!is_within(larger, 0x1p-35, 0x1p49)) return hypot_of_any(larger, smaller);
  return hypot_in_range<T>(larger, smaller).value();
}

}  // namespace krng::detail::elementary

#endif

// asin, acos, atan and atan2. Each is a whole number of quarter turns plus a series in a small t.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_INVERSE_TRIGONOMETRIC_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_INVERSE_TRIGONOMETRIC_HPP

#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/series.hpp>

namespace krng::detail::elementary {

/// Returns quarters * pi/2 + t + t * z * tail.
template <class T>
KRNG_FORCEINLINE Real<T> turned(Real<T> quarters, Real<T> t, Real<T> z, Real<T> tail) {
  const TwoParts<T> quarter = half_pi<T>();
  return fma(quarters, quarter.high, t) + fma(t * z, tail, quarters * quarter.low);
}

/// Reduces the argument of asin or acos. An `a` above 1/2 is called far, and uses the identity
/// asin(a) = pi/2 - 2 asin(sqrt((1 - a) / 2)).
template <class T>
struct SineArgument {
  KRNG_FORCEINLINE explicit SineArgument(Real<T> a)
      : is_far(a > 0.5),
        z(min(a * a, fma(a, -0.5, 0.5))),
        t(select(is_far, sqrt_in_range(fma(a, -2, 2)), a)) {}

  bool is_far;
  Real<T> z;
  Real<T> t;  // sqrt(z), doubled if the argument is far
};

template <class T>
KRNG_RARE_FUNCTION T asin_of_any(T x) {
  if (has_size(x, 0, tiny<T>)) return x;
  if (magnitude_bits(x) != power_of_two_bits<T, 0>) return not_a_number<T>();
  return times_sign_of(x, half_pi<T>().high.value());
}

template <class T>
KRNG_FORCEINLINE T asin(T x) {
  if (!has_size(x, tiny<T>, 1)) return asin_of_any(x);
  const SineArgument<T> a(abs(Real<T>(x)));
  const Real<T> t = flip_sign(a.t, a.is_far ? Ieee<T>::sign_mask : 0);
  // This adds pi/2 last, which turned() does not. In turned(), pi/2 + t could be rounded just above
  // 1 while the result is just below 1, where the same rounding error is twice as many ulp.
  const Real<T> quarters = select(a.is_far, Real<T>(1), 0);
  const Real<T> rest = t + fma(t * a.z, asin_tail(a.z), quarters * half_pi<T>().low);
  return times_sign_of(x, fma(quarters, half_pi<T>().high, rest).value());
}

template <class T>
KRNG_RARE_FUNCTION T acos_of_any(T x) {
  if (magnitude_bits(x) != power_of_two_bits<T, 0>) return not_a_number<T>();
  return (half_pi<T>().high * (has_sign_bit(x) ? 2 : 0)).value();
}

template <class T>
KRNG_FORCEINLINE T acos(T x) {
  if (!has_size(x, 0, 1)) return acos_of_any(x);
  const Real<T> cosine = x;
  const SineArgument<T> a(abs(cosine));
  const Real<T> quarters = 1 - flip_sign(select(a.is_far, Real<T>(1), 0), cosine.bits());
  const Real<T> t = flip_sign(a.t, cosine.bits() ^ (a.is_far ? 0 : Ieee<T>::sign_mask));
  return turned(quarters, t, a.z, asin_tail(a.z)).value();
}

/// Returns the angle of a point above the x axis. `t` is the smaller of |x| and |y| over the
/// larger, `is_steep` says that |y| is the larger, and the top bit of `x_bits` is the sign of x.
template <class T>
KRNG_FORCEINLINE T angle_of_ratio(Real<T> t, bool is_steep, BitsOf<T> x_bits) {
  const Real<T> z = t * t;
  const Real<T> quarters = 1 - flip_sign(select(is_steep, Real<T>(0), 1), x_bits);
  t = flip_sign(t, x_bits ^ (is_steep ? Ieee<T>::sign_mask : 0));
  return turned(quarters, t, z, atan_tail(z)).value();
}

template <class T>
KRNG_RARE_FUNCTION T atan2_of_any(T y, T x) {
  if (is_nan(x) || is_nan(y)) return not_a_number<T>();
  const bool is_steep = magnitude_bits(y) > magnitude_bits(x);
  const T smaller = is_steep ? x : y;
  const T larger = is_steep ? y : x;
  Real<T> t = is_finite(smaller) ? 0 : 1;
  if (magnitude_bits(smaller) != 0 && is_finite(larger)) {
    const Scaled<T> above = unpack(smaller);
    const Scaled<T> below = unpack(larger);
    const Scaled<T> ratio{above.value / below.value, above.exponent - below.exponent};
    if (ratio.exponent > -70) {
      t = ratio.in_range();
    } else if (!is_steep && !has_sign_bit(x)) {
      return times_sign_of(y, ratio.rounded());
    }
  }
  return times_sign_of(y, angle_of_ratio(t, is_steep, untrusted_bits(x)));
}

template <class T>
KRNG_FORCEINLINE T atan2(T y, T x) {
  const T limit = for_type<T>(0x1p50, 0x1p480);
  if (!has_size(y, 1 / limit, limit) || !has_size(x, 1 / limit, limit)) return atan2_of_any(y, x);
  const Real<T> up = abs(Real<T>(y));
  const Real<T> across = abs(Real<T>(x));
  const Real<T> t = min(up, across) / max(up, across);
  return times_sign_of(y, angle_of_ratio(t, up > across, untrusted_bits(x)));
}

template <class T>
KRNG_FORCEINLINE T atan(T x) {
  if (!has_size(x, tiny<T>, 0x1p50)) return atan2_of_any<T>(x, 1);
  const Real<T> a = abs(Real<T>(x));
  return times_sign_of(x, angle_of_ratio(min(a, reciprocal(a)), a > 1, 0));
}

}  // namespace krng::detail::elementary

#endif

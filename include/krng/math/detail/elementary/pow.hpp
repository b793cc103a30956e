// Computes x^y as exp(y log(x)). The product magnifies the logarithm's error up to a thousand
// times, so the logarithm is computed to 67 bits, with a table (P. Tang, ACM TOMS 16(4), 1990).
// Floats go through double.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_POW_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_POW_HPP

#include <krng/math/detail/elementary/exponentials.hpp>
#include <krng/math/detail/elementary/logarithms.hpp>
#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/series.hpp>
#include <krng/math/detail/elementary/tables.hpp>

namespace krng::detail::elementary {

/// y log(x), for a positive x. It is as accurate as a result of type T needs.
template <class T>
KRNG_FORCEINLINE TwoParts<double> times_log(T y, const Scaled<T>& x) {
  using X = Real<double>;
  const LogArgument<double> reduced{X(x.value)};
  const LogRow& row = log_row(reduced.place >> (LogArgument<double>::top_fraction_bits - 7) & 127U);
  const X e = reduced.e + x.exponent;
  const X r = fma(reduced.m, row.inverse, -1);
  const X square = r * r;
  if constexpr (Ieee<T>::is_float) {
    const X whole = fma(e, log_of_two<double>().high, row.high);
    return {fma(square, short_log_tail(r), whole + r) * y, 0};
  } else {
    // This part of log(2) is a multiple of 2^-42, as row.high is, so the fma is exact.
    const TwoParts<double> linear = ordered_sum(fma(e, 0x1.62e42fefa38p-1, row.high), r);
    const X half = r * -0.5;
    const X high = fma(half, r, linear.high);
    const X errors = linear.low + fma(half, r, linear.high - high);
    const X low = fma(e, 0x1.ef35793c7673p-45, row.low) + errors;
    const TwoParts<double> log_x = ordered_sum(high, fma(square * r, near_log_tail(r), low));
    const TwoParts<double> product = full_product<double>(log_x.high, y);
    return {product.high, fma(log_x.low, y, product.low)};
  }
}

template <class T>
KRNG_FORCEINLINE Scaled<T> exp_of_parts(const TwoParts<double>& w) {
  const ExpArgument<double> reduced(w.high);
  if constexpr (Ieee<T>::is_float) {
    const Real<double> r = reduced.high;
    return {Real<T>(fma(r * r, short_exp_tail(r), 1 + r)), reduced.k.integer};
  } else {
    return {reduced.power(w.low).sum(), reduced.k.integer};
  }
}

/// For any x but 1, a |y| below least_power gives 1, and one above greatest_power gives zero or
/// infinity.
inline constexpr double least_power = 0x1p-70;
inline constexpr double greatest_power = 0x1p70;

/// Returns |x|^y, where y is not zero and neither argument is a NaN.
template <class T>
KRNG_FORCEINLINE T pow_of_magnitude(T x, T y) {
  const BitsOf<T> size = magnitude_bits(x);
  if (size == power_of_two_bits<T, 0>) return 1;
  if (size == 0 || !is_finite(x) || !has_size(y, 0, greatest_power)) {
    return settled_exp(times_sign_of<T>(y, size > power_of_two_bits<T, 0> ? 1 : -1));
  }
  if (has_size(y, 0, least_power)) return 1;
  const TwoParts<double> w = times_log(y, unpack(x));
  if (abs(w.high) < exp_is_settled<T>) return exp_of_parts<T>(w).rounded();
  return settled_exp<T>(w.high > 0 ? 1 : -1);
}

template <class T>
KRNG_RARE_FUNCTION T pow_of_any(T x, T y) {
  using F = Ieee<T>;
  if (magnitude_bits(y) == 0 || untrusted_bits(x) == power_of_two_bits<T, 0>) return 1;
  if (is_nan(x) || is_nan(y)) return not_a_number<T>();
  const T magnitude = pow_of_magnitude(x, y);
  if (!has_sign_bit(x) || !has_size(y, 0, 2 * (F::fraction_mask + 1))) return magnitude;

  // A negative x needs a whole y, whose last bit gives the sign. Zero and infinity take any y.
  const int exponent = static_cast<int>(magnitude_bits(y) >> F::fraction_bits) - F::bias;
  const BitsOf<T> from_units_down =
      exponent < 0 ? 1 : untrusted_bits(y) << (F::width - 1 - F::fraction_bits + exponent);
  if (from_units_down == F::sign_mask) return times_sign_of(x, magnitude);
  const bool is_defined = from_units_down == 0 || magnitude_bits(x) == 0 || !is_finite(x);
  return is_defined ? magnitude : not_a_number<T>();
}

template <class T>
KRNG_FORCEINLINE T pow(T x, T y) {
  if (is_within(x, Ieee<T>::smallest_normal, Ieee<T>::largest) &&
      has_size(y, least_power, greatest_power)) {
    const TwoParts<double> w = times_log(y, Scaled<T>{x, 0});
    if (has_size(w.high.value(), 0, exp_is_normal<T>)) return exp_of_parts<T>(w).in_range();
  }
  return pow_of_any(x, y);
}

}  // namespace krng::detail::elementary

#endif

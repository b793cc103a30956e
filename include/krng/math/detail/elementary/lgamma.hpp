// The logarithm of the gamma function's magnitude.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_LGAMMA_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_LGAMMA_HPP

#include <krng/math/detail/elementary/logarithms.hpp>
#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/rounding.hpp>
#include <krng/math/detail/elementary/series.hpp>
#include <krng/math/detail/elementary/trigonometric.hpp>

namespace krng::detail::elementary {

/// Returns lgamma(x) in two parts, for x from `tiny` up to 2^60.
template <class T>
KRNG_FORCEINLINE TwoParts<T> lgamma_parts(Real<T> x) {
  using X = Real<T>;
  X series = 0;
  if (x < 3) {
    // lgamma is zero at 1 and 2. Factoring out (x - 1) (x - 2) keeps the relative error small near
    // those points. Below 1, lgamma(x) = lgamma(x + 1) - log(x).
    const X shift = select(x < 1, X(0), 1);
    const X t = x - (shift + 1);
    const TwoParts<T> zeros = full_product(t, x - shift);
    const X tail = lgamma_factor(t);
    series = fma(zeros.high, 0.4375, fma(zeros.high, tail, zeros.low * (0.4375 + tail)));
    if (x >= 1) return {series, 0};
  }
  const TwoParts<T> log_x = log_parts(Scaled<T>{x, 0});
  if (x < 1) return {-log_x.high, series - log_x.low};

  // Stirling's formula, as (x - 1/2) (log(x) - 1) + (log(2 pi) - 1) / 2 + ...
  const X inverse = reciprocal(x);
  const X rest = fma(inverse, stirling_tail(inverse * inverse), 0x1.acfe390c97d69p-2);
  const TwoParts<T> product = full_product(x - 0.5, log_x.high - 1);
  return {product.high, fma(x - 0.5, log_x.low, product.low) + rest};
}

/// lgamma(-a), by the reflection formula, for an a that is not whole and not tiny.
KRNG_FORCEINLINE Real<double> lgamma_of_negative(Real<double> a) {
  using X = Real<double>;
  const X turns = 2 * abs(a - nearest_even(a));  // in quarter turns, so at most 1
  const bool is_far = turns > 0.5;
  const X near = select(is_far, turns - 1, turns);
  const TwoParts<double> rest = full_product(near, half_pi<double>().high);
  const Angle<double> angle{{rest.high, fma(near, half_pi<double>().low, rest.low)},
                            is_far ? 1U : 0U};
  const TwoParts<double> product = full_product<double>(a, Turn<double>(angle).sine_after(0));

  // Near a zero of lgamma the large terms cancel, so they are added without rounding error.
  const TwoParts<double> log_product = log_parts(Scaled<double>{product.high, 0});
  const TwoParts<double> positive = lgamma_parts(a);
  const auto add = [](const TwoParts<double>& sum, X term) {
    const TwoParts<double> next =
        abs(sum.high) > abs(term) ? ordered_sum(sum.high, term) : ordered_sum(term, sum.high);
    return TwoParts<double>{next.high, next.low + sum.low};
  };
  const TwoParts<double> log_pi = constant<double>(0x1.250d048e7a1bdp+0, 0x1.7abf2ad8d5088p-57);
  const TwoParts<double> sum = add(add(log_pi, -log_product.high), -positive.high);
  return sum.high + (sum.low - (positive.low + log_product.low + product.low / product.high));
}

template <class T>
KRNG_RARE_FUNCTION T lgamma_of_any(T x) {
  if (is_nan(x)) return not_a_number<T>();
  if (!is_finite(x) || untrusted_bits(x) == untrusted_bits(floor(x)) * (has_sign_bit(x) ? 1 : 0)) {
    return infinite<T>();  // also for zero and the negative whole numbers
  }
  const Scaled<T> size = unpack(x);
  if (has_size(x, 0, tiny<T>)) return (-log_parts(size).sum()).value();
  if (has_sign_bit(x)) return Real<T>(lgamma_of_negative(size.in_range())).value();
  const TwoParts<T> log_x = log_parts(size);
  return Scaled<T>{fma(size.value, log_x.high - 1, size.value * log_x.low), size.exponent}
      .rounded();
}

template <class T>
KRNG_FORCEINLINE T lgamma(T x) {
  return is_within(x, tiny<T>, 0x1p60) ? lgamma_parts<T>(x).sum().value() : lgamma_of_any(x);
}

}  // namespace krng::detail::elementary

#endif

// exp, exp2, expm1 and the hyperbolic functions.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_EXPONENTIALS_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_EXPONENTIALS_HPP

#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/series.hpp>

namespace krng::detail::elementary {

/// Cody and Waite's reduction of x + extra to k log(2) + high + low, in which `high` is exact.
template <class T>
struct ExpArgument {
  KRNG_FORCEINLINE explicit ExpArgument(Real<T> x)
      : k(x, 0x1.71547652b82fep+0), high(fma(k.real, -log_of_two<T>().high, x)) {}

  [[nodiscard]] KRNG_FORCEINLINE Real<T> plus_low(Real<T> x) const {
    return fma(k.real, -log_of_two<T>().low, x);
  }

  /// exp(high + low) - 1 - high.
  [[nodiscard]] KRNG_FORCEINLINE Real<T> excess(Real<T> extra) const {
    const Real<T> low = plus_low(extra);
    const Real<T> r = high + low;
    return fma(r * r, exp_tail(r), low);
  }

  /// exp(high + low), to about a fifth of a last place.
  [[nodiscard]] KRNG_FORCEINLINE TwoParts<T> power(Real<T> extra) const {
    const TwoParts<T> start = ordered_sum<T>(1, high);
    return {start.high, start.low + excess(extra)};
  }

  NearestWhole<T> k;
  Real<T> high;
};

/// For |x| below exp_is_normal, exp(x) is a normal number. For |x| beyond exp_is_settled, both
/// exp(x) and 2^x are infinite or zero.
template <class T>
inline constexpr T exp_is_normal = Ieee<T>::is_float ? 87 : 708;
template <class T>
inline constexpr T exp_is_settled = Ieee<T>::is_float ? 160 : 1100;

template <class T>
KRNG_FORCEINLINE Scaled<T> exp_scaled(Real<T> x) {
  const ExpArgument<T> reduced(x);
  const Real<T> r = reduced.plus_low(reduced.high);
  return {horner(r, 1, 1, exp_tail(r)), reduced.k.integer};
}

template <class T>
KRNG_FORCEINLINE Scaled<T> exp2_scaled(Real<T> x) {
  const NearestWhole<T> k(x);
  const Real<T> r = x - k.real;
  return {fma(exp2_tail(r), r, 1), k.integer};
}

/// Returns zero, infinity or NaN: the exponential, to any base, of an argument that is huge or NaN.
template <class T>
KRNG_FORCEINLINE T settled_exp(T x) {
  if (is_nan(x)) return not_a_number<T>();
  return has_sign_bit(x) ? real_from_bits<T>(0) : infinite<T>();
}

/// exp(x) 2^shift.
template <class T>
KRNG_RARE_FUNCTION T exp_of_any(T x, int shift) {
  if (!has_size(x, 0, exp_is_settled<T>)) return settled_exp(x);
  Scaled<T> result = exp_scaled<T>(x);
  result.exponent += shift;
  return result.rounded();
}

template <class T>
KRNG_FORCEINLINE T exp(T x) {
  return has_size(x, 0, exp_is_normal<T>) ? exp_scaled<T>(x).in_range() : exp_of_any(x, 0);
}

template <class T>
KRNG_RARE_FUNCTION T exp2_of_any(T x) {
  return has_size(x, 0, exp_is_settled<T>) ? exp2_scaled<T>(x).rounded() : settled_exp(x);
}

template <class T>
KRNG_FORCEINLINE T exp2(T x) {
  return has_size(x, 0, Ieee<T>::bias - 2) ? exp2_scaled<T>(x).in_range() : exp2_of_any(x);
}

template <class T>
KRNG_RARE_FUNCTION T expm1_of_any(T x) {
  if (has_size(x, 0, tiny<T>)) return x;
  return has_sign_bit(x) && !is_nan(x) ? -1 : exp_of_any(x, 0);
}

template <class T>
KRNG_FORCEINLINE Real<T> expm1_in_range(Real<T> x) {
  const ExpArgument<T> reduced(x);
  const Real<T> scale = Scaled<T>{1, reduced.k.integer}.in_range();
  return fma(scale, reduced.excess(0), fma(scale, reduced.high, scale - 1));
}

template <class T>
KRNG_FORCEINLINE T expm1(T x) {
  return has_size(x, tiny<T>, 64) ? expm1_in_range<T>(x).value() : expm1_of_any(x);
}

/// The terms of sinh(x) and cosh(x), for x = k log(2) + r. The addition theorems build both from
/// the sinh and cosh of r and of k log(2), which needs no division.
template <class T>
struct Hyperbolic {
  KRNG_FORCEINLINE explicit Hyperbolic(Real<T> x) {
    const ExpArgument<T> reduced(x);
    const Real<T> low = reduced.plus_low(0);
    const Real<T> r = reduced.high + low;
    const Real<T> square = r * r;
    sinh_r = {reduced.high, fma(r * square, sinh_tail(square), low)};
    cosh_r_excess = square * cosh_tail(square);
    up = Scaled<T>{0.5, reduced.k.integer}.in_range();
    down = Scaled<T>{0.5, -reduced.k.integer}.in_range();
  }

  TwoParts<T> sinh_r;
  Real<T> cosh_r_excess;  // cosh(r) - 1
  Real<T> up;             // 2^k / 2
  Real<T> down;           // 2^-k / 2
};

template <class T>
KRNG_RARE_FUNCTION T cosh_of_any(T x) {
  return exp_of_any(real_from_bits<T>(magnitude_bits(x)), -1);
}

template <class T>
KRNG_FORCEINLINE T cosh(T x) {
  if (!has_size(x, 0, 64)) return cosh_of_any(x);
  const Hyperbolic<T> h(abs(Real<T>(x)));
  const Real<T> sinh_k = h.up - h.down;
  const Real<T> rest = fma(h.up + h.down, h.cosh_r_excess, fma(sinh_k, h.sinh_r.low, h.down));
  return (h.up + fma(sinh_k, h.sinh_r.high, rest)).value();
}

template <class T>
KRNG_RARE_FUNCTION T sinh_of_any(T x) {
  return has_size(x, 0, tiny<T>) ? x : canonical(times_sign_of(x, cosh_of_any(x)));
}

template <class T>
KRNG_FORCEINLINE T sinh(T x) {
  if (!has_size(x, tiny<T>, 64)) return sinh_of_any(x);
  const Hyperbolic<T> h(x);
  const Real<T> sinh_k = h.up - h.down;
  const Real<T> cosh_k = h.up + h.down;
  const Real<T> rest = fma(sinh_k, h.cosh_r_excess, cosh_k * h.sinh_r.low);
  return (fma(cosh_k, h.sinh_r.high, sinh_k) + rest).value();
}

template <class T>
KRNG_RARE_FUNCTION T tanh_of_any(T x) {
  if (is_nan(x)) return not_a_number<T>();
  return has_size(x, 0, tiny<T>) ? x : times_sign_of<T>(x, 1);
}

template <class T>
KRNG_FORCEINLINE T tanh(T x) {
  if (!has_size(x, tiny<T>, 32)) return tanh_of_any(x);
  // The quotient t / (t + 2) is corrected by its remainder.
  const Real<T> t = expm1_in_range(2 * abs(Real<T>(x)));
  const Real<T> inverse = reciprocal(t + 2);
  const Real<T> rough = t * inverse;
  return times_sign_of(x, fma(fma(-rough, t, fma(rough, -2, t)), inverse, rough).value());
}

}  // namespace krng::detail::elementary

#endif

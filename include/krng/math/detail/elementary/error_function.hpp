// erf and erfc.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_ERROR_FUNCTION_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_ERROR_FUNCTION_HPP

#include <krng/math/detail/elementary/exponentials.hpp>
#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/series.hpp>

namespace krng::detail::elementary {

template <class T>
KRNG_RARE_FUNCTION T erf_of_any(T x) {
  if (is_nan(x)) return not_a_number<T>();
  if (magnitude_bits(x) == 0) return x;
  if (!has_size(x, 0, tiny<T>)) return times_sign_of<T>(x, 1);
  const Scaled<T> parts = unpack(x);
  const Real<T> value = fma(parts.value, 0x1.06eba8214db69p-3, parts.value);  // 2 / sqrt(pi)
  return times_sign_of(x, Scaled<T>{value, parts.exponent}.rounded());
}

template <class T>
KRNG_FORCEINLINE T erf(T x) {
  if (!has_size(x, tiny<T>, for_type<T>(4, 6))) return erf_of_any(x);
  const Real<T> a = x;
  if (abs(a) < 1) return fma(a, erf_tail(a * a), a).value();
  const Real<T> complement = exp_scaled(log_erfc(abs(a) - 1)).in_range();
  return flip_sign(1 - complement, a.bits()).value();
}

/// For a from 1/2 up, erfc(a) = exp(-a^2) (1 + p) / (1 + 2 a), where p varies slowly with
/// q = (a - c) / (a + c) (M. Shepherd and J. Laframboise, Mathematics of Computation 36, 1981).
template <class T>
KRNG_FORCEINLINE Scaled<T> erfc_scaled(Real<T> a) {
  using X = Real<T>;
  constexpr T c = for_type<T>(2, 4);
  // One division serves both quotients, and each is then corrected by its remainder.
  const TwoParts<T> divisor = ordered_sum<T>(2 * a, 1);
  const X both = reciprocal(divisor.high * (a + c));
  const X for_q = both * divisor.high;
  const X for_p = both * (a + c);
  const X rough_q = fma(for_q, -2 * c, 1);
  const X q = fma(fma(-rough_q, a, fma(rough_q + 1, -c, a)), for_q, rough_q);
  const X p = erfc_factor(q);
  const X ratio = fma(p, for_p, for_p);
  const X ratio_low = fma(-ratio, divisor.low, fma(-ratio, divisor.high, 1) + p) * for_p;

  const TwoParts<T> exponent = full_product(-a, a);
  const ExpArgument<T> reduced(exponent.high);
  const TwoParts<T> power = reduced.power(exponent.low);
  return {fma(power.high, ratio, fma(power.low, ratio, power.sum() * ratio_low)),
          reduced.k.integer};
}

template <class T>
KRNG_RARE_FUNCTION T erfc_of_any(T x) {
  if (is_nan(x)) return not_a_number<T>();
  if (has_sign_bit(x)) return 2;
  return has_size(x, 0, for_type<T>(11, 28)) ? erfc_scaled<T>(x).rounded() : real_from_bits<T>(0);
}

template <class T>
KRNG_FORCEINLINE T erfc(T x) {
  if (!has_size(x, 0, for_type<T>(9, 26))) return erfc_of_any(x);
  const Real<T> a = x;
  if (abs(a) < 0.5) return fma(-a, erf_tail(a * a), 1 - a).value();
  const Real<T> tail = erfc_scaled(abs(a)).in_range();
  return (select(a < 0, Real<T>(2), 0) + flip_sign(tail, a.bits())).value();
}

}  // namespace krng::detail::elementary

#endif

// sin, cos and tan.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_TRIGONOMETRIC_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_TRIGONOMETRIC_HPP

#include <cstdint>
#include <krng/math/detail/elementary/angle.hpp>
#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/series.hpp>
#include <krng/math/detail/elementary/tables.hpp>

namespace krng::detail::elementary {

/// Computes the sine and the cosine of a reduced angle's rest r. Swapping and negating them for the
/// quarter turns then gives those of the whole angle.
template <class T>
class Turn {
 public:
  KRNG_FORCEINLINE explicit Turn(const Angle<T>& angle)
      : square_(angle.rest.high * angle.rest.high), quarters_(angle.quarters) {
    const auto [r, low] = angle.rest;
    const X half = r * -0.5;
    const X start = fma(half, r, 1);
    sin_ = {r, r, low * start};
    cos_ = {start, square_, fma(-r, low, fma(half, r, 1 - start))};
  }

  [[nodiscard]] KRNG_FORCEINLINE Pair<T> both() const {
    X sine = sum(sin_, sin_tail(square_));
    X cosine = sum(cos_, cos_tail(square_));
    X::template swap_if_set<0>(quarters_, sine, cosine);
    return {with_sign(sine, quarters_), with_sign(cosine, quarters_ + 1)};
  }

  /// Returns the sine of the angle plus `more` quarter turns, which is 0 for the sine or 1 for the
  /// cosine. The bits are those that both() gives.
  [[nodiscard]] KRNG_FORCEINLINE T sine_after(std::uint32_t more) const {
    if constexpr (Ieee<T>::is_float) {
      return more == 0 ? both().first : both().second;
    } else {
      // A GPU spends two instructions on each double constant. So it is quicker to load the one
      // series that is needed from a table than to evaluate both.
      const std::uint32_t quarters = quarters_ + more;
      Terms own = sin_;
      Terms other = cos_;
      X::template swap_if_set<0>(quarters, own.start, other.start);
      X::template swap_if_set<0>(quarters, own.factor, other.factor);
      X::template swap_if_set<0>(quarters, own.error, other.error);
      const double* const c = circular_tail(quarters % 2);
      X tail = c[5];
      KRNG_UNROLL
      for (int k = 4; k >= 0; --k) tail = fma(tail, square_, c[k]);
      return with_sign(sum(own, tail), quarters);
    }
  }

 private:
  using X = Real<T>;

  /// start + factor r^2 tail + error.
  struct Terms {
    X start;
    X factor;
    X error;
  };

  [[nodiscard]] KRNG_FORCEINLINE X sum(const Terms& terms, X tail) const {
    return terms.start + fma(terms.factor * square_, tail, terms.error);
  }

  KRNG_FORCEINLINE static T with_sign(X x, std::uint32_t quarters) {
    return flip_sign(x, BitsOf<T>{quarters} << (Ieee<T>::width - 2)).value();
  }

  X square_;
  Terms sin_;
  Terms cos_;
  std::uint32_t quarters_;
};

/// Returns the tangent of an angle with the rest r. It is tan(r) after an even number of quarter
/// turns, and -1 / tan(r) after an odd number.
template <class T>
KRNG_FORCEINLINE T tan_of(const Angle<T>& angle) {
  const auto [r, low] = angle.rest;
  const Real<T> square = r * r;
  const Real<T> excess = fma(square, fma(r, tan_tail(square), low), low);
  TwoParts<T> even = ordered_sum(r, excess);
  const Real<T> rough = reciprocal(-even.high);
  Real<T> odd = fma(fma(rough, even.low, fma(rough, even.high, 1)), rough, rough);
  Real<T>::template swap_if_set<0>(angle.quarters, even.high, odd);
  return even.high.value();
}

template <class T>
KRNG_FORCEINLINE bool is_ordinary_angle(T x) {
  return has_size(x, tiny<T>, least_huge_angle<T>);
}

enum class Circular { sin, cos, tan };

template <class T>
KRNG_FORCEINLINE T circular(const Angle<T>& angle, Circular function) {
  if (function == Circular::tan) return tan_of(angle);
  return Turn<T>(angle).sine_after(function == Circular::sin ? 0 : 1);
}

/// For an angle that is tiny, huge or not finite. A huge float is reduced and evaluated in double.
template <class T>
KRNG_RARE_FUNCTION T circular_of_any(T x, Circular function) {
  if (!is_finite(x)) return not_a_number<T>();
  if (has_size(x, 0, tiny<T>)) return function == Circular::cos ? 1 : x;
  const Real<double> size(abs(Real<T>(x)));
  const Angle<double> angle = Ieee<T>::is_float && is_ordinary_angle(size.value())
                                  ? reduce_angle(size)
                                  : reduce_huge_angle(size.value());
  const T result = Real<T>(circular(angle, function)).value();
  return function == Circular::cos ? result : times_sign_of(x, result);
}

template <Circular function, class T>
KRNG_FORCEINLINE T circular(T x) {
  return is_ordinary_angle(x) ? circular(reduce_angle<T>(x), function)
                              : circular_of_any(x, function);
}

template <class T>
KRNG_FORCEINLINE T sin(T x) {
  return circular<Circular::sin>(x);
}
template <class T>
KRNG_FORCEINLINE T cos(T x) {
  return circular<Circular::cos>(x);
}
template <class T>
KRNG_FORCEINLINE T tan(T x) {
  return circular<Circular::tan>(x);
}

template <class T>
KRNG_FORCEINLINE Pair<T> sincos(T x) {
  if (!is_ordinary_angle(x)) {
    return {circular_of_any(x, Circular::sin), circular_of_any(x, Circular::cos)};
  }
  return Turn<T>(reduce_angle<T>(x)).both();
}

}  // namespace krng::detail::elementary

#endif

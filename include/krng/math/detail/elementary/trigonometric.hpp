// sin, cos and tan. Floats go through double, with shorter series.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_TRIGONOMETRIC_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_TRIGONOMETRIC_HPP

#include <cstdint>
#include <krng/math/detail/elementary/angle.hpp>
#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/series.hpp>

namespace krng::detail::elementary {

/// The sine and the cosine of an angle's rest, and from those the functions of the whole angle.
template <class T>
class Turn {
 public:
  KRNG_FORCEINLINE explicit Turn(const Angle& angle) : quarters_(angle.quarters) {
    const X r = angle.rest.high;
    const X square = r * r;
    if constexpr (Ieee<T>::is_float) {
      sin_.high = fma(r * square, short_sin_tail(square), r);
      cos_.high = fma(square, short_cos_tail(square), 1);
    } else {
      const X half = r * -0.5;
      const X start = fma(half, r, 1);
      const X error = fma(-r, angle.rest.low, fma(half, r, 1 - start));
      cos_ = {start, fma(square * square, cos_tail(square), error)};
      sin_ = {r, fma(r * square, sin_tail(square), angle.rest.low * start)};
    }
  }

  [[nodiscard]] KRNG_FORCEINLINE T sin() const { return sine_after(quarters_); }
  [[nodiscard]] KRNG_FORCEINLINE T cos() const { return sine_after(quarters_ + 1); }

  [[nodiscard]] KRNG_FORCEINLINE T tan() const {
    const bool odd = (quarters_ & 1U) != 0;
    const TwoParts<double> above = either(odd, cos_, sin_);
    const TwoParts<double> below = either(odd, sin_, cos_);
    Exact<T> quotient;
    if constexpr (Ieee<T>::is_float) {
      quotient = Exact<T>(above.high) / Exact<T>(below.high);
    } else {
      const X inverse = 1 / below.sum();
      const X first = above.sum() * inverse;
      const X rest = fma(-first, below.high, above.high) + fma(-first, below.low, above.low);
      quotient = fma(rest, inverse, first);
    }
    return flip_sign(quotient, BitsOf<T>{quarters_} << (Ieee<T>::width - 1)).value();
  }

 private:
  using X = Exact<double>;

  KRNG_FORCEINLINE static TwoParts<double> either(bool first, const TwoParts<double>& a,
                                                  const TwoParts<double>& b) {
    return {select(first, a.high, b.high), select(first, a.low, b.low)};
  }

  [[nodiscard]] KRNG_FORCEINLINE T sine_after(std::uint32_t quarters) const {
    const auto whole = [](const TwoParts<double>& x) {
      return Ieee<T>::is_float ? x.high : x.sum();
    };
    const Exact<T> size(select((quarters & 1U) != 0, whole(cos_), whole(sin_)));
    return flip_sign(size, BitsOf<T>{quarters} << (Ieee<T>::width - 2)).value();
  }

  TwoParts<double> sin_{0, 0};
  TwoParts<double> cos_{0, 0};
  std::uint32_t quarters_;
};

template <class T>
KRNG_FORCEINLINE bool is_ordinary_angle(T x) {
  return has_size(x, tiny<T>, least_huge_angle);
}

template <class T>
KRNG_FORCEINLINE Turn<T> ordinary_turn(T x) {
  return Turn<T>(reduce_angle<T>(x));
}

enum class Circular { sin, cos, tan };

template <class T>
KRNG_RARE_FUNCTION T circular_of_any(T x, Circular function) {
  if (!is_finite(x)) return not_a_number<T>();
  if (has_size(x, 0, tiny<T>)) return function == Circular::cos ? 1 : x;
  const Turn<T> turn(reduce_huge_angle(Exact<double>(abs(Exact<T>(x))).value()));
  if (function == Circular::cos) return turn.cos();
  return times_sign_of(x, function == Circular::sin ? turn.sin() : turn.tan());
}

template <class T>
KRNG_FORCEINLINE T sin(T x) {
  return is_ordinary_angle(x) ? ordinary_turn(x).sin() : circular_of_any(x, Circular::sin);
}

template <class T>
KRNG_FORCEINLINE T cos(T x) {
  return is_ordinary_angle(x) ? ordinary_turn(x).cos() : circular_of_any(x, Circular::cos);
}

template <class T>
KRNG_FORCEINLINE T tan(T x) {
  return is_ordinary_angle(x) ? ordinary_turn(x).tan() : circular_of_any(x, Circular::tan);
}

template <class T>
KRNG_FORCEINLINE Pair<T> sincos(T x) {
  if (!is_ordinary_angle(x)) {
    return {circular_of_any(x, Circular::sin), circular_of_any(x, Circular::cos)};
  }
  const Turn<T> turn = ordinary_turn(x);
  return {turn.sin(), turn.cos()};
}

}  // namespace krng::detail::elementary

#endif

// The samplers' sine and cosine, which are within 2 ulp and give the same bits everywhere. Their
// angles come from random bits, so they are measured in quarter turns and need no range reduction.
#ifndef KRNG_MATH_DETAIL_SINCOS_HPP
#define KRNG_MATH_DETAIL_SINCOS_HPP

#include <krng/math/detail/real.hpp>
#include <krng/math/detail/series.hpp>

namespace krng::detail {

/// cos(x pi/2) and sin(x pi/2), in that order, for |x| <= 1/2.
template <class T, class Lanes>
KRNG_FORCEINLINE Pair<Real<T, Lanes>> cos_sin_quarter_turns(Real<T, Lanes> x) {
  const auto square = x * x;
  return {cos_series(square), x * sin_series(square)};
}

/// A uniform point on the half of the unit circle where x + y > 0; neither coordinate is 0.
///
/// All but the top two bits of the word give the angle of a point within 45 degrees of the x axis.
/// If the second bit from the top is set, the point's coordinates are swapped. The top bit is left
/// for the caller, who completes the circle with flip_sign(radius, w).
template <class T, class Lanes = OneLane>
KRNG_FORCEINLINE Pair<Real<T, Lanes>> on_half_circle(typename Real<T, Lanes>::Bits w) {
  using X = Real<T, Lanes>;
  const X angle = X::from_signed((w << 2) + 2) * power_of_two<T, -Ieee<T>::width>();
  auto point = cos_sin_quarter_turns(angle);
  X::template swap_if_set<Ieee<T>::width - 2>(w, point.first, point.second);
  return point;
}

}  // namespace krng::detail

#endif

/// @file
/// Uniform directions in the plane.
#ifndef KRNG_DISTRIBUTIONS_ON_CIRCLE_HPP
#define KRNG_DISTRIBUTIONS_ON_CIRCLE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/sincos.hpp>

namespace krng {

/// A uniform direction in the plane: a point on the unit circle, as a `Kokkos::Array` of two
/// coordinates. It has no parameters, and neither coordinate is ever 0.
///
/// @requires `T` is `float` or `double`.
/// @cost One word a point. The word gives an angle, and the point is its cosine and sine.
/// @fails Never.
///
/// ```cpp
/// const Kokkos::View<Kokkos::Array<float, 2>*> headings("headings", 1000);
/// krng::fill(headings, krng::OnCircle<float>());
/// ```
template <class T = double>
class OnCircle {
  static_assert(detail::is_real<T>, "krng::OnCircle<T>: T must be float or double");

 public:
  using result_type = Kokkos::Array<T, 2>;

  /// Draws one point from `engine`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<detail::Drawn<T, Engine>, 2> operator()(
      Engine&& engine) const {
    const auto w = detail::next_word<detail::BitsOf<T>>(engine);
    const auto point = detail::on_half_circle<T, detail::LanesOf<Engine>>(w);
    return {{flip_sign(point.first, w).value(), flip_sign(point.second, w).value()}};
  }
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

/// @file
/// Uniform points inside the unit ball or the unit disc.
#ifndef KRNG_DISTRIBUTIONS_IN_BALL_HPP
#define KRNG_DISTRIBUTIONS_IN_BALL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstddef>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/on_circle.hpp>
#include <krng/distributions/on_sphere.hpp>
#include <krng/math/detail/fast_exp.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <type_traits>

namespace krng {

/// A uniform point inside the unit ball, or inside the unit disc for `N = 2`, as a `Kokkos::Array`
/// of `N` coordinates. It has no parameters.
///
/// The point is strictly inside even after rounding, because the radius is kept to at most
/// `1 - 2^-20` in `float` and `1 - 2^-49` in `double`.
///
/// @requires `T` is `float` or `double`. `N` is 2 or 3.
/// @cost `N` words a point, with no rejection: a direction from OnCircle or OnSphere, and then one
/// word for the radius `u^(1 / N)`.
/// @fails Never.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const Kokkos::Array<double, 2> point = krng::InBall<double, 2>()(gen);
/// assert(point[0] * point[0] + point[1] * point[1] < 1);
/// ```
template <class T = double, std::size_t N = 3>
class InBall {
  static_assert(detail::is_real<T>, "krng::InBall<T, N>: T must be float or double");
  static_assert(N == 2 || N == 3, "krng::InBall<T, N>: N must be 2 or 3");

 public:
  using result_type = Kokkos::Array<T, N>;

  /// Draws one point from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION Kokkos::Array<detail::Drawn<T, Engine>, N> operator()(
      Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    // A rounded direction can be slightly longer than 1. This limit more than makes up for that.
    constexpr double largest_radius = 1 - (detail::Ieee<T>::is_float ? 0x1p-20 : 0x1p-49);
    auto point = std::conditional_t<N == 2, OnCircle<T>, OnSphere<T>>{}(engine);
    const Y u = detail::unit_tail<T, Lanes>(detail::next_word<detail::BitsOf<T>>(engine));
    const Y root = N == 2 ? sqrt_in_range(u) : exp_in_range(fast_log(u) * (1.0 / 3));
    const Y radius = min(root, largest_radius);
    for (std::size_t i = 0; i < N; ++i) point[i] = (radius * point[i]).value();
    return point;
  }
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

/// @file
/// Uniform directions in space.
#ifndef KRNG_DISTRIBUTIONS_ON_SPHERE_HPP
#define KRNG_DISTRIBUTIONS_ON_SPHERE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/sincos.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {

/// A uniform direction in space: a point on the unit sphere, as a `Kokkos::Array` of three
/// coordinates. It has no parameters.
///
/// @requires `T` is `float` or `double`.
/// @cost Two words a point, with no rejection. The first gives `z`, which is uniform by Archimedes'
/// theorem, and keeps its full precision near both poles. The second gives the angle around the `z`
/// axis.
/// @fails Never.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const Kokkos::Array<double, 3> d = krng::OnSphere<double>()(gen);
/// assert(Kokkos::abs(d[0] * d[0] + d[1] * d[1] + d[2] * d[2] - 1) < 1e-14);
/// ```
template <class T = double>
class OnSphere {
  static_assert(detail::is_real<T>, "krng::OnSphere<T>: T must be float or double");

 public:
  using result_type = Kokkos::Array<T, 3>;

  /// Draws one point from `engine`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<detail::Drawn<T, Engine>, 3> operator()(
      Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    const auto words = detail::next_bits<detail::BitsOf<T>, 2>(engine);
    const Y from_pole = abs(detail::unit_two_tails<T, Lanes>(words[0])) * 2;
    const Y radius = flip_sign(sqrt_in_range(from_pole * (2 - from_pole)), words[1]);
    const auto point = detail::on_half_circle<T, Lanes>(words[1]);
    return {{(radius * point.first).value(), (radius * point.second).value(),
             flip_sign(1 - from_pole, words[0]).value()}};
  }
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

/// @file
/// Uniform rotations in space.
#ifndef KRNG_DISTRIBUTIONS_UNIFORM_ROTATION_HPP
#define KRNG_DISTRIBUTIONS_UNIFORM_ROTATION_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/math/detail/sincos.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {

/// A uniform random rotation, or orientation, as a unit quaternion in a `Kokkos::Array`. It has no
/// parameters.
///
/// The quaternion is uniform on its sphere, so it suits any convention for the order of the four
/// components. The method is from K. Shoemake, "Uniform random rotations", Graphics Gems III, 1992.
///
/// @requires `T` is `float` or `double`.
/// @cost Three words a rotation, with no rejection.
/// @fails Never.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// using Rotation = krng::UniformRotation<double>;
/// const Kokkos::Array<double, 4> q = Rotation()(gen);
/// const Kokkos::Array<double, 3> bond = Rotation::apply(q, {0, 0, 2});
/// assert(Kokkos::abs(Kokkos::hypot(bond[0], bond[1], bond[2]) - 2) < 1e-14);
/// ```
template <class T = double>
class UniformRotation {
  static_assert(detail::is_real<T>, "krng::UniformRotation<T>: T must be float or double");

 public:
  using result_type = Kokkos::Array<T, 4>;

  /// Draws one quaternion from `engine`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<detail::Drawn<T, Engine>, 4> operator()(
      Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    const auto angles = detail::next_bits<detail::BitsOf<T>, 2>(engine);
    const auto [u, v] =
        detail::unit_and_rest<T, Lanes>(detail::next_word<detail::BitsOf<T>>(engine));
    const auto r = flip_sign(sqrt_in_range(u), angles[0]);
    const auto s = flip_sign(sqrt_in_range(v), angles[1]);
    const auto a = detail::on_half_circle<T, Lanes>(angles[0]);
    const auto b = detail::on_half_circle<T, Lanes>(angles[1]);
    return {{(r * a.first).value(), (r * a.second).value(), (s * b.first).value(),
             (s * b.second).value()}};
  }

  /// Rotates a vector by a unit quaternion, whose first component is the scalar part. The result
  /// has the same bits on every backend.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION static Kokkos::Array<T, 3> apply(
      const Kokkos::Array<T, 4>& quaternion, const Kokkos::Array<T, 3>& vector) {
    const auto once = cross(quaternion, vector);
    const auto twice = cross(quaternion, once);
    Kokkos::Array<T, 3> result{};
    KRNG_UNROLL
    for (int d = 0; d < 3; ++d) {
      result[d] = fma(fma(X(once[d]), quaternion[0], twice[d]), 2, vector[d]).value();
    }
    return result;
  }

 private:
  using X = detail::Real<T>;

  /// The cross product of the quaternion's vector part with v.
  KOKKOS_FORCEINLINE_FUNCTION static Kokkos::Array<T, 3> cross(const Kokkos::Array<T, 4>& q,
                                                               const Kokkos::Array<T, 3>& v) {
    return {{fma(X(q[2]), v[2], -X(q[3]) * v[1]).value(),
             fma(X(q[3]), v[0], -X(q[1]) * v[2]).value(),
             fma(X(q[1]), v[1], -X(q[2]) * v[0]).value()}};
  }
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

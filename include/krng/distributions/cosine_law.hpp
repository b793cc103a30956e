/// @file
/// Directions by Lambert's cosine law.
#ifndef KRNG_DISTRIBUTIONS_COSINE_LAW_HPP
#define KRNG_DISTRIBUTIONS_COSINE_LAW_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/directions.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {

/// Lambert's or Knudsen's cosine law: the direction in which a diffuse surface emits or reflects,
/// as a unit vector in a `Kokkos::Array`.
///
/// Its density on the sphere is proportional to the cosine of its angle to the normal, on the side
/// that the normal points to. No direction lies in the surface itself.
///
/// @requires `T` is `float` or `double`. The normal is finite and not 0, and may have any length.
/// @cost Two words a direction, with no rejection.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const Kokkos::Array<double, 3> d = krng::CosineLaw<double>(0.0, -1.0, 0.0)(gen);
/// assert(d[1] < 0);
/// ```
template <class T = double>
class CosineLaw {
  static_assert(detail::is_real<T>, "krng::CosineLaw<T>: T must be float or double");

 public:
  using result_type = Kokkos::Array<T, 3>;

  /// Takes the components of the surface's normal.
  KOKKOS_FORCEINLINE_FUNCTION CosineLaw(T x, T y, T z)
      : normal_(x, y, z, "krng::CosineLaw: the normal must be finite and not 0") {}

  /// Takes the normal as an array.
  KOKKOS_FORCEINLINE_FUNCTION explicit CosineLaw(const Kokkos::Array<T, 3>& normal)
      : CosineLaw(normal[0], normal[1], normal[2]) {}

  KRNG_TAKES_EXACT(CosineLaw)

  /// Returns the normal, scaled to length 1.
  [[nodiscard]] KOKKOS_FUNCTION Kokkos::Array<T, 3> normal() const { return normal_.unit(); }

  /// Draws one direction from `engine`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<detail::Drawn<T, Engine>, 3> operator()(
      Engine&& engine) const {
    const auto words = detail::next_bits<detail::BitsOf<T>, 2>(engine);
    const auto [u, v] = detail::unit_and_rest<T, detail::LanesOf<Engine>>(words[0]);
    return normal_.around(sqrt_in_range(u), sqrt_in_range(v), words[1]);
  }

 private:
  detail::Axis<T> normal_;
};
KRNG_DEDUCES_FROM_EXACT(CosineLaw)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

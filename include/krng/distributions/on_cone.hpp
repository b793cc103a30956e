/// @file
/// A direction turned by a given angle and a random azimuth.
#ifndef KRNG_DISTRIBUTIONS_ON_CONE_HPP
#define KRNG_DISTRIBUTIONS_ON_CONE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/directions.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/whole_range.hpp>

namespace krng {

/// The direction of a particle after it scatters: a unit vector whose angle to an axis has a given
/// cosine, and whose azimuth about that axis is uniform. It is a `Kokkos::Array`.
///
/// It is equally accurate for every axis, the poles included. The axis is scaled to length 1 first,
/// so errors do not add up when a direction is turned again and again.
///
/// @requires `T` is `float` or `double`. The axis is finite and not 0, and may have any length. The
/// cosine is from -1 to 1. One that rounding has put up to 8 ulp beyond counts as that end.
/// @cost One word a direction.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// Kokkos::Array<double, 3> direction{0, 0, 1};
/// const double mu = krng::HenyeyGreenstein<double>(0.85)(gen);
/// direction = krng::OnCone<double>(direction, mu)(gen);
/// assert(direction[2] == mu);
/// ```
template <class T = double>
class OnCone {
  static_assert(detail::is_real<T>, "krng::OnCone<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = Kokkos::Array<T, 3>;

  /// Takes the components of the axis, which is the direction before the turn, and the cosine.
  KOKKOS_FORCEINLINE_FUNCTION OnCone(T x, T y, T z, T cosine)
      : axis_(x, y, z, "krng::OnCone: the axis must be finite and not 0") {
    detail::require(detail::magnitude_bits(cosine) <= detail::power_of_two_bits<T, 0> + 8,
                    "krng::OnCone: cosine must be from -1 to 1", cosine);
    const X c = max(min(X(cosine), 1), -1);
    cosine_ = c.value();
    sine_ = sqrt(fma(-c, c, 1)).value();
  }

  /// Takes the axis as an array.
  KOKKOS_FORCEINLINE_FUNCTION OnCone(const Kokkos::Array<T, 3>& axis, T cosine)
      : OnCone(axis[0], axis[1], axis[2], cosine) {}

  KRNG_TAKES_EXACT(OnCone)

  /// These return the axis, scaled to length 1, and the cosine.
  [[nodiscard]] KOKKOS_FUNCTION Kokkos::Array<T, 3> axis() const { return axis_.unit(); }
  [[nodiscard]] KOKKOS_FUNCTION T cosine() const { return cosine_; }

  /// Draws one direction from `engine`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<detail::Drawn<T, Engine>, 3> operator()(
      Engine&& engine) const {
    using Y = detail::RealIn<T, Engine>;
    return axis_.around(Y(cosine_), Y(sine_), detail::next_word<detail::BitsOf<T>>(engine));
  }

 private:
  detail::Axis<T> axis_;
  T cosine_;
  T sine_;
};
KRNG_DEDUCES_FROM_EXACT(OnCone)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

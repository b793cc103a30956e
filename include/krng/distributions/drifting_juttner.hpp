/// @file
/// The momentum of a particle in a relativistic gas that drifts.
#ifndef KRNG_DISTRIBUTIONS_DRIFTING_JUTTNER_HPP
#define KRNG_DISTRIBUTIONS_DRIFTING_JUTTNER_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/directions.hpp>
#include <krng/distributions/maxwell_juttner.hpp>
#include <krng/distributions/on_sphere.hpp>
#include <krng/math/detail/plain.hpp>

namespace krng {

/// The momentum over `m c` of a particle in a drifting Maxwell-Jüttner gas, as a `Kokkos::Array` of
/// three components. Its density is proportional to `exp(-(Gamma gamma - U . u) / theta)`.
///
/// `theta` is the temperature in the gas' own frame, as in MaxwellJuttner. The drift `U` is a
/// momentum over `m c` too: the gas' Lorentz factor `Gamma` times its velocity over `c`. With no
/// drift the momenta are isotropic.
///
/// A Lorentz boost alone would give the wrong distribution, since the particles that move with the
/// drift are more numerous at one time in the new frame. So some momenta are reversed first, by the
/// flipping method of S. Zenitani, Physics of Plasmas 22, 042116, 2015.
///
/// @requires `T` is `float` or `double`. `theta` is from 0 to 1e12, and each component of the drift
/// is within 1e12 of 0.
/// @cost A MaxwellJuttner value and three more words, with no further rejection.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// const Kokkos::View<Kokkos::Array<double, 3>*> momenta("momenta", 1000);
/// krng::fill(momenta, krng::DriftingJuttner<double>(0.1, 10.0, 0.0, 0.0));  // a beam along x
/// ```
template <class T = double>
class DriftingJuttner {
  static_assert(detail::is_real<T>, "krng::DriftingJuttner<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = Kokkos::Array<T, 3>;

  /// Takes the temperature and the three components of the drift.
  KOKKOS_FORCEINLINE_FUNCTION DriftingJuttner(T theta, T ux, T uy, T uz)
      : at_rest_(theta), drift_{{checked(ux), checked(uy), checked(uz)}} {
    gamma_ = sqrt_in_range(1 + detail::dot<X>(drift_, drift_)).value();
    share_ = (1 / (1 + X(gamma_))).value();
  }

  /// Takes the drift as an array.
  KOKKOS_FORCEINLINE_FUNCTION DriftingJuttner(T theta, const Kokkos::Array<T, 3>& drift)
      : DriftingJuttner(theta, drift[0], drift[1], drift[2]) {}

  KRNG_TAKES_EXACT(DriftingJuttner)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T theta() const { return at_rest_.theta(); }
  [[nodiscard]] KOKKOS_FUNCTION Kokkos::Array<T, 3> drift() const { return drift_; }

  /// Draws one momentum from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION Kokkos::Array<detail::Drawn<T, Engine>, 3> operator()(
      Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    const Y size = at_rest_(engine);
    auto result = OnSphere<T>{}(engine);
    const Y u = detail::unit_tail<T, Lanes>(detail::next_word<detail::BitsOf<T>>(engine));
    const Y energy = sqrt_in_range(fma(size, size, 1));
    const Y along = detail::dot<Y>(result, drift_);
    const Y flipped = select(u * energy * gamma_ < -size * along, -size, size);
    const Y boost = fma(flipped * along, share_, energy);
    KRNG_UNROLL
    for (int d = 0; d < 3; ++d) result[d] = fma(boost, drift_[d], flipped * result[d]).value();
    return result;
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static T checked(T component) {
    detail::require(detail::is_finite(component) && abs(X(component)) <= 1e12,
                    "krng::DriftingJuttner: each component of the drift must be within 1e12 of 0",
                    component);
    return component;
  }

  MaxwellJuttner<T> at_rest_;
  Kokkos::Array<T, 3> drift_;
  T gamma_;
  T share_;  // 1 / (1 + gamma)
};
KRNG_DEDUCES_FROM_EXACT(DriftingJuttner)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

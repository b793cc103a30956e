/// @file
/// The Henyey-Greenstein distribution of scattering angles.
#ifndef KRNG_DISTRIBUTIONS_HENYEY_GREENSTEIN_HPP
#define KRNG_DISTRIBUTIONS_HENYEY_GREENSTEIN_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {
namespace detail {

template <class T>
struct HenyeyGreensteinMap {
  using value_type = T;
  static constexpr int words = 1;

  /// The inverse of the distribution function at u, where v is 1 - u. `above` and `below` are in
  /// proportion to 1 + mu and 1 - mu. They have no negative term, so nothing cancels for any g.
  template <class X>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X at(X u, X v) const {
    const X forward = u * plus;
    const X backward = v * minus;
    const X above = forward * plus * (u + backward);
    const X below = backward * minus * (v + forward);
    return flip_sign(fma(min(above, below) / (above + below), -2, 1), (above - below).bits());
  }

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    const auto [u, v] = unit_and_rest<T, Lanes>(w);
    return at(u, v);
  }

  T plus;   // 1 + g
  T minus;  // 1 - g
};

template <class T>
KOKKOS_FORCEINLINE_FUNCTION HenyeyGreensteinMap<T> henyey_greenstein_map(T g) {
  require(is_finite(g) && abs(Real<T>(g)) <= 1, "krng::HenyeyGreenstein: g must be from -1 to 1",
          g);
  return {(1 + Real<T>(g)).value(), (1 - Real<T>(g)).value()};
}

}  // namespace detail

/// The Henyey-Greenstein phase function: the cosine `mu` of a scattering angle, from -1 to 1, whose
/// density is proportional to `(1 + g^2 - 2 g mu)^(-3/2)`.
///
/// `g` is the mean cosine. 0 makes the scattering isotropic, and 1 or -1 always gives that value.
/// The usual formula divides by `g`; this one keeps its accuracy next to all three. OnCone turns a
/// direction by the cosine.
///
/// @requires `T` is `float` or `double`. `g` is from -1 to 1.
/// @cost One word a value, by inversion.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const double mu = krng::HenyeyGreenstein<double>(0.85)(gen);  // light in a cloud
/// assert(mu >= -1 && mu <= 1);
/// ```
template <class T = double>
class HenyeyGreenstein
    : public detail::Mapped<HenyeyGreenstein<T>, detail::HenyeyGreensteinMap<T>> {
  static_assert(detail::is_real<T>, "krng::HenyeyGreenstein<T>: T must be float or double");
  using Base = detail::Mapped<HenyeyGreenstein, detail::HenyeyGreensteinMap<T>>;

 public:
  /// Uses `g = 0`.
  KOKKOS_FORCEINLINE_FUNCTION HenyeyGreenstein() : HenyeyGreenstein(0) {}

  /// Takes the asymmetry parameter.
  KOKKOS_FORCEINLINE_FUNCTION explicit HenyeyGreenstein(T g)
      : Base(detail::henyey_greenstein_map(g)), g_(g) {}

  KRNG_TAKES_EXACT(HenyeyGreenstein)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION T g() const { return g_; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    // Nearer to an end than this, the result is that end, and the map could divide 0 by 0.
    constexpr double least = 0x1p-400;
    const auto mu = detail::henyey_greenstein_map<double>(g_).at(max(p.value(), least),
                                                                 max(1 - p.value(), least));
    return detail::Real<T>(mu).value();
  }

 private:
  T g_;
};
KRNG_DEDUCES_FROM_EXACT(HenyeyGreenstein)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

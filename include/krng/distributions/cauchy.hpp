/// @file
/// The Cauchy distribution.
#ifndef KRNG_DISTRIBUTIONS_CAUCHY_HPP
#define KRNG_DISTRIBUTIONS_CAUCHY_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>
#include <krng/math/detail/sincos.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
struct CauchyMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    const auto point = on_half_circle<T, Lanes>(w);
    return fma(point.second / point.first, scale, location);
  }

  InEach<T, ParameterLanes> location;
  InEach<T, ParameterLanes> scale;
};

}  // namespace detail

/// The Cauchy distribution, whose density is proportional to
/// `1 / (1 + ((x - location) / scale)^2)`.
///
/// Values lie within about 1.37e9 scales of the location in `float`, and 5.87e18 in `double`.
///
/// @requires `T` is `float` or `double`. The location is finite. The scale is finite, not negative,
/// and small enough that no value can overflow.
/// @cost One word a value. The word gives a uniform angle, whose tangent is the standard value.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// const Kokkos::View<double*> energies("energies", 1000);
/// krng::fill(energies, krng::Cauchy<double>(91.2, 1.25));  // location and scale
/// ```
template <class T = double>
class Cauchy : public detail::Mapped<Cauchy<T>, detail::CauchyMap<T>> {
  static_assert(detail::is_real<T>, "krng::Cauchy<T>: T must be float or double");
  using Map = detail::CauchyMap<T>;
  using Base = detail::Mapped<Cauchy, Map>;

 public:
  using impl_parameters = detail::MapParameters<Cauchy, T, detail::CauchyMap>;

  /// Uses location 0 and scale 1.
  KOKKOS_FORCEINLINE_FUNCTION Cauchy() : Cauchy(0) {}

  /// Takes the location, and uses scale 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit Cauchy(T location) : Cauchy(location, 1) {}

  /// Takes the location, which is the median, and the scale, which is the half width at half
  /// height.
  KOKKOS_FORCEINLINE_FUNCTION Cauchy(T location, T scale) : Base({location, scale}) {
    detail::require(detail::is_finite(location), "krng::Cauchy: location must be finite", location);
    detail::require(detail::is_non_negative(scale),
                    "krng::Cauchy: scale must be finite and not negative", scale);
    detail::require(
        detail::stays_finite<T>(location, scale, detail::Ieee<T>::is_float ? 1.4e9 : 5.9e18),
        "krng::Cauchy: scale is so large that a value could overflow", scale);
  }

  KRNG_TAKES_EXACT(Cauchy)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T location() const { return this->formula().location; }
  [[nodiscard]] KOKKOS_FUNCTION T scale() const { return this->formula().scale; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    using X = detail::Real<double>;
    if (p.is_end()) return detail::unbounded_end(p, scale(), location());
    // The angle is measured from the middle or from the end, whichever is nearer. That way it is
    // computed without rounding.
    const X from_end = p.tail() * 2;
    const auto [cosine, sine] = detail::cos_sin_quarter_turns(min(from_end, 1 - from_end));
    const X tangent = select(from_end < 0.5, cosine, sine) / select(from_end < 0.5, sine, cosine);
    return detail::stretch<T>(p.outwards(tangent), scale(), location());
  }
};
KRNG_DEDUCES_FROM_EXACT(Cauchy)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

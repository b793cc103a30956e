/// @file
/// The Gumbel, or extreme value, distribution.
#ifndef KRNG_DISTRIBUTIONS_GUMBEL_HPP
#define KRNG_DISTRIBUTIONS_GUMBEL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
struct GumbelMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    return fma(-fast_log(-log_uniform<T, Lanes>(w)), scale, location);
  }

  InEach<T, ParameterLanes> location;
  InEach<T, ParameterLanes> scale;
};

}  // namespace detail

/// The Gumbel distribution, with `P(value <= x) = exp(-exp(-(x - location) / scale))`. It is
/// `std::extreme_value_distribution`.
///
/// The largest value is about 22.87 scales above the location in `float`, and 45.05 in `double`.
///
/// @requires `T` is `float` or `double`. The location is finite. The scale is finite, not negative,
/// and small enough that no value can overflow.
/// @cost One word a value, by inversion: the standard value is `-log(-log(u))`.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// const Kokkos::View<double*> peaks("peaks", 1000);
/// krng::fill(peaks, krng::Gumbel<double>(3.0, 0.5));  // location and scale
/// ```
template <class T = double>
class Gumbel : public detail::Mapped<Gumbel<T>, detail::GumbelMap<T>> {
  static_assert(detail::is_real<T>, "krng::Gumbel<T>: T must be float or double");
  using Map = detail::GumbelMap<T>;
  using Base = detail::Mapped<Gumbel, Map>;

 public:
  using impl_parameters = detail::MapParameters<Gumbel, T, detail::GumbelMap>;

  /// Uses location 0 and scale 1.
  KOKKOS_FORCEINLINE_FUNCTION Gumbel() : Gumbel(0) {}

  /// Takes the location, and uses scale 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit Gumbel(T location) : Gumbel(location, 1) {}

  /// Takes the location, which is the mode, and the scale.
  KOKKOS_FORCEINLINE_FUNCTION Gumbel(T location, T scale) : Base({location, scale}) {
    detail::require(detail::is_finite(location), "krng::Gumbel: location must be finite", location);
    detail::require(detail::is_non_negative(scale),
                    "krng::Gumbel: scale must be finite and not negative", scale);
    detail::require(detail::stays_finite<T>(location, scale, detail::exponential_reach<T>),
                    "krng::Gumbel: scale is so large that a value could overflow", scale);
  }

  KRNG_TAKES_EXACT(Gumbel)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T location() const { return this->formula().location; }
  [[nodiscard]] KOKKOS_FUNCTION T scale() const { return this->formula().scale; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    using X = detail::Real<double>;
    if (p.is_end()) return detail::unbounded_end(p, scale(), location());
    // The standard value passes through zero at p = 1 / e, where -log(-log(p)) would lose its
    // digits. Near there it is computed from e p - 1, with 1 / e held as the sum of two doubles.
    const X excess =
        ((p.value() - 0x1.78b56362cef38p-2) + 0x1.ca8a4270fadf5p-57) * 0x1.5bf0a8b145769p+1;
    const X minus_z = abs(excess) < 0.5
                          ? X(detail::elementary::log1p(-detail::elementary::log1p(excess.value())))
                          : detail::close_log(-detail::close_log(p.value()));
    return detail::stretch<T>(-minus_z, scale(), location());
  }
};
KRNG_DEDUCES_FROM_EXACT(Gumbel)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

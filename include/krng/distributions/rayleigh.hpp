/// @file
/// The Rayleigh distribution.
#ifndef KRNG_DISTRIBUTIONS_RAYLEIGH_HPP
#define KRNG_DISTRIBUTIONS_RAYLEIGH_HPP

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
struct RayleighMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    return sqrt_in_range(log_uniform<T, Lanes>(w) * -2) * sigma;
  }

  InEach<T, ParameterLanes> sigma;
};

}  // namespace detail

/// The Rayleigh distribution: the length of a vector whose two components are normal, with mean 0
/// and standard deviation `sigma`.
///
/// The largest value is about 6.76 sigma in `float`, and 9.49 sigma in `double`.
///
/// @requires `T` is `float` or `double`. `sigma` is finite, not negative, and small enough that no
/// value can overflow.
/// @cost One word a value, by inversion: `sigma sqrt(-2 log(u))`.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Rayleigh<double> amplitude(2.0);
/// assert(amplitude(gen) > 0);
/// ```
template <class T = double>
class Rayleigh : public detail::Mapped<Rayleigh<T>, detail::RayleighMap<T>> {
  static_assert(detail::is_real<T>, "krng::Rayleigh<T>: T must be float or double");
  using Map = detail::RayleighMap<T>;
  using Base = detail::Mapped<Rayleigh, Map>;

 public:
  using impl_parameters = detail::MapParameters<Rayleigh, T, detail::RayleighMap>;

  /// Uses `sigma = 1`.
  KOKKOS_FORCEINLINE_FUNCTION Rayleigh() : Rayleigh(1) {}

  /// Takes the standard deviation of one component.
  KOKKOS_FORCEINLINE_FUNCTION explicit Rayleigh(T sigma) : Base({sigma}) {
    detail::require(detail::is_non_negative(sigma),
                    "krng::Rayleigh: sigma must be finite and not negative", sigma);
    detail::require(detail::stays_finite<T>(0, sigma, detail::normal_reach<T>),
                    "krng::Rayleigh: sigma is so large that a value could overflow", sigma);
  }

  KRNG_TAKES_EXACT(Rayleigh)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION T sigma() const { return this->formula().sigma; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    if (p.is_one()) return detail::unbounded_end(p, sigma());
    return detail::stretch<T>(sqrt(p.exponential() * 2), sigma());
  }
};
KRNG_DEDUCES_FROM_EXACT(Rayleigh)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

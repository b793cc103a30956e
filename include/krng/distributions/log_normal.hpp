/// @file
/// The log-normal distribution.
#ifndef KRNG_DISTRIBUTIONS_LOG_NORMAL_HPP
#define KRNG_DISTRIBUTIONS_LOG_NORMAL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/normal_quantile.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/elementary/exponentials.hpp>
#include <krng/math/detail/fast_exp.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
struct LogNormalMap {
  using value_type = T;
  static constexpr int words = 2;

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Pair<Real<T, Lanes>> apply(typename Real<T, Lanes>::Bits w,
                                                         typename Real<T, Lanes>::Bits v) const {
    const auto pair = normal_pair<Real<T, Lanes>>(w, v, mu, mu, sigma);
    return {exp_in_range(pair.first), exp_in_range(pair.second)};
  }

  InEach<T, ParameterLanes> mu;
  InEach<T, ParameterLanes> sigma;
};

}  // namespace detail

/// The log-normal distribution: `exp(x)` for a normal `x` of mean `mu` and standard deviation
/// `sigma`.
///
/// @requires `T` is `float` or `double`. `sigma` is not negative. So that no value overflows or
/// underflows, `|mu| + 6.77 sigma` is at most 87 in `float`, and `|mu| + 9.5 sigma` is at most 708
/// in `double`.
/// @cost Two words give two values, as for Normal. A single call drops the second value, while
/// `draw` and `fill` keep it.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::LogNormal<double> grain_size(0.0, 0.5);  // mu and sigma
/// assert(grain_size(gen) > 0);
/// ```
template <class T = double>
class LogNormal : public detail::Mapped<LogNormal<T>, detail::LogNormalMap<T>> {
  static_assert(detail::is_real<T>, "krng::LogNormal<T>: T must be float or double");
  using Map = detail::LogNormalMap<T>;
  using Base = detail::Mapped<LogNormal, Map>;

 public:
  using impl_parameters = detail::MapParameters<LogNormal, T, detail::LogNormalMap>;

  /// Uses `mu = 0` and `sigma = 1`.
  KOKKOS_FORCEINLINE_FUNCTION LogNormal() : LogNormal(0) {}

  /// Takes the mean of the value's logarithm, and uses `sigma = 1`.
  KOKKOS_FORCEINLINE_FUNCTION explicit LogNormal(T mu) : LogNormal(mu, 1) {}

  /// Takes the mean and the standard deviation of the value's logarithm.
  KOKKOS_FORCEINLINE_FUNCTION LogNormal(T mu, T sigma) : Base(Map{mu, sigma}) {
    using X = detail::Real<T>;
    constexpr T limit = detail::Ieee<T>::is_float ? 87 : 708;
    detail::require(detail::is_finite(mu) && abs(X(mu)) <= limit,
                    "krng::LogNormal: mu must be within 87 of 0 in float, and 708 in double", mu);
    detail::require(detail::is_non_negative(sigma),
                    "krng::LogNormal: sigma must be finite and not negative", sigma);
    detail::require(X(sigma) * detail::normal_reach<T> <= limit - abs(X(mu)),
                    "krng::LogNormal: sigma is so large that a value could overflow or underflow",
                    sigma);
  }

  KRNG_TAKES_EXACT(LogNormal)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T mu() const { return this->formula().mu; }
  [[nodiscard]] KOKKOS_FUNCTION T sigma() const { return this->formula().sigma; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    using X = detail::Real<double>;
    if (p.is_end() && X(sigma()) > 0) return p.is_zero() ? 0 : detail::infinite<T>();
    const X z = p.is_end() ? X(0) : detail::normal_quantile(p);
    return detail::stretch_scaled<T>(detail::elementary::exp_scaled(fma(z, sigma(), mu())), 1, 0);
  }
};
KRNG_DEDUCES_FROM_EXACT(LogNormal)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

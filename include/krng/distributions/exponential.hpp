/// @file
/// The exponential distribution.
#ifndef KRNG_DISTRIBUTIONS_EXPONENTIAL_HPP
#define KRNG_DISTRIBUTIONS_EXPONENTIAL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {

/// The exponential distribution, whose density is `rate exp(-rate x)` and whose mean is `1 / rate`.
///
/// The largest value is about 22.87 times the mean in `float`, and 45.05 times in `double`.
///
/// @requires `T` is `float` or `double`. The rate is finite, positive, and large enough that no
/// value can overflow.
/// @cost One word a value, by inversion: `-log(u) / rate`.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Exponential<double> free_path(0.25);  // the rate, so the mean is 4
/// assert(free_path(gen) > 0);
/// ```
template <class T = double>
class Exponential : public detail::Mapped<Exponential<T>, detail::ExponentialMap<T>> {
  static_assert(detail::is_real<T>, "krng::Exponential<T>: T must be float or double");
  using Base = detail::Mapped<Exponential<T>, detail::ExponentialMap<T>>;

 public:
  using impl_parameters = detail::MapParameters<Exponential, T, detail::ExponentialMap>;

  /// Uses rate 1.
  KOKKOS_FORCEINLINE_FUNCTION Exponential() : Base({-1}) {}

  /// Takes the rate, which is the reciprocal of the mean.
  KOKKOS_FORCEINLINE_FUNCTION explicit Exponential(T rate)
      : Base({minus_mean(rate)}), rate_(rate) {}

  KRNG_TAKES_EXACT(Exponential)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION T rate() const { return rate_; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    if (p.is_one()) return detail::infinite<T>();
    return detail::stretch<T>(-p.exponential(), this->formula().minus_mean);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static T minus_mean(T rate) {
    detail::require(detail::is_positive(rate),
                    "krng::Exponential: rate must be finite and positive", rate);
    const auto result = -1 / detail::Real<T>(rate);
    detail::require(detail::stays_finite<T>(0, result, detail::exponential_reach<T>),
                    "krng::Exponential: rate is so small that a value could overflow", rate);
    return result.value();
  }

  T rate_ = 1;
};
KRNG_DEDUCES_FROM_EXACT(Exponential)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

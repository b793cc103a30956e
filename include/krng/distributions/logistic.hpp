/// @file
/// The logistic distribution.
#ifndef KRNG_DISTRIBUTIONS_LOGISTIC_HPP
#define KRNG_DISTRIBUTIONS_LOGISTIC_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
struct LogisticMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    const auto tail = abs(unit_two_tails<T, Lanes>(w));
    return fma(flip_sign(fast_log(tail / (1 - tail)), w), scale, mean);
  }

  InEach<T, ParameterLanes> mean;
  InEach<T, ParameterLanes> scale;
};

}  // namespace detail

/// The logistic distribution, with `P(value <= x) = 1 / (1 + exp(-(x - mean) / scale))`.
///
/// Values lie within about 22.87 scales of the mean in `float`, and 45.05 in `double`.
///
/// @requires `T` is `float` or `double`. The mean is finite. The scale is finite, not negative, and
/// small enough that no value can overflow.
/// @cost One word a value, by inversion: the standard value is `log(u / (1 - u))`.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// const Kokkos::View<float*> thresholds("thresholds", 1000);
/// krng::fill(thresholds, krng::Logistic<float>(0.0F, 2.0F));  // mean and scale
/// ```
template <class T = double>
class Logistic : public detail::Mapped<Logistic<T>, detail::LogisticMap<T>> {
  static_assert(detail::is_real<T>, "krng::Logistic<T>: T must be float or double");
  using Map = detail::LogisticMap<T>;
  using Base = detail::Mapped<Logistic, Map>;

 public:
  using impl_parameters = detail::MapParameters<Logistic, T, detail::LogisticMap>;

  /// Uses mean 0 and scale 1.
  KOKKOS_FORCEINLINE_FUNCTION Logistic() : Logistic(0) {}

  /// Takes the mean, and uses scale 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit Logistic(T mean) : Logistic(mean, 1) {}

  /// Takes the mean and the scale.
  KOKKOS_FORCEINLINE_FUNCTION Logistic(T mean, T scale) : Base({mean, scale}) {
    detail::require(detail::is_finite(mean), "krng::Logistic: mean must be finite", mean);
    detail::require(detail::is_non_negative(scale),
                    "krng::Logistic: scale must be finite and not negative", scale);
    detail::require(detail::stays_finite<T>(mean, scale, detail::exponential_reach<T>),
                    "krng::Logistic: scale is so large that a value could overflow", scale);
  }

  KRNG_TAKES_EXACT(Logistic)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T mean() const { return this->formula().mean; }
  [[nodiscard]] KOKKOS_FUNCTION T scale() const { return this->formula().scale; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    using X = detail::Real<double>;
    if (p.is_end()) return detail::unbounded_end(p, scale(), mean());
    // log((1 - t) / t), in a form that keeps its digits near t = 1/2.
    const X t = p.tail();
    const X size = detail::elementary::log1p((fma(t, -2, 1) / t).value());
    return detail::stretch<T>(p.outwards(size), scale(), mean());
  }
};
KRNG_DEDUCES_FROM_EXACT(Logistic)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

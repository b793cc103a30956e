/// @file
/// The Weibull distribution.
#ifndef KRNG_DISTRIBUTIONS_WEIBULL_HPP
#define KRNG_DISTRIBUTIONS_WEIBULL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/power_quantile.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
struct WeibullMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    return scaled_exp<Real<T, Lanes>>(scale, fast_log(-log_uniform<T, Lanes>(w)) * inverse_shape);
  }

  InEach<T, ParameterLanes> inverse_shape;
  InEach<T, ParameterLanes> scale;
};

}  // namespace detail

/// The Weibull distribution, with `P(value > x) = exp(-(x / scale)^shape)`.
///
/// The largest value is about `22.87^(1 / shape)` times the scale in `float`, and
/// `45.05^(1 / shape)` times in `double`. A value that is too small to be a normal floating-point
/// number is 0.
///
/// @requires `T` is `float` or `double`. The shape is finite and positive, and the scale is finite
/// and not negative. The largest value must not overflow: at scale 1, that needs a shape of at
/// least 0.036 in `float` and 0.0054 in `double`.
/// @cost One word a value, by inversion: `scale (-log(u))^(1 / shape)`.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Weibull<double> lifetime(1.5, 1000.0);  // shape and scale
/// assert(lifetime(gen) >= 0);
/// ```
template <class T = double>
class Weibull : public detail::Mapped<Weibull<T>, detail::WeibullMap<T>> {
  static_assert(detail::is_real<T>, "krng::Weibull<T>: T must be float or double");
  using Map = detail::WeibullMap<T>;
  using Base = detail::Mapped<Weibull, Map>;

 public:
  using impl_parameters = detail::MapParameters<Weibull, T, detail::WeibullMap>;

  /// Uses shape 1 and scale 1.
  KOKKOS_FORCEINLINE_FUNCTION Weibull() : Weibull(1) {}

  /// Takes the shape, and uses scale 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit Weibull(T shape) : Weibull(shape, 1) {}

  /// Takes the shape and the scale.
  KOKKOS_FORCEINLINE_FUNCTION Weibull(T shape, T scale)
      : Base(prepare(shape, scale)), shape_(shape) {}

  KRNG_TAKES_EXACT(Weibull)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T shape() const { return shape_; }
  [[nodiscard]] KOKKOS_FUNCTION T scale() const { return this->formula().scale; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    if (p.is_end()) return p.is_zero() ? 0 : detail::unbounded_end(p, scale());
    return detail::scaled_root(scale(), p.exponential(), shape_);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static Map prepare(T shape, T scale) {
    using X = detail::Real<T>;
    constexpr double log_of_reach = detail::Ieee<T>::is_float ? 3.131 : 3.809;
    detail::require(detail::is_positive(shape), "krng::Weibull: shape must be finite and positive",
                    shape);
    detail::require(detail::is_non_negative(scale),
                    "krng::Weibull: scale must be finite and not negative", scale);
    const X inverse = 1 / max(X(shape), 0x1p-100);
    detail::require(detail::scaled_exp_is_finite<T>(scale, inverse * log_of_reach),
                    "krng::Weibull: shape is so small, for this scale, that a value could overflow",
                    shape);
    return {inverse.value(), scale};
  }

  T shape_;
};
KRNG_DEDUCES_FROM_EXACT(Weibull)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

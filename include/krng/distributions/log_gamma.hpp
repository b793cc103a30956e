/// @file
/// The logarithm of a gamma value, for shapes so small that the value itself underflows.
#ifndef KRNG_DISTRIBUTIONS_LOG_GAMMA_HPP
#define KRNG_DISTRIBUTIONS_LOG_GAMMA_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/gamma_core.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>

namespace krng {

/// The distribution of the logarithm of a `Gamma<T>(shape, scale)` value.
///
/// It takes the same words as Gamma, but never forms the gamma value itself. Use it when the shape
/// is so small that Gamma would often return 0.
///
/// @requires `T` is `float` or `double`. The shape is from 1e-29 in `float`, or 1e-300 in `double`,
/// to 1e29. The scale is finite, positive and not subnormal.
/// @cost The rejection method of Gamma, and a logarithm.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const double logarithm = krng::LogGamma<double>(1e-6)(gen);
/// assert(Kokkos::isfinite(logarithm));
/// ```
template <class T = double>
class LogGamma {
  static_assert(detail::is_real<T>, "krng::LogGamma<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = T;

  /// Uses shape 1 and scale 1.
  KOKKOS_FORCEINLINE_FUNCTION LogGamma() : LogGamma(1) {}

  /// Takes the gamma distribution's shape, and uses scale 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit LogGamma(T shape) : LogGamma(shape, 1) {}

  /// Takes the gamma distribution's shape and scale.
  KOKKOS_FORCEINLINE_FUNCTION LogGamma(T shape, T scale) : shape_(shape), scale_(scale) {
    detail::require(
        detail::is_gamma_shape(shape) && X(shape) >= (detail::Ieee<T>::is_float ? 1e-29 : 1e-300),
        "krng::LogGamma: shape must be from 1e-29 (1e-300 in double) to 1e29", shape);
    detail::require(detail::is_positive(scale) && X(scale) >= detail::Ieee<T>::smallest_normal,
                    "krng::LogGamma: scale must be finite, positive and not subnormal", scale);
    core_ = detail::GammaCore<T>(shape);
    log_scale_ = fast_log(X(scale)).value();
  }

  KRNG_TAKES_EXACT(LogGamma)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T shape() const { return shape_; }
  [[nodiscard]] KOKKOS_FUNCTION T scale() const { return scale_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    const Y value = fast_log(core_(engine)) + log_scale_;
    if (X(shape_) >= 1) return value.value();
    const Y log_u = detail::log_uniform<T, Lanes>(detail::next_word<detail::BitsOf<T>>(engine));
    return (value + log_u / shape_).value();
  }

 private:
  detail::GammaCore<T> core_;
  T shape_;
  T scale_;
  T log_scale_;
};
KRNG_DEDUCES_FROM_EXACT(LogGamma)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

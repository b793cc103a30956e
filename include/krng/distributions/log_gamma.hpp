#ifndef KRNG_DISTRIBUTIONS_LOG_GAMMA_HPP
#define KRNG_DISTRIBUTIONS_LOG_GAMMA_HPP

#include <Kokkos_Macros.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/gamma_core.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/math/detail/log_uniform.hpp>

namespace krng {

/// The logarithm of a Gamma{shape, scale} value, from the same words, for shapes so small that the
/// value itself underflows. The shape may be from 1e-29 to 1e29 in float, and from 1e-300 in
/// double.
template <class T = double>
class LogGamma {
  static_assert(detail::is_real<T>, "krng::LogGamma<T>: T must be float or double");
  using X = detail::Exact<T>;

 public:
  using result_type = T;
  using lanes_distribution = LogGamma;
  using value_type = T;
  static constexpr const char* impl_name = "LogGamma";

  KOKKOS_FORCEINLINE_FUNCTION LogGamma() : LogGamma(1) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit LogGamma(T shape) : LogGamma(shape, 1) {}

  KOKKOS_FORCEINLINE_FUNCTION LogGamma(T shape, T scale) : shape_(shape) {
    detail::require(
        detail::is_gamma_shape(shape) && X(shape) >= (detail::Ieee<T>::is_float ? 1e-29 : 1e-300),
        "krng::LogGamma: shape must be from 1e-29 (1e-300 in double) to 1e29", shape);
    detail::require(detail::is_positive(scale) && X(scale) >= detail::Ieee<T>::smallest_normal,
                    "krng::LogGamma: scale must be finite, positive and not subnormal", scale);
    core_ = detail::GammaCore<T>(shape);
    log_scale_ = log(X(scale)).value();
  }

  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Exact<T, Lanes>;
    const Y value = log(core_(engine)) + log_scale_;
    if (X(shape_) >= 1) return value.value();
    const Y log_u = detail::log_uniform<T, Lanes>(detail::next_word<detail::BitsOf<T>>(engine));
    return (value + log_u / shape_).value();
  }

  [[nodiscard]] KOKKOS_FUNCTION const LogGamma& impl_sampler() const { return *this; }

 private:
  detail::GammaCore<T> core_;
  T shape_;
  T log_scale_;
};

}  // namespace krng

#endif

#ifndef KRNG_DISTRIBUTIONS_GAMMA_HPP
#define KRNG_DISTRIBUTIONS_GAMMA_HPP

#include <Kokkos_Macros.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/gamma_core.hpp>
#include <krng/math/detail/log_uniform.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng {

/// The density x^(shape - 1) exp(-x / scale), normalised, by Marsaglia and Tsang's method. A shape
/// below 1 is drawn as shape + 1 and multiplied by u^(1 / shape), from one more word.
///
/// Shape 0 and scale 0 give 0, and so does a value too small to be a normal number, as many of a
/// tiny shape are; LogGamma keeps those.
template <class T = double>
class Gamma {
  static_assert(detail::is_real<T>, "krng::Gamma<T>: T must be float or double");
  using X = detail::Exact<T>;

 public:
  using result_type = T;

  KOKKOS_FORCEINLINE_FUNCTION Gamma() : Gamma(1) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit Gamma(T shape) : Gamma(shape, 1) {}

  KOKKOS_FORCEINLINE_FUNCTION Gamma(T shape, T scale) : shape_(shape), scale_(scale) {
    detail::require(detail::is_gamma_shape(shape), "krng::Gamma: shape must be from 0 to 1e29",
                    shape);
    detail::require(detail::is_non_negative(scale),
                    "krng::Gamma: scale must be finite and not negative", scale);
    detail::require(detail::is_finite((fma(X(shape), 2, 100) * scale).value()),
                    "krng::Gamma: scale is so large that a value could overflow", scale);
    core_ = detail::GammaCore<T>(shape);
  }

  template <class Engine>
  KOKKOS_FUNCTION T operator()(Engine&& engine) const {
    const X value = core_(engine) * scale_;
    if (X(shape_) >= 1) return flush(value).value();
    const X log_u = detail::log_uniform<T>(detail::next_word<detail::BitsOf<T>>(engine));
    // Every word gives 0 long before the shape is as small as this.
    return scaled_exp(value, log_u / max(X(shape_), 0x1p-100)).value();
  }

 private:
  detail::GammaCore<T> core_;
  T shape_;
  T scale_;
};

}  // namespace krng

#endif

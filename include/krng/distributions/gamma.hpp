/// @file
/// The gamma distribution.
#ifndef KRNG_DISTRIBUTIONS_GAMMA_HPP
#define KRNG_DISTRIBUTIONS_GAMMA_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/gamma_core.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
class GammaSampler {
  using P = Real<T, ParameterLanes>;

 public:
  GammaSampler() = default;
  KOKKOS_FORCEINLINE_FUNCTION GammaSampler(P shape, P scale)
      : core_(shape), shape_(shape.value()), scale_(scale.value()) {}

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<T, Engine> operator()(Engine& engine) const {
    using X = RealIn<T, Engine>;
    const X value = core_(engine) * scale_;
    // Only a shape below 1 needs one more word. If the lanes have different shapes, they all take
    // that word when any needs it. That does no harm, since such lanes draw nothing afterwards.
    if (ParameterLanes::all(P(shape_) >= 1)) return flush(value).value();
    const X log_u = log_uniform<T, LanesOf<Engine>>(next_word<BitsOf<T>>(engine));
    // The lower limit avoids a division by 0. It changes no value, since every word already gives 0
    // for much larger shapes.
    const X power = log_u / max(P(shape_), 0x1p-100);
    return scaled_exp(value, choose(X(shape_) >= 1, 0, power)).value();
  }

  [[nodiscard]] KOKKOS_FUNCTION T shape() const { return shape_; }
  [[nodiscard]] KOKKOS_FUNCTION T scale() const { return scale_; }

  /// An upper bound on the values.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION P reach() const { return core_.reach() * scale_; }

 private:
  GammaCore<T, ParameterLanes> core_;
  InEach<T, ParameterLanes> shape_;
  InEach<T, ParameterLanes> scale_;
};

template <class T>
struct GammaParameters {
  KOKKOS_FORCEINLINE_FUNCTION static Kokkos::Array<T, 2> reals(T shape = 1, T scale = 1) {
    return {{shape, scale}};
  }
  template <class Engine, class Y>
  KOKKOS_FORCEINLINE_FUNCTION static auto sampler(Engine& /*engine*/, Y shape, Y scale) {
    return GammaSampler<T, typename Y::lanes_type>(shape, scale);
  }
  KOKKOS_FORCEINLINE_FUNCTION static void check(T shape = 1, T scale = 1) {
    require(is_gamma_shape(shape), "krng::Gamma: shape must be from 0 to 1e29", shape);
    require(is_non_negative(scale), "krng::Gamma: scale must be finite and not negative", scale);
    // No shape overflows with a scale below 1e9. Testing that first lets the compiler drop the
    // second test where the scale is a constant.
    require(scale < T{1e9} || is_finite((fma(Real<T>(shape), 2, 100) * scale).value()),
            "krng::Gamma: scale is so large that a value could overflow", scale);
  }
};

}  // namespace detail

/// The gamma distribution, whose density is proportional to `x^(shape - 1) exp(-x / scale)`.
///
/// Shape 0 and scale 0 give 0. So does a value that is too small to be a normal floating-point
/// number, which is common when the shape is tiny: 49% of the `double` values of shape 0.001 are 0.
/// Use LogGamma if you need those values. The upper tail goes out at least 6.7 standard deviations.
///
/// The method is from G. Marsaglia and W. Tsang, "A simple method for generating gamma variables",
/// ACM TOMS 26(3), 2000.
///
/// @requires `T` is `float` or `double`. The shape is from 0 to 1e29. The scale is finite, not
/// negative, and small enough that no value can overflow.
/// @cost It uses rejection, so the number of words varies. A round tries both values of a normal
/// pair, and usually takes one block of 128 bits. A shape below 1 is drawn as `shape + 1` and
/// multiplied by `u^(1 / shape)`, which takes one more word.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Gamma<double> waiting_time(2.5, 10.0);  // shape and scale
/// assert(waiting_time(gen) >= 0);
/// ```
template <class T = double>
class Gamma {
  static_assert(detail::is_real<T>, "krng::Gamma<T>: T must be float or double");

 public:
  using result_type = T;
  using impl_parameters = detail::GammaParameters<T>;

  /// Uses shape 1 and scale 1.
  KOKKOS_FORCEINLINE_FUNCTION Gamma() : Gamma(1) {}

  /// Takes the shape, and uses scale 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit Gamma(T shape) : Gamma(shape, 1) {}

  /// Takes the shape and the scale. The mean is their product.
  KOKKOS_FORCEINLINE_FUNCTION Gamma(T shape, T scale) {
    impl_parameters::check(shape, scale);
    sampler_ = {shape, scale};
  }

  KRNG_TAKES_EXACT(Gamma)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T shape() const { return sampler_.shape(); }
  [[nodiscard]] KOKKOS_FUNCTION T scale() const { return sampler_.scale(); }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION T operator()(Engine&& engine) const {
    return sampler_(engine);
  }

  [[nodiscard]] KOKKOS_FUNCTION const auto& impl_sampler() const { return sampler_; }

 private:
  detail::GammaSampler<T> sampler_;
};
KRNG_DEDUCES_FROM_EXACT(Gamma)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

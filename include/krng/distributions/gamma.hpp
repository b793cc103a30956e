#ifndef KRNG_DISTRIBUTIONS_GAMMA_HPP
#define KRNG_DISTRIBUTIONS_GAMMA_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/gamma_core.hpp>
#include <krng/math/detail/log_uniform.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
class GammaSampler {
  using P = Exact<T, ParameterLanes>;

 public:
  using value_type = T;
  static constexpr const char* impl_name = "Gamma";

  GammaSampler() = default;
  KOKKOS_FORCEINLINE_FUNCTION GammaSampler(P shape, P scale)
      : core_(shape), shape_(shape.value()), scale_(scale.value()) {}

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<T, Engine> operator()(Engine& engine) const {
    using X = ExactIn<T, Engine>;
    const X value = core_(engine) * scale_;
    // Lanes with shapes of their own draw nothing after this, so it does no harm that all of them
    // take the word that only some need.
    if (ParameterLanes::all(P(shape_) >= 1)) return flush(value).value();
    const X log_u = log_uniform<T, LanesOf<Engine>>(next_word<BitsOf<T>>(engine));
    // Every word gives 0 long before the shape is as small as this.
    const X power = log_u / max(P(shape_), 0x1p-100);
    return scaled_exp(value, choose(X(shape_) >= 1, 0, power)).value();
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION P reach() const { return core_.reach() * scale_; }

 private:
  GammaCore<T, ParameterLanes> core_;
  InEach<T, ParameterLanes> shape_;
  InEach<T, ParameterLanes> scale_;
};

}  // namespace detail

/// The gamma distribution, whose density is proportional to `x^(shape - 1) exp(-x / scale)`.
///
/// Shape 0 and scale 0 give 0. So does a value that is too small to be a normal floating-point
/// number, which is common when the shape is tiny. Use LogGamma if you need those values.
///
/// @requires `T` is `float` or `double`. The shape is from 0 to 1e29. The scale is finite, not
/// negative, and small enough that no value can overflow.
/// @cost It uses Marsaglia and Tsang's rejection method, so the number of random words varies. A
/// shape below 1 is drawn as `shape + 1` and multiplied by `u^(1 / shape)`, which takes one more
/// uniform `u`.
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
  using X = detail::Exact<T>;

 public:
  using result_type = T;
  using lanes_distribution = Gamma;

  KOKKOS_FORCEINLINE_FUNCTION Gamma() : Gamma(1) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit Gamma(T shape) : Gamma(shape, 1) {}

  KOKKOS_FORCEINLINE_FUNCTION Gamma(T shape, T scale) {
    impl_check(shape, scale);
    sampler_ = {shape, scale};
  }

  template <class Engine>
  KRNG_SAMPLER_FUNCTION T operator()(Engine&& engine) const {
    return sampler_(engine);
  }

  [[nodiscard]] KOKKOS_FUNCTION const auto& impl_sampler() const { return sampler_; }

  // These let per_element give each SIMD lane its own parameters.
  KOKKOS_FORCEINLINE_FUNCTION static Kokkos::Array<T, 2> impl_parameters(T shape = 1, T scale = 1) {
    return {{shape, scale}};
  }
  template <class Engine, class Y>
  KOKKOS_FORCEINLINE_FUNCTION static auto impl_in_lanes(Engine& /*engine*/, Y shape, Y scale) {
    return detail::GammaSampler<T, typename Y::lanes_type>(shape, scale);
  }
  KOKKOS_FORCEINLINE_FUNCTION static void impl_check(T shape = 1, T scale = 1) {
    detail::require(detail::is_gamma_shape(shape), "krng::Gamma: shape must be from 0 to 1e29",
                    shape);
    detail::require(detail::is_non_negative(scale),
                    "krng::Gamma: scale must be finite and not negative", scale);
    // The first condition spares a kernel the second if its scale is a constant.
    detail::require(scale < T{1e9} || detail::is_finite((fma(X(shape), 2, 100) * scale).value()),
                    "krng::Gamma: scale is so large that a value could overflow", scale);
  }

 private:
  detail::GammaSampler<T> sampler_;
};

}  // namespace krng

#endif

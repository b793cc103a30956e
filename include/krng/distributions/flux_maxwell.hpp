/// @file
/// The speed with which the particles of a drifting gas cross a surface.
#ifndef KRNG_DISTRIBUTIONS_FLUX_MAXWELL_HPP
#define KRNG_DISTRIBUTIONS_FLUX_MAXWELL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/distributions/rayleigh.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>
#include <krng/math/detail/sincos.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng {

/// The Maxwellian flux distribution, whose density is proportional to
/// `v exp(-(v - drift)^2 / (2 sigma^2))` for `v > 0`.
///
/// It is the normal velocity of a particle that enters through an inflow boundary or leaves a
/// diffuse wall. The other two components are plain Normal values. `sigma` is
/// `sqrt(k temperature / mass)`. `drift` is the gas' velocity along the inward normal, and is
/// negative where the gas flows out. A `sigma` of 0 gives the larger of `drift` and 0.
///
/// With no drift the distribution is Rayleigh's. Against the drift, the method is rejection from a
/// mixture of an exponential and a gamma of shape 2. With the drift it starts from the normal and
/// Rayleigh envelope of A. Garcia and W. Wagner, Journal of Computational Physics 217, 693, 2006,
/// but mirrors the normal values that they reject. Only the envelope's tail, beyond twice the
/// drift, then has any rejections.
///
/// @requires `T` is `float` or `double`. The drift is finite. `sigma` is finite, not negative, and
/// small enough that no value can overflow.
/// @cost One word with no drift. An attempt takes three words with the drift and two against it. At
/// least 81% of the attempts succeed, and nearly all if the drift is small or large.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::FluxMaxwell<double> inflow(1500.0, 298.0);  // drift and sigma, in m/s
/// assert(inflow(gen) > 0);
/// ```
template <class T = double>
class FluxMaxwell {
  static_assert(detail::is_real<T>, "krng::FluxMaxwell<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = T;

  /// Uses no drift and `sigma = 1`.
  KOKKOS_FORCEINLINE_FUNCTION FluxMaxwell() : FluxMaxwell(0, 1) {}

  /// Takes the drift towards the side that particles enter, and the standard deviation of one
  /// component of their velocity.
  KOKKOS_FORCEINLINE_FUNCTION FluxMaxwell(T drift, T sigma) : drift_(drift), sigma_(sigma) {
    detail::require(detail::is_finite(drift), "krng::FluxMaxwell: drift must be finite", drift);
    detail::require(detail::is_non_negative(sigma),
                    "krng::FluxMaxwell: sigma must be finite and not negative", sigma);
    detail::require(detail::stays_finite<T>(max(X(drift), 0), sigma, 1.5 * detail::normal_reach<T>),
                    "krng::FluxMaxwell: sigma is so large that a value could overflow", sigma);
    if (is_still()) return;
    const X a = min(abs(X(drift)) / sigma, detail::Ieee<T>::largest);
    if (is_outward()) {
      const X root = a > 0x1p32 ? a : sqrt_in_range(fma(a, a, 2));
      shape_ = (max(a, 0x1p-60) / root).value();
      weight_ = (flush(sigma / root) * 2).value();
      inverse_share_ = (1 / gamma_share()).value();
    } else {
      shape_ = min(a, 0x1p60).value();
      constexpr double normal_peak = 0x1.9884533d43651p-2;  // 1 / sqrt(2 pi)
      if (a < 12) weight_ = (exp_in_range(a * a * -0.5) * normal_peak).value();
    }
  }

  KRNG_TAKES_EXACT(FluxMaxwell)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T drift() const { return drift_; }
  [[nodiscard]] KOKKOS_FUNCTION T sigma() const { return sigma_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    if (is_still()) return detail::MapSampler<detail::RayleighMap<T>>{{sigma_}}(engine);
    for (int rounds = 0;; detail::count_rejection(rounds)) {
      const auto words = detail::next_bits<Bits, 2>(engine);
      const auto attempt =
          is_outward() ? against<Y>(words[0], words[1])
                       : along(words[0], words[1],
                               detail::unit_tail<T, Lanes>(detail::next_word<Bits>(engine)));
      if (detail::agree(engine, attempt.is_accepted)) return attempt.value.value();
    }
  }

 private:
  using Bits = detail::BitsOf<T>;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_still() const { return X(drift_) == 0; }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_outward() const { return X(drift_) < 0; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X gamma_share() const {
    return X(shape_) * (1 + X(shape_)) * 0.5;
  }

  /// In sigmas, let a be the size of the drift. Then t = v^2 / 2 + a v has the density exp(-t)
  /// times v / (v + a). That factor is concave in t, so it lies under its tangent at t = 1. Scaled
  /// to 1 there, the tangent is 1 - b + b t, and the factor is (1 + k) t / (r (r + k)), where k and
  /// r are a and v + a over sqrt(a^2 + 2). The second word chooses the tangent's term, and a height
  /// in it.
  template <class Y>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::Attempt<Y> against(
      typename Y::Bits first, typename Y::Bits second) const {
    using Lanes = typename Y::lanes_type;
    const X k = shape_;
    const X b = gamma_share();
    const Y u = detail::unit_tail<T, Lanes>(second);
    const Y part = -fast_log(min(u * inverse_share_, 1));  // of a gamma, and uniform below it
    const Y t = part - detail::log_uniform<T, Lanes>(first);
    const Y height = select(u < b, fma(part, b, 1 - b), u - b);
    const Y r = sqrt_in_range(fma(t, fma(-k, k, 1), k * k));
    const Y ratio = t / (r + k);
    return {flush(ratio * weight_), height * r < ratio * (1 + k)};
  }

  /// In sigmas, let a be the drift and z the distance from it. The density (a + z) phi(z) is the
  /// sum of two parts. One is a phi(z), with each negative z mirrored at the probability
  /// min(1, -z / a). The other is (z - a) phi(z) beyond a. That lies under z phi(z), whose mass is
  /// phi(a). One uniform chooses the part, and then decides on the mirroring or the rejection.
  template <class Y>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::Attempt<Y> along(typename Y::Bits radius_word,
                                                                     typename Y::Bits angle_word,
                                                                     Y u) const {
    using Lanes = typename Y::lanes_type;
    const X a = shape_;
    const Y level = fma(u, a + weight_, -X(weight_));  // from -phi(a) to a
    const auto is_tail = level < 0;
    const Y radius = sqrt_in_range(
        fma(detail::log_uniform<T, Lanes>(radius_word), -2, select(is_tail, Y(a * a), 0)));
    const Y z = flip_sign(radius, angle_word) * detail::on_half_circle<T, Lanes>(angle_word).first;
    const Y plain = fma(z, sigma_, drift_);
    const Y mirrored = fma(select(is_tail, radius, abs(z)), sigma_, drift_);
    return {select(level > abs(z) && plain > 0, plain, mirrored),
            !is_tail || level * radius < a * -X(weight_)};
  }

  T drift_;
  T sigma_;
  T shape_ = 0;          // k against the drift, and a along it
  T weight_ = 0;         // 2 sigma / sqrt(a^2 + 2) against the drift, and phi(a) along it
  T inverse_share_ = 0;  // 1 / b
};
KRNG_DEDUCES_FROM_EXACT(FluxMaxwell)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

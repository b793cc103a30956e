/// @file
/// The momentum of a particle in a relativistic gas at rest.
#ifndef KRNG_DISTRIBUTIONS_MAXWELL_JUTTNER_HPP
#define KRNG_DISTRIBUTIONS_MAXWELL_JUTTNER_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/sincos.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng {

/// The Maxwell-Jüttner distribution, or relativistic Maxwellian, whose density is proportional to
/// `u^2 exp(-sqrt(1 + u^2) / theta)`.
///
/// A value is the size of the momentum over `m c`, which is `gamma v / c`, and `theta` is
/// `k temperature / (m c^2)`. DriftingJuttner gives the whole vector, for a gas that may drift. A
/// `theta` of 0 gives 0.
///
/// The method is rejection, and no digits cancel however cold the gas is. Below a `theta` of 1/4,
/// the candidate is the kinetic energy of a slightly hotter classical gas. From there on it is a
/// momentum from a gamma of shape 3.
///
/// @requires `T` is `float` or `double`. `theta` is from 0 to 1e12.
/// @cost Four words an attempt. At least 83% of the attempts succeed, and over 95% unless `theta`
/// is from 0.15 to 1.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::MaxwellJuttner<double> momentum(100.0 / 511);  // electrons at 100 keV
/// assert(momentum(gen) > 0);
/// ```
template <class T = double>
class MaxwellJuttner {
  static_assert(detail::is_real<T>, "krng::MaxwellJuttner<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = T;

  /// Uses `theta = 1`.
  KOKKOS_FORCEINLINE_FUNCTION MaxwellJuttner() : MaxwellJuttner(1) {}

  /// Takes the temperature, in units of the rest energy.
  KOKKOS_FORCEINLINE_FUNCTION explicit MaxwellJuttner(T theta) : theta_(theta) {
    detail::require(detail::is_non_negative(theta) && X(theta) <= 1e12,
                    "krng::MaxwellJuttner: theta must be from 0 to 1e12", theta);
    const X half = X(theta) * 1.5;
    // The hot envelope touches the density at its own mean, which gives the fewest rejections.
    const X energy = is_cold() ? flush(theta / fma(X(theta), -1.25, 1))
                               : half + sqrt_in_range(fma(half, half, 1));
    energy_ = energy.value();
    momentum_ = sqrt(is_cold() ? energy : energy * half * 2).value();
  }

  KRNG_TAKES_EXACT(MaxwellJuttner)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION T theta() const { return theta_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    for (int rounds = 0;; detail::count_rejection(rounds)) {
      const auto words = detail::next_bits<detail::BitsOf<T>, 2>(engine);
      const auto more = detail::next_bits<detail::BitsOf<T>, 2>(engine);
      const auto first = detail::unit_tail<T, Lanes>(words[0]);
      const auto test = detail::unit_tail<T, Lanes>(more[1]);
      const auto attempt =
          is_cold() ? cold(first, words[1], more[0], test) : hot(first, words[1], more[0], test);
      if (detail::agree(engine, attempt.is_accepted)) return attempt.value.value();
    }
  }

 private:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_cold() const { return X(theta_) < 0.25; }

  /// The kinetic energy y has the density sqrt(y) exp(-y / theta) times (1 + y) sqrt(1 + y / 2).
  /// That factor is below exp(5 y / 4), which leaves a gamma of shape 3/2. Their ratio is above
  /// 1 - 9 y^2 / 16, so a cold gas seldom needs the exact test.
  template <class Y>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::Attempt<Y> cold(Y first,
                                                                    typename Y::Bits second,
                                                                    typename Y::Bits angle,
                                                                    Y test) const {
    using Lanes = typename Y::lanes_type;
    const Y cosine = detail::on_half_circle<T, Lanes>(angle).first;
    const Y g = -fma(fast_log(first), cosine * cosine, detail::log_uniform<T, Lanes>(second));
    const Y y = g * energy_;
    auto is_accepted = fma(y * y, 0.5625, test) < 1;
    if (!Lanes::all(is_accepted)) {
      is_accepted |= fast_log(test * test / ((1 + y) * (1 + y) * fma(y, 0.5, 1))) < y * -2.5;
    }
    return {sqrt_in_range(g * (2 + y)) * momentum_, is_accepted};
  }

  /// The energy e = sqrt(1 + u^2) lies above its tangent at (u0, e0), which leaves a gamma g of
  /// shape 3, with u = u0 g / 3. The gap over theta is (g - 3)^2 / (3 (e e0 + u u0 + 1)).
  template <class Y>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::Attempt<Y> hot(Y first, typename Y::Bits second,
                                                                   typename Y::Bits third,
                                                                   Y test) const {
    using Lanes = typename Y::lanes_type;
    const Y product =
        first * detail::unit_tail<T, Lanes>(second) * detail::unit_tail<T, Lanes>(third);
    const Y ratio = fast_log(product) * (-1.0 / 3);
    const Y u = ratio * momentum_;
    const Y gap = (ratio - 1) * (ratio - 1) * 3;
    // The cheap test uses 1 - test < -log(test), and u < e.
    auto is_accepted = gap < (1 - test) * fma(u, X(energy_) + momentum_, 1);
    if (!Lanes::all(is_accepted)) {
      const Y divisor = fma(sqrt_in_range(fma(u, u, 1)), energy_, fma(u, momentum_, 1));
      is_accepted |= gap < -fast_log(test) * divisor;
    }
    return {u, is_accepted};
  }

  T theta_;
  T energy_;    // if cold, the envelope's temperature; if hot, e0
  T momentum_;  // if cold, the square root of that temperature; if hot, u0
};
KRNG_DEDUCES_FROM_EXACT(MaxwellJuttner)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

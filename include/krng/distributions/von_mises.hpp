/// @file
/// The von Mises distribution of angles.
#ifndef KRNG_DISTRIBUTIONS_VON_MISES_HPP
#define KRNG_DISTRIBUTIONS_VON_MISES_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/sincos.hpp>

namespace krng {

/// The von Mises distribution: an angle from -pi to pi, whose density is proportional to
/// `exp(kappa cos(x - mu))`.
///
/// The ends of the range are pi as rounded to `T`, which in `float` is 8.7e-8 more than pi.
///
/// The method is rejection. With `x - mu = pi t`, the density is proportional to
/// `exp(-2 kappa sin^2(pi t / 2))`, which is at most `exp(-2 kappa t^2)` for `|t| <= 1`. So
/// candidates for `x - mu` come from a normal of standard deviation `pi / sqrt(4 kappa)`, or from a
/// uniform if `kappa` is below `pi / 8`. No digits cancel, however large `kappa` is.
///
/// @requires `T` is `float` or `double`. `mu` is from `-2 pi` to `2 pi`, and `kappa` is from 0 to
/// 1e20.
/// @cost A round takes four words: two for two candidates, and then two to test them. At least 63%
/// of the candidates are accepted.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const double angle = krng::VonMises<double>(0.5, 4.0)(gen);  // mu and kappa
/// assert(angle > -3.15 && angle < 3.15);
/// ```
template <class T = double>
class VonMises {
  static_assert(detail::is_real<T>, "krng::VonMises<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = T;

  /// Uses `mu = 0` and `kappa = 1`.
  KOKKOS_FORCEINLINE_FUNCTION VonMises() : VonMises(0, 1) {}

  /// Takes the mean angle `mu`, in radians, and the concentration `kappa`. A `kappa` of 0 makes the
  /// angle uniform.
  KOKKOS_FORCEINLINE_FUNCTION VonMises(T mu, T kappa) : mu_(mu), kappa_(kappa) {
    detail::require(detail::is_finite(mu) && abs(X(mu)) <= 2 * pi,
                    "krng::VonMises: mu must be from -2 pi to 2 pi", mu);
    detail::require(detail::is_non_negative(kappa) && X(kappa) <= 1e20,
                    "krng::VonMises: kappa must be from 0 to 1e20", kappa);
    centre_ = wrapped(X(mu)).value();
    if (!is_flat()) sigma_ = (0.5 / sqrt_in_range(X(kappa))).value();
  }

  KRNG_TAKES_EXACT(VonMises)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T mu() const { return mu_; }
  [[nodiscard]] KOKKOS_FUNCTION T kappa() const { return kappa_; }

  /// Draws one angle from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    for (int rounds = 0;; detail::count_rejection(rounds)) {
      const auto words = detail::next_bits<Bits, 2>(engine);
      const auto tests = detail::next_bits<Bits, 2>(engine);
      const auto t =
          is_flat() ? detail::Pair<Y>{either_sign<Lanes>(words[0]), either_sign<Lanes>(words[1])}
                    : detail::NormalMap<T>{0, sigma_}.template apply<Lanes>(words[0], words[1]);
      const auto takes_first = accepts(t.first, tests[0]);
      if (!detail::agree(engine, takes_first || accepts(t.second, tests[1]))) continue;
      return wrapped(fma(choose(takes_first, t.first, t.second), pi, centre_)).value();
    }
  }

 private:
  using Bits = detail::BitsOf<T>;
  static constexpr double pi = 0x1.921fb54442d18p+1;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_flat() const { return X(kappa_) < pi / 8; }

  /// Uniform on [-1, 1].
  template <class Lanes, class Word>
  KOKKOS_FORCEINLINE_FUNCTION static detail::Real<T, Lanes> either_sign(const Word& w) {
    return detail::unit_two_tails<T, Lanes>(w) * 2;
  }

  /// Moves an angle from [-2 pi, 2 pi] into [-pi, pi]. The subtraction is exact.
  template <class Y>
  KOKKOS_FORCEINLINE_FUNCTION static Y wrapped(Y angle) {
    return choose(abs(angle) > pi, angle - flip_sign(Y(2 * pi), angle.bits()), angle);
  }

  template <class Y>
  [[nodiscard]] KRNG_INLINE_IN_ONE_LANE typename Y::Mask accepts(Y t, typename Y::Bits test) const {
    using Lanes = typename Y::lanes_type;
    const auto is_inside = abs(t) <= 1;
    if (!Lanes::any(is_inside)) return is_inside;
    const auto point = cos_sin_quarter_turns(t * 0.5);
    const Y sine = point.first * point.second * 2;
    const Y hat = is_flat() ? Y(0) : t * t;
    return is_inside &&
           fast_log(detail::unit_tail<T, Lanes>(test)) < fma(sine, sine, -hat) * (X(kappa_) * -2);
  }

  T mu_;
  T kappa_;
  T centre_;  // mu, moved into [-pi, pi]
  T sigma_ = 0;
};
KRNG_DEDUCES_FROM_EXACT(VonMises)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

/// @file
/// Planck's spectrum of black-body radiation.
#ifndef KRNG_DISTRIBUTIONS_PLANCK_HPP
#define KRNG_DISTRIBUTIONS_PLANCK_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/math/detail/fast_exp.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {

/// Planck's law, or the black-body spectrum, whose density is proportional to
/// `x^3 / (exp(x / temperature) - 1)`.
///
/// It is the spectrum of the energy, so it gives the frequency of a packet where all packets carry
/// the same energy. The temperature has the unit of `x`: pass `k T` for a photon's energy, or
/// `k T / h` for its frequency.
///
/// The density is the sum of `x^3 exp(-n x)` for all positive `n`, and the usual method chooses one
/// of these gammas. Here only the first two are kept apart. The others add up to
/// `x^2 exp(-5 x / 2)` times `(x / 2) / sinh(x / 2)`, which is drawn by rejection. So the series is
/// not cut, and needs no loop.
///
/// @requires `T` is `float` or `double`. The temperature is finite, not negative, and small enough
/// that no value can overflow.
/// @cost Four words an attempt, of which 99.8% succeed.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// const Kokkos::View<double*> energies("energies", 1000);
/// krng::fill(energies, krng::Planck<double>(0.5));  // sunlight, in eV
/// ```
template <class T = double>
class Planck {
  static_assert(detail::is_real<T>, "krng::Planck<T>: T must be float or double");

 public:
  using result_type = T;

  /// Uses a temperature of 1.
  KOKKOS_FORCEINLINE_FUNCTION Planck() : Planck(1) {}

  /// Takes the temperature, in the unit of the values.
  KOKKOS_FORCEINLINE_FUNCTION explicit Planck(T temperature) : temperature_(temperature) {
    detail::require(detail::is_non_negative(temperature),
                    "krng::Planck: temperature must be finite and not negative", temperature);
    detail::require(detail::stays_finite<T>(0, temperature, 4 * detail::exponential_reach<T>),
                    "krng::Planck: temperature is so large that a value could overflow",
                    temperature);
  }

  KRNG_TAKES_EXACT(Planck)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION T temperature() const { return temperature_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    for (int rounds = 0;; detail::count_rejection(rounds)) {
      const auto words = detail::next_bits<Bits, 2>(engine);
      const auto more = detail::next_bits<Bits, 2>(engine);
      // The last word chooses the term. Its place in that term's range is one more uniform, which
      // gives the fourth exponential of a gamma, or else the test of the rest.
      const auto is_first = more[1] < Bits{second_starts};
      const auto is_rest = more[1] >= Bits{rest_starts};
      const auto by_term = [&](auto first, auto second, auto rest) {
        return Lanes::choose(
            is_first, Lanes::broadcast(first),
            Lanes::choose(is_rest, Lanes::broadcast(rest), Lanes::broadcast(second)));
      };
      const auto place = more[1] - by_term(Bits{0}, second_starts, rest_starts);
      const Y u = detail::unit_tail<T, Lanes>(place) *
                  Y(by_term(T(total / first_mass), T(total / second_mass), T(total / rest_mass)));
      const Y product = detail::unit_tail<T, Lanes>(words[0]) *
                        detail::unit_tail<T, Lanes>(words[1]) *
                        (detail::unit_tail<T, Lanes>(more[0]) * choose(is_rest, 1, min(u, 1)));
      const Y x = fast_log(max(product, detail::Ieee<T>::smallest_normal)) *
                  Y(by_term(T(-1), T(-0.5), T(-0.4)));
      // The chance of acceptance is above 1 - x^2 / 24.
      const auto is_doubtful = is_rest && fma(x * x, 1.0 / 24, u) >= 1;
      if constexpr (detail::is_wide<Engine>) {
        detail::set_aside(engine, is_doubtful);
      } else if (is_doubtful) {
        const Y excess = expm1_in_range(x * 0.5);
        if (u * excess * (excess + 2) >= x * (excess + 1)) continue;
      }
      return (x * temperature_).value();
    }
  }

 private:
  using Bits = detail::BitsOf<T>;

  // The integrals of the three terms, 3! / 1^4, 3! / 2^4 and 2! / (5/2)^3, in thousandths.
  static constexpr double first_mass = 6000;
  static constexpr double second_mass = 375;
  static constexpr double rest_mass = 128;
  static constexpr double total = first_mass + second_mass + rest_mass;
  static constexpr double word_count = 2.0 * detail::Ieee<T>::sign_mask;
  static constexpr auto second_starts = static_cast<Bits>(first_mass * word_count / total);
  static constexpr auto rest_starts = static_cast<Bits>((total - rest_mass) * word_count / total);

  T temperature_;
};
KRNG_DEDUCES_FROM_EXACT(Planck)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

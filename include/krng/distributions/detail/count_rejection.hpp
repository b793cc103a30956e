// Poisson and binomial values of a mean of 32 or more, by transformed rejection: W. Hoermann, "The
// transformed rejection method for generating Poisson random variables", Insurance: Mathematics
// and Economics 12(1), 1993.
//
// The transformation is the paper's. The height of the hat and the squeeze are chosen to hold for
// binomial laws too, with room to spare; unit_tests/distributions/discrete/hat_test.cpp checks
// them.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_COUNT_REJECTION_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_COUNT_REJECTION_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/poisson_mass.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng::detail {

/// A probability estimated in float as exp(-deviance) / sqrt(2 pi spread). It takes x! to be
/// sqrt(2 pi (x + 1/6)) (x / e)^x, which is within 2.4% for any x and 0.05% from 4 on.
struct RoughMass {
  Exact<float> deviance;
  Exact<float> spread;
  Exact<float> smallest_count;  // whose factorial was estimated

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Exact<float> tolerance() const {
    return smallest_count < 4 ? 0x1p-5F : 0x1p-10F;
  }
};

/// For u in (-1/2, 1/2) and r = 1 / (1/2 - |u|), the candidate is the whole number nearest to
/// whole + shift + (2 a r + b) u. The slope of that map is a r^2 + b, and a candidate is accepted
/// with the chance P(candidate) slope / height.
struct CountHat {
  static constexpr double squeeze_edge = 0.07;  // of 1/2 - |u|
  static constexpr double reach_edge = 0x1p-9;  // beyond it, no word could accept a candidate

  // The mean is kept in two parts, so that a large one does not round the candidates.
  double whole;
  double fraction;
  double shift;
  double a;
  double b;
  double height;
  double squeeze;  // a lower bound on P(candidate) slope inside squeeze_edge

  CountHat() = default;

  /// For the mean `mean + correction` and the variance mean (1 - p), where p <= 1/2.
  KOKKOS_FORCEINLINE_FUNCTION CountHat(Exact<double> mean, Exact<double> correction,
                                       Exact<double> p) {
    using X = Exact<double>;
    using F = Exact<float>;
    whole = X::from_signed(static_cast<std::int64_t>(mean.value())).value();
    fraction = ((mean - whole) + correction).value();
    shift = (fma(p, 0.14, -0.07) + fraction).value();
    const F sigma = sqrt_in_range(F(fma(-p, mean, mean)));
    const F inverse = 1 / sigma;
    a = X(fma(sigma, 0.0628F, -0.0359F)).value();
    b = X(fma(sigma, 2.53F, 0.931F)).value();
    height = X(polynomial(inverse, 1.126F, 0.46F, 0.72F)).value();
    squeeze = X(fma(inverse, -1.5F, 1.04F)).value();
  }

  /// Each attempt takes two 64-bit words. With their top bits flipped, an engine stuck at all
  /// zeros or all ones is in the middle of both intervals, and is accepted.
  template <class Law, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Exact<double> draw(const Law& law, Engine& engine) const {
    using X = Exact<double>;
    constexpr std::uint64_t top = Ieee<double>::sign_mask;
    constexpr double rounder = 0x1.8p52;
    for (int rounds = 0;; count_rejection(rounds)) {
      const auto words = next_bits<std::uint64_t, 2>(engine);
      const X u = unit_open<double>(words[0] ^ top) - 0.5;
      const X level = unit_tail<double>(words[1] ^ top) * height;
      const X edge = 0.5 - abs(u);
      if (edge < reach_edge) continue;
      const X r = 1 / edge;
      const X ar = r * a;
      const X step = (fma(fma(ar, 2, b), u, shift) + rounder) - rounder;
      const X x = step + whole;
      if (edge >= squeeze_edge && level <= squeeze) return x;
      if (law.contains(x) && is_below(law, x, step - fraction, level, fma(ar, r, b))) return x;
    }
  }

 private:
  /// Whether level <= P(x) slope. The estimate settles all but one or two attempts in a thousand,
  /// so that the lanes of a warp seldom wait for the exact probability. It changes no value.
  template <class Law>
  KOKKOS_FORCEINLINE_FUNCTION static bool is_below(const Law& law, Exact<double> x,
                                                   Exact<double> deviation, Exact<double> level,
                                                   Exact<double> slope) {
    using F = Exact<float>;
    const RoughMass rough = law.rough_mass(x, F(deviation));
    const F left = F(level) * sqrt_in_range(rough.spread * circle_in_radians);
    const F right = F(slope) * exp(-rough.deviance);
    if (abs(left - right) > left * rough.tolerance()) return left < right;
    return level <= law.mass(x, deviation) * slope;
  }
};

}  // namespace krng::detail

#endif

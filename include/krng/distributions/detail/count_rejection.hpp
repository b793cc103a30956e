// Poisson and binomial values of a mean of 32 or more, by transformed rejection: W. Hoermann, "The
// transformed rejection method for generating Poisson random variables", Insurance: Mathematics and
// Economics 12(1), 1993.
//
// The transformation is the paper's. The envelope bounds the probabilities from above, and the
// squeeze is a cheap lower bound that accepts most candidates at once. Their heights are chosen to
// hold for binomial laws too, with room to spare, and
// unit_tests/distributions/discrete/hat_test.cpp checks them.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_COUNT_REJECTION_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_COUNT_REJECTION_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/math/detail/poisson_mass.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng::detail {

/// A probability estimated in float as exp(-deviance) / sqrt(2 pi spread). It takes x! to be
/// sqrt(2 pi (x + 1/6)) (x / e)^x, which is within 2.4% for any x and 0.05% from 4 on.
template <class F>
struct RoughMass {
  F deviance;
  F spread;
  F smallest_count;  // the smallest x whose factorial was estimated

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION F tolerance() const {
    return choose(smallest_count < 4, F(0x1p-5F), F(0x1p-10F));
  }
};

/// The envelope ("hat") of a Poisson or binomial law, and the rejection loop that uses it.
///
/// For a uniform u in (-1/2, 1/2) and r = 1 / (1/2 - |u|), the candidate is the whole number
/// nearest to whole + shift + (2 a r + b) u. The slope of that map is a r^2 + b, and a candidate is
/// accepted with probability P(candidate) slope / height.
template <class ParameterLanes>
struct CountHat {
  using P = Real<double, ParameterLanes>;
  using Number = InEach<double, ParameterLanes>;

  /// The squeeze holds where 1/2 - |u| is at least squeeze_edge. Where it is below reach_edge, no
  /// word could accept the candidate.
  static constexpr double squeeze_edge = 0.07;
  static constexpr double reach_edge = 0x1p-9;

  // The mean is kept in two parts, so that a large one does not round the candidates.
  Number whole;
  Number fraction;
  Number shift;
  Number a;
  Number b;
  Number height;
  Number squeeze;  // a lower bound on P(candidate) slope inside squeeze_edge

  CountHat() = default;

  /// For the mean `mean + correction` and the variance mean (1 - p), where p <= 1/2.
  KOKKOS_FORCEINLINE_FUNCTION CountHat(P mean, P correction, P p) {
    using F = Real<float, ParameterLanes>;
    whole = P::from_signed(ParameterLanes::to_signed(mean.value())).value();
    fraction = ((mean - whole) + correction).value();
    shift = (fma(p, 0.14, -0.07) + fraction).value();
    const F sigma = sqrt_in_range(F(fma(-p, mean, mean)));
    const F inverse = 1 / sigma;
    a = P(fma(sigma, 0.0628F, -0.0359F)).value();
    b = P(fma(sigma, 2.53F, 0.931F)).value();
    height = P(polynomial(inverse, 1.126F, 0.46F, 0.72F)).value();
    squeeze = P(fma(inverse, -1.5F, 1.04F)).value();
  }

  /// Each attempt takes two 64-bit words. Their top bits are flipped, so that an engine stuck at
  /// all zeros or all ones lands in the middle of both intervals, where the attempt is accepted.
  template <class Law, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION RealIn<double, Engine> draw(const Law& law, Engine& engine) const {
    using Lanes = LanesOf<Engine>;
    using X = Real<double, Lanes>;
    constexpr std::uint64_t top = Ieee<double>::sign_mask;
    constexpr double rounder = 0x1.8p52;
    for (int rounds = 0;; count_rejection(rounds)) {
      const auto words = next_bits<std::uint64_t, 2>(engine);
      const X u = unit_open<double, Lanes>(words[0] ^ top) - 0.5;
      const X level = unit_tail<double, Lanes>(words[1] ^ top) * height;
      const X edge = 0.5 - abs(u);
      const X r = 1 / edge;
      const X ar = r * a;
      const X step = (fma(fma(ar, 2, b), u, shift) + rounder) - rounder;
      const X x = step + whole;
      const auto is_squeezed = edge >= squeeze_edge && level <= squeeze;
      if (Lanes::all(is_squeezed)) return x;
      const auto is_open = !is_squeezed && edge >= reach_edge && law.contains(x);
      const auto passes =
          is_open && is_below(law, x, step - fraction, level, fma(ar, r, b), is_open, engine);
      if (agree(engine, is_squeezed || passes)) return x;
    }
  }

 private:
  /// Whether level <= P(x) slope, in the lanes that are still undecided (`is_open`).
  ///
  /// An estimate in float settles all but one or two attempts in a thousand, so the lanes of a warp
  /// or a vector seldom need the exact probability. The estimate is used only where it is clear of
  /// its error, so it changes no value.
  template <class Law, class X, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION static typename X::Mask is_below(const Law& law, X x, X deviation,
                                                               X level, X slope,
                                                               [[maybe_unused]]
                                                               typename X::Mask is_open,
                                                               [[maybe_unused]] Engine& engine) {
    using Lanes = typename X::lanes_type;
    using F = Real<float, Lanes>;
    const RoughMass<F> rough = law.rough_mass(x, F(deviation));
    const F left = F(level) * sqrt_in_range(rough.spread * circle_in_radians);
    const F right = F(slope) * fast_exp(-rough.deviance);
    const auto is_clear = abs(left - right) > left * rough.tolerance();
    if constexpr (is_wide<Engine>) {
      set_aside(engine, is_open && !Lanes::template convert_mask<double>(is_clear));
    } else if (!is_clear) {
      return level <= law.mass(x, deviation) * slope;
    }
    return Lanes::template convert_mask<double>(left < right);
  }
};

}  // namespace krng::detail

#endif

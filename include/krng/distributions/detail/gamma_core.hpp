// The rejection step that the gamma distribution and its relatives share.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_GAMMA_CORE_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_GAMMA_CORE_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/detail/maps.hpp>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng::detail {

/// Whether the shape is from 0 to 1e29. That limit keeps GammaCore's square root within the range
/// that sqrt_in_range handles.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool is_gamma_shape(T shape) {
  const auto bits = untrusted_bits(shape);
  return bits <= bit_cast<BitsOf<T>>(static_cast<T>(1e29)) || bits == Ieee<T>::sign_mask;
}

/// Gamma values of scale 1 and the given shape, or of shape + 1 if the shape is below 1: G.
/// Marsaglia and W. Tsang, "A simple method for generating gamma variables", ACM TOMS 26(3), 2000.
///
/// With d = shape - 1/3, a normal x and t = x / sqrt(9 d), the value d (1 + t)^3 is accepted with
/// probability exp(3 d (log(1 + t) - t + t^2/2 - t^3/3)), which is 95% or more on average.
template <class T, class ParameterLanes = OneLane>
class GammaCore {
  using P = Real<T, ParameterLanes>;
  using Word = BitsOf<T>;

 public:
  GammaCore() = default;

  KOKKOS_FORCEINLINE_FUNCTION explicit GammaCore(P shape)
      : d_((shape + choose(shape < 1, P(2.0 / 3), P(-1.0 / 3))).value()),
        c_((1 / sqrt_in_range(P(d_) * 9)).value()) {}

  template <class Engine>
  KRNG_INLINE_IN_ONE_LANE RealIn<T, Engine> operator()(Engine& engine) const {
    using X = RealIn<T, Engine>;
    const X d = d_;
    const X t = accepted_normal(engine) * c_;
    const X y = 1 + t;
    // Near the mode the cube is expanded in t, because rounding 1 + t would leave gaps between the
    // values of a large shape.
    const X near_mode = fma(d * t, fma(t, t + 3, 3), d);
    const X near_zero = (d * y) * (y * y);
    return select(t < -0.25, near_zero, near_mode);
  }

  /// An upper bound on the values, which follows from the largest normal value.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION P reach() const {
    const P y = fma(P(c_), T{normal_reach<T>}, 1);
    return y * y * y * d_;
  }

 private:
  /// One round of attempts: a normal pair, and a word to test each of its values.
  template <class X>
  struct Round {
    Pair<X> x;
    Pair<typename X::Bits> tests;
  };

  /// Draws normal values until one is accepted. Both values of a pair are tried, so that a warp
  /// seldom needs a second block. The first cheap test stands before the loop, so that nearly every
  /// value avoids the cost of setting the loop up.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION RealIn<T, Engine> accepted_normal(Engine& engine) const {
    auto round = start_round(engine);
    if (agree(engine, is_settled(round))) return round.x.first;
    KOKKOS_IF_ON_HOST((return settle_out_of_line(engine, round);))
    KOKKOS_IF_ON_DEVICE((return settle(engine, round);))
  }

  /// With settle() inline, a CPU would save Philox's round keys on the stack in every call.
  template <class Engine, class X>
  [[gnu::noinline]] X settle_out_of_line(Engine& engine, Round<X> round) const {
    return settle(engine, round);
  }

  /// Goes on from a round whose first cheap test has failed.
  template <class Engine, class X>
  KOKKOS_FORCEINLINE_FUNCTION X settle(Engine& engine, Round<X> round) const {
    // At a shape of 2.5, two warps in five have a thread that gets here. These cheap tests spare
    // most of them the full test.
    KOKKOS_IF_ON_DEVICE((if constexpr (Ieee<T>::is_float) {
      const bool first_fails = squeezes_out(round.x.first, unit_tail<T>(round.tests.first));
      const bool second_passes = squeezes(round.x.second, unit_tail<T>(round.tests.second));
      if (first_fails && second_passes) return round.x.second;
    }))
    for (int rounds = 0;; count_rejection(rounds)) {
      if constexpr (!Ieee<T>::is_float) {
        const auto more = next_bits<Word, 2>(engine);
        round.tests = {(round.tests.first << 56) | (more[0] >> 8), more[1]};
      }
      const auto takes_first = accepts(round.x.first, round.tests.first);
      if (agree(engine, takes_first || accepts(round.x.second, round.tests.second))) {
        return choose(takes_first, round.x.first, round.x.second);
      }
      round = start_round(engine);
      if (!Ieee<T>::is_float && agree(engine, is_settled(round))) return round.x.first;
    }
  }

  /// Takes one block. In float, that is the normal pair and both test words.
  ///
  /// In double, the pair needs the whole block, but its angle can spare the lowest byte. That byte
  /// becomes the highest byte of the first test, and is nearly always enough to accept the first
  /// value. Only if it is not does settle() draw two more words for the tests.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION static Round<RealIn<T, Engine>> start_round(Engine& engine) {
    using Lanes = LanesOf<Engine>;
    const NormalMap<T> normal{0, 1};
    const auto words = next_bits<Word, 16 / sizeof(T)>(engine);
    if constexpr (Ieee<T>::is_float) {
      return {normal.template apply<Lanes>(words[0], words[1]), {words[2], words[3]}};
    } else {
      const auto byte = words[1] & 0xFF;
      return {normal.template apply<Lanes>(words[0], words[1] & ~Word{0xFF}), {byte, byte}};
    }
  }

  /// Whether the bits drawn so far are enough to accept the round's first value.
  template <class X>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION typename X::Mask is_settled(
      const Round<X>& round) const {
    const auto& test = round.tests.first;
    if constexpr (Ieee<T>::is_float) {
      return squeezes(round.x.first, unit_tail<T, typename X::lanes_type>(test));
    } else {
      // This is (test + 1) / 256, with no conversion from an integer.
      const X above_one = X::from_bits((test << 44) + power_of_two_bits<T, 0>);
      return squeezes(round.x.first, above_one - (1 - 0x1p-8));
    }
  }

  /// A cheap test (a "squeeze") that is true only if the full test passes.
  ///
  /// Let exp(-e) be the probability of acceptance. Then e is (x t)^2 / 3 times the integral of s^3
  /// / (1 + t s) for s from 0 to 1. Replacing 1 / (1 + t s) by its chord shows that e is at most (x
  /// t)^2 (1 + t/5) / (12 (1 + t)). The bound is so close that few acceptable values fail this
  /// test. Every t in (-5, -1] fails it, as it must, and t is never below -3.9.
  template <class X>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION typename X::Mask squeezes(X x, X u) const {
    const X t = x * c_;
    const X xt = x * t;
    return fma(u, -12, 12) * (1 + t) > (xt * xt) * fma(t, 0.2, 1);
  }

  /// A cheap test that is true only if the full test fails.
  ///
  /// By Jensen's inequality, the e of squeezes() is at least b = (x t)^2 / (12 (1 + 4 t/5)), and
  /// exp(-b) is below 1 / (1 + b). The margin of 0.1% is far wider than the rounding of either
  /// test.
  template <class X>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION typename X::Mask squeezes_out(X x, X u) const {
    const X t = x * c_;
    const X xt = x * t;
    const X divisor = fma(t, 9.6, 12);
    return u * (xt * xt + divisor) > divisor * 1.001;
  }

  template <class X>
  [[nodiscard]] KRNG_INLINE_IN_ONE_LANE typename X::Mask accepts(X x, typename X::Bits test) const {
    const X u = unit_tail<T, typename X::lanes_type>(test);
    return squeezes(x, u) || passes_full_test(x * c_, u);
  }

  /// The exact test. It computes log(1 + t) - t as one function, so that its error does not grow
  /// with the shape.
  template <class X>
  [[nodiscard]] KRNG_SAMPLER_FUNCTION typename X::Mask passes_full_test(X t, X u) const {
    return t > -1 &&
           fast_log(u) < (P(d_) * 3) * fma(t * t, fma(t, -1.0 / 3, 0.5), log1p_minus_x(t));
  }

  InEach<T, ParameterLanes> d_;
  InEach<T, ParameterLanes> c_;
};

}  // namespace krng::detail

#endif

// The rejection step that the gamma distribution and its relatives share.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_GAMMA_CORE_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_GAMMA_CORE_HPP

#include <Kokkos_Macros.hpp>
#include <krng/distributions/detail/maps.hpp>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/log1p.hpp>

namespace krng::detail {

/// From 0 to 1e29, which keeps the core's square root within the range of sqrt_in_range.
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
template <class T>
class GammaCore {
  using X = Exact<T>;
  using Bits = BitsOf<T>;

 public:
  GammaCore() = default;

  KOKKOS_FORCEINLINE_FUNCTION explicit GammaCore(T shape)
      : d_((X(shape) + (X(shape) < 1 ? 2.0 / 3 : -1.0 / 3)).value()),
        c_((1 / sqrt_in_range(X(d_) * 9)).value()) {}

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION X operator()(Engine& engine) const {
    const X t = accepted_t(engine);
    const X y = 1 + t;
    // The rounding of 1 + t would leave gaps between the values of a large shape.
    const X near_mode = fma(d() * t, fma(t, t + 3, 3), d());
    const X near_zero = (d() * y) * (y * y);
    return select(t < -0.25, near_zero, near_mode);
  }

 private:
  /// A normal pair and a uniform to test each value.
  struct Round {
    Pair<X> x;
    Pair<Bits> tests;
  };

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X d() const { return d_; }

  /// Both values of a pair are tried, so that a warp seldom needs a second block. The first squeeze
  /// stands before the loop, which spares nearly every value the loop's set-up.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION X accepted_t(Engine& engine) const {
    Round round = start_round(engine);
    if (is_settled(round)) return round.x.first * c_;
    for (int rounds = 0;; count_rejection(rounds)) {
      if constexpr (!Ieee<T>::is_float) {
        const auto more = next_bits<Bits, 2>(engine);
        round.tests = {(round.tests.first << 56) | (more[0] >> 8), more[1]};
      }
      if (accepts(round.x.first, unit_tail<T>(round.tests.first))) return round.x.first * c_;
      if (accepts(round.x.second, unit_tail<T>(round.tests.second))) return round.x.second * c_;
      round = start_round(engine);
      if (!Ieee<T>::is_float && is_settled(round)) return round.x.first * c_;
    }
  }

  /// In double the angle can spare its lowest byte. As the first test's highest byte, that nearly
  /// always settles the matter without another block.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION static Round start_round(Engine& engine) {
    const NormalMap<T> normal{0, 1};
    const auto words = next_bits<Bits, 16 / sizeof(T)>(engine);
    if constexpr (Ieee<T>::is_float) {
      return {normal.template apply<OneLane>(words[0], words[1]), {words[2], words[3]}};
    } else {
      return {normal.template apply<OneLane>(words[0], words[1] & ~Bits{0xFF}),
              {words[1] & 0xFF, 0}};
    }
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_settled(const Round& round) const {
    const Bits test = round.tests.first;
    return squeezes(round.x.first,
                    Ieee<T>::is_float ? unit_tail<T>(test) : X::from_signed(test + 1) * 0x1p-8);
  }

  /// Minus the exponent above is (x t)^2 / 3 times the integral of s^3 / (1 + t s) over [0, 1]. The
  /// chord of 1 / (1 + t s) bounds it by (x t)^2 (1 + t/5) / (12 (1 + t)), so closely that little
  /// more than the rejected values fail. So does every t in (-5, -1], and t is never below -3.9.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool squeezes(X x, X u) const {
    const X t = x * c_;
    const X xt = x * t;
    return fma(u, -12, 12) * (1 + t) > (xt * xt) * fma(t, 0.2, 1);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool accepts(X x, X u) const {
    return squeezes(x, u) || passes_full_test(x * c_, u);
  }

  /// With log(1 + t) - t taken as one function, the error does not grow with the shape.
  [[nodiscard]] KOKKOS_FUNCTION bool passes_full_test(X t, X u) const {
    if (t <= -1) return false;
    return log(u) < (d() * 3) * fma(t * t, fma(t, -1.0 / 3, 0.5), log1p_minus_x(t));
  }

  T d_;
  T c_;
};

}  // namespace krng::detail

#endif

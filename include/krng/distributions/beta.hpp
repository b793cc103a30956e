/// @file
/// The beta distribution.
#ifndef KRNG_DISTRIBUTIONS_BETA_HPP
#define KRNG_DISTRIBUTIONS_BETA_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/gamma_core.hpp>
#include <krng/distributions/detail/gamma_shares.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng {
namespace detail {

/// Gives the first share of a GammaShares of two shapes, bit for bit, with one exponential and one
/// division where that takes two of each.
template <class T, class ParameterLanes = OneLane>
class BetaSampler {
  using P = Real<T, ParameterLanes>;

 public:
  BetaSampler() = default;
  KOKKOS_FORCEINLINE_FUNCTION BetaSampler(P a, P b) : cores_{Core(a), Core(b)} {
    const P unit = min(max(a, b), 1);
    inverse_unit_ = (1 / unit).value();
    powers_[0] = share_power(a, unit).value();
    powers_[1] = share_power(b, unit).value();
  }

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<T, Engine> operator()(Engine& engine) const {
    using X = RealIn<T, Engine>;
    X first = cores_[0](engine);
    X second = cores_[1](engine);
    // If the lanes have different shapes, they all take these words when any needs them. A lane
    // that needs none has both values multiplied by share_scale, which cancels.
    if (has_factor(0) || has_factor(1)) {
      // Dividing out the larger factor leaves an exponential only for the other value.
      const X first_log = log_factor(0, engine);
      const X excess = first_log - log_factor(1, engine);
      const auto is_first_less = excess < 0;
      const X less = scaled_exp(select(is_first_less, first, second) * T{share_scale},
                                -abs(excess) * inverse_unit_);
      const X more = select(is_first_less, second, first) * T{share_scale};
      first = select(is_first_less, less, more);
      second = select(is_first_less, more, less);
    }
    const X sum = first + second;
    const auto is_major = first + first > sum;  // exactly when its rounded share is above 1/2
    const X minor = flush(select(is_major, second, first) / sum);
    return select(is_major, 1 - minor, minor).value();
  }

 private:
  using Core = GammaCore<T, ParameterLanes>;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool has_factor(int k) const {
    return ParameterLanes::any(P(powers_[k]) > 0);
  }

  /// Takes a word, and returns the logarithm of value k's factor, times GammaShares' `unit`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION RealIn<T, Engine> log_factor(int k, Engine& engine) const {
    const auto word = next_word<BitsOf<T>>(engine);
    if (!has_factor(k)) return 0;
    return log_uniform<T, LanesOf<Engine>>(word) * powers_[k];
  }

  Core cores_[2];
  InEach<T, ParameterLanes> powers_[2];
  InEach<T, ParameterLanes> inverse_unit_;
};

template <class T>
struct BetaParameters {
  KOKKOS_FORCEINLINE_FUNCTION static Kokkos::Array<T, 2> reals(T a = 1, T b = 1) {
    return {{a, b}};
  }
  template <class Engine, class Y>
  KOKKOS_FORCEINLINE_FUNCTION static auto sampler(Engine& /*engine*/, Y a, Y b) {
    return BetaSampler<T, typename Y::lanes_type>(a, b);
  }
  KOKKOS_FORCEINLINE_FUNCTION static void check(T a = 1, T b = 1) {
    require(is_gamma_shape(a), "krng::Beta: a must be from 0 to 1e29", a);
    require(is_gamma_shape(b), "krng::Beta: b must be from 0 to 1e29", b);
    const Real<T> largest = max(Real<T>(a), b);
    require(largest >= Ieee<T>::smallest_normal,
            "krng::Beta: a and b must not both be 0 or subnormal", largest.value());
  }
};

}  // namespace detail

/// The beta distribution on [0, 1], whose density is proportional to `x^(a - 1) (1 - x)^(b - 1)`.
///
/// Tiny shapes put nearly every value at 0 or 1. `a = 0` always gives 0, and `b = 0` always
/// gives 1.
///
/// @requires `T` is `float` or `double`. `a` and `b` are from 0 to 1e29, and are not both 0 or
/// subnormal.
/// @cost It draws two gamma values by rejection and returns the first one's share of their sum, as
/// a Dirichlet of two shares does. If a shape is below 1, it takes two more words.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const double fraction = krng::Beta<double>(2.0, 5.0)(gen);
/// assert(fraction >= 0 && fraction <= 1);
/// ```
template <class T = double>
class Beta {
  static_assert(detail::is_real<T>, "krng::Beta<T>: T must be float or double");

 public:
  using result_type = T;
  using impl_parameters = detail::BetaParameters<T>;

  /// Uses `a = b = 1`, which is the uniform distribution.
  KOKKOS_FORCEINLINE_FUNCTION Beta() : Beta(1, 1) {}

  /// Takes the two shapes.
  KOKKOS_FORCEINLINE_FUNCTION Beta(T a, T b) : a_(a), b_(b) {
    impl_parameters::check(a, b);
    sampler_ = {a, b};
  }

  KRNG_TAKES_EXACT(Beta)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T a() const { return a_; }
  [[nodiscard]] KOKKOS_FUNCTION T b() const { return b_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION T operator()(Engine&& engine) const {
    return sampler_(engine);
  }

  [[nodiscard]] KOKKOS_FUNCTION const auto& impl_sampler() const { return sampler_; }

 private:
  detail::BetaSampler<T> sampler_;
  T a_;
  T b_;
};
KRNG_DEDUCES_FROM_EXACT(Beta)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

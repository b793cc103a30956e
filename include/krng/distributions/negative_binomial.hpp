/// @file
/// The negative binomial distribution.
#ifndef KRNG_DISTRIBUTIONS_NEGATIVE_BINOMIAL_HPP
#define KRNG_DISTRIBUTIONS_NEGATIVE_BINOMIAL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/bounds.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/poisson.hpp>
#include <krng/math/detail/plain.hpp>
#include <type_traits>

namespace krng {
namespace detail {

struct NegativeBinomialSampler {
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<std::uint64_t, Engine> operator()(Engine& engine) const {
    return PoissonSampler<LanesOf<Engine>>(engine, mean(engine))(engine);
  }

  GammaSampler<double> mean;
};

}  // namespace detail

/// The negative binomial distribution: the number of failures before the `k`-th success, where each
/// trial succeeds with probability `p`. Unlike in `<random>`, `k` need not be a whole number.
///
/// A value is a Poisson value whose mean is a gamma value of shape `k` and scale `(1 - p) / p`. So
/// the bound that `fill` uses for the values is that of Poisson, at the largest such gamma value.
///
/// @requires `Int` is an integer type of 16 to 64 bits. `k` is from 0 to 1e29, and `p` is above 0
/// and at most 1. Unless `k` is 0, `(k + 10 sqrt(k) + 80) (1 - p) / p`, which bounds the gamma
/// value, must be a mean that `Poisson<Int>` allows.
/// @cost One `double` gamma value, and then one Poisson value.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const int failures = krng::NegativeBinomial<int>(3, 0.4)(gen);
/// assert(failures >= 0);
/// ```
template <class Int = int>
class NegativeBinomial {
  static_assert(detail::is_count_type<Int>,
                "krng::NegativeBinomial<Int>: Int must be an integer type of 16 to 64 bits");
  using X = detail::Real<double>;

 public:
  using result_type = Int;

  /// Uses `k = 1` and `p = 0.5`.
  KOKKOS_FORCEINLINE_FUNCTION NegativeBinomial() : NegativeBinomial(1) {}

  /// Takes the number of successes, and uses `p = 0.5`.
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  KOKKOS_FORCEINLINE_FUNCTION explicit NegativeBinomial(Number k) : NegativeBinomial(k, 0.5) {}

  /// Takes the number of successes and the probability that a trial succeeds. It is a template so
  /// that, in braces, `k` can be an integer variable as well as a real one.
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  KOKKOS_FORCEINLINE_FUNCTION NegativeBinomial(Number k, double p)
      : sampler_{mixing_law(static_cast<double>(k), p).impl_sampler()}, p_(p) {}

  KRNG_TAKES_EXACT(NegativeBinomial)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION double k() const { return sampler_.mean.shape(); }
  [[nodiscard]] KOKKOS_FUNCTION double p() const { return p_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION Int operator()(Engine&& engine) const {
    return static_cast<Int>(sampler_(engine));
  }

  [[nodiscard]] KOKKOS_FUNCTION const auto& impl_sampler() const { return sampler_; }
  [[nodiscard]] KOKKOS_FUNCTION detail::Bounds<Int> impl_bounds() const {
    const X mean = sampler_.mean.reach();
    return detail::counts_up_to<Int>(detail::count_reach(mean, mean));
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static Gamma<double> mixing_law(double k, double p) {
    detail::require(detail::is_gamma_shape(k), "krng::NegativeBinomial: k must be from 0 to 1e29",
                    k);
    detail::require(detail::is_positive(p) && X(p) <= 1,
                    "krng::NegativeBinomial: p must be above 0 and at most 1", p);
    if (X(k) == 0) return {0, 0};
    const X failure = 1 - X(p);
    // A gamma value d (1 + x / sqrt(9 d))^3 stays below this, since the normal x is below 9.5.
    const X reach = fma(sqrt(X(k)), 10, X(k) + 80);
    detail::require(reach * failure <= X(p) * detail::largest_mean<Int>,
                    "krng::NegativeBinomial: p is so small, for this k, that a value could "
                    "overflow Int or exceed 9e15",
                    p);
    return {k, (failure / p).value()};
  }

  detail::NegativeBinomialSampler sampler_;
  double p_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

#ifndef KRNG_DISTRIBUTIONS_BINOMIAL_HPP
#define KRNG_DISTRIBUTIONS_BINOMIAL_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/count_inversion.hpp>
#include <krng/distributions/detail/count_rejection.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/math/detail/log1p.hpp>

namespace krng {
namespace detail {

/// The binomial probabilities, in the forms that inversion and rejection ask for. P(x) is the
/// Poisson probability of x successes times that of n - x failures, over that of n trials.
struct BinomialLaw {
  using X = Exact<double>;
  using F = Exact<float>;

  double n;
  double mean;
  double odds = 0;  // p / (1 - p), for growth alone
  // Reciprocals for rough_mass alone.
  float per_success = 0;
  float per_failure = 0;
  float per_trial = 0;

  KOKKOS_FORCEINLINE_FUNCTION void prepare_rough_mass() {
    per_success = (1 / F(mean)).value();
    per_failure = (1 / F(X(n) - mean)).value();
    per_trial = (1 / (F(n) + 1.0 / 6)).value();
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X growth(X k) const { return (n - k) * odds; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool contains(X x) const { return x >= 0 && x <= n; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION RoughMass rough_mass(X x, F deviation) const {
    const F successes(x);
    const F failures(n - x);
    return {deviance<float>(successes, deviation, per_success) +
                deviance<float>(failures, -deviation, per_failure),
            (successes + 1.0 / 6) * ((failures + 1.0 / 6) * per_trial), min(successes, failures)};
  }

  /// For n >= 20.
  [[nodiscard]] KOKKOS_FUNCTION X mass(X x, X deviation) const {
    return poisson_mass(x, deviation, mean) * poisson_mass(n - x, -deviation, X(n) - mean) *
           sqrt(X(n) * circle_in_radians) * exp(stirling_error(n));
  }
};

}  // namespace detail

/// The number of successes in n trials of probability p each, for n up to 9e15.
///
/// The rarer of the two outcomes is counted, by inversion if its mean is below 32 and by
/// transformed rejection otherwise. For many values of one law, tabulate(Binomial{n, p}) is faster.
template <class Int = int>
class Binomial {
  static_assert(detail::is_count_type<Int>,
                "krng::Binomial<Int>: Int must be an integer type of 16 to 64 bits");
  using X = detail::Exact<double>;

 public:
  using result_type = Int;

  KOKKOS_FORCEINLINE_FUNCTION Binomial() : Binomial(1) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit Binomial(Int n) : Binomial(n, 0.5) {}

  KOKKOS_FORCEINLINE_FUNCTION Binomial(Int n, double p) : p_(p) {
    detail::require(detail::is_number_of_trials(n), "krng::Binomial: n must be from 0 to 9e15", n);
    detail::require(detail::is_from_zero_to(p, 1), "krng::Binomial: p must be from 0 to 1", p);
    const X trials = static_cast<std::int64_t>(n);
    const X rarer = counts_failures() ? 1 - X(p) : X(p);
    const X mean = trials * rarer;
    law_ = {trials.value(), mean.value()};
    if (is_small()) {
      law_.odds = (rarer / (1 - rarer)).value();
      mass_of_zero_ = exp(trials * log1p(-rarer)).value();
    } else {
      law_.prepare_rough_mass();
      hat_ = detail::CountHat(mean, fma(trials, rarer, -mean), rarer);
    }
  }

  template <class Engine>
  KOKKOS_FUNCTION Int operator()(Engine&& engine) const {
    const X x = is_small()
                    ? invert_count(law_, X(mass_of_zero_), detail::next_word<std::uint64_t>(engine))
                    : hat_.draw(law_, engine);
    const X successes = counts_failures() ? law_.n - x : x;
    return static_cast<Int>(static_cast<std::int64_t>(successes.value()));
  }

  [[nodiscard]] KOKKOS_FUNCTION Int n() const { return static_cast<Int>(law_.n); }
  [[nodiscard]] KOKKOS_FUNCTION double p() const { return p_; }

 private:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool counts_failures() const { return X(p_) > 0.5; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_small() const {
    return X(law_.mean) < detail::inversion_limit;
  }

  double p_;
  detail::BinomialLaw law_{};
  double mass_of_zero_ = 0;
  detail::CountHat hat_{};
};

}  // namespace krng

#endif

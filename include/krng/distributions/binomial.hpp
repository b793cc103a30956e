/// @file
/// The binomial distribution.
#ifndef KRNG_DISTRIBUTIONS_BINOMIAL_HPP
#define KRNG_DISTRIBUTIONS_BINOMIAL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/bounds.hpp>
#include <krng/distributions/detail/count_inversion.hpp>
#include <krng/distributions/detail/count_rejection.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/distributions/detail/integer_parameter.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <type_traits>

namespace krng {
namespace detail {

/// The binomial probabilities, in the forms that count_inversion.hpp and count_rejection.hpp need.
/// They are built from Poisson probabilities: P(x) is that of x successes, times that of n - x
/// failures, divided by that of n trials.
template <class ParameterLanes>
struct BinomialLaw {
  using P = Real<double, ParameterLanes>;

  InEach<double, ParameterLanes> n;
  InEach<double, ParameterLanes> mean;
  InEach<double, ParameterLanes> odds{};  // p / (1 - p), used only by growth()
  // Reciprocals that only rough_mass() uses.
  InEach<float, ParameterLanes> per_success{};
  InEach<float, ParameterLanes> per_failure{};
  InEach<float, ParameterLanes> per_trial{};

  KOKKOS_FORCEINLINE_FUNCTION void prepare_rough_mass() {
    using F = Real<float, ParameterLanes>;
    per_success = (1 / F(P(mean))).value();
    per_failure = (1 / F(P(n) - mean)).value();
    per_trial = (1 / (F(P(n)) + 1.0 / 6)).value();
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION P growth(Real<double> k) const {
    return (P(n) - k) * odds;
  }

  template <class X>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION typename X::Mask contains(X x) const {
    return x >= 0 && x <= n;
  }

  template <class X, class F>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION RoughMass<F> rough_mass(X x, F deviation) const {
    const F successes(x);
    const F failures(n - x);
    return {deviance<F>(successes, deviation, per_success) +
                deviance<F>(failures, -deviation, per_failure),
            (successes + 1.0 / 6) * ((failures + 1.0 / 6) * per_trial), min(successes, failures)};
  }

  /// P(x), where `deviation` is x - mean. It needs n >= 20.
  [[nodiscard]] KRNG_SAMPLER_FUNCTION P mass(P x, P deviation) const {
    return poisson_mass(x, deviation, mean) * poisson_mass(n - x, -deviation, P(n) - mean) *
           sqrt(P(n) * circle_in_radians) * fast_exp(stirling_error(n));
  }
};

template <class ParameterLanes = OneLane>
class BinomialSampler {
  using P = Real<double, ParameterLanes>;

 public:
  BinomialSampler() = default;

  template <class Engine>
  KRNG_INLINE_IN_ONE_LANE BinomialSampler(Engine&& engine, P trials, P p) : p_(p.value()) {
    const P rarer = choose(p > 0.5, 1 - p, p);
    const P mean = trials * rarer;
    law_.n = trials.value();
    law_.mean = mean.value();
    if (is_small(engine)) {
      law_.odds = (rarer / (1 - rarer)).value();
      mass_of_zero_ = exp_in_range(trials * log1p_in_range(-rarer)).value();
    } else {
      law_.prepare_rough_mass();
      hat_ = {mean, fma(trials, rarer, -mean), rarer};
    }
  }

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<std::uint64_t, Engine> operator()(Engine& engine) const {
    return count_word(successes(engine));
  }

  template <class Engine>
  KRNG_INLINE_IN_ONE_LANE RealIn<double, Engine> successes(Engine& engine) const {
    using X = RealIn<double, Engine>;
    const X x =
        is_small(engine) ? invert_count(law_, P(mass_of_zero_), engine) : hat_.draw(law_, engine);
    return choose(X(p_) > 0.5, law_.n - x, x);
  }

  [[nodiscard]] KOKKOS_FUNCTION double n() const { return law_.n; }
  [[nodiscard]] KOKKOS_FUNCTION double p() const { return p_; }

 private:
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION bool is_small(Engine& engine) const {
    return agree(engine, P(law_.mean) < inversion_limit);
  }

  InEach<double, ParameterLanes> p_;
  BinomialLaw<ParameterLanes> law_{};
  InEach<double, ParameterLanes> mass_of_zero_{};
  CountHat<ParameterLanes> hat_{};
};

template <class Int>
struct BinomialParameters {
  KOKKOS_FORCEINLINE_FUNCTION static Kokkos::Array<double, 2> reals(Int n = 1, double p = 0.5) {
    return {{static_cast<double>(n), p}};
  }
  template <class Engine, class X>
  KOKKOS_FORCEINLINE_FUNCTION static auto sampler(Engine& engine, X n, X p) {
    return BinomialSampler<typename X::lanes_type>(engine, n, p);
  }
  static double rough_bound(Int n = 1, double /*p*/ = 0.5) { return static_cast<double>(n); }
  KOKKOS_FORCEINLINE_FUNCTION static Int check(IntegerParameter<Int> trials = 1, double p = 0.5) {
    const Int n = trials.checked("krng::Binomial: n must be a whole number that Int holds");
    require(is_number_of_trials(n), "krng::Binomial: n must be from 0 to 9e15", n);
    require(is_from_zero_to(p, 1), "krng::Binomial: p must be from 0 to 1", p);
    return n;
  }
};

}  // namespace detail

/// The binomial distribution: the number of successes in `n` trials of probability `p` each.
///
/// Tails are drawn out to a probability of 2^-65. No value is above `n`, or above
/// `mean + 19 + sqrt(361 + 114 variance)`; `fill` uses that bound to decide whether the values fit
/// a View's element type.
///
/// @requires `Int` is an integer type of 16 to 64 bits. `n` is a whole number from 0 to 9e15 that
/// `Int` can hold. `p` is from 0 to 1.
/// @cost It counts the rarer of the two outcomes. If that has a mean below 32, it inverts one
/// 64-bit word, in a time that grows with the mean. Otherwise it uses the same rejection method as
/// Poisson, with two 64-bit words an attempt. For many values with the same parameters, `tabulate`
/// is faster.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const int heads = krng::Binomial<int>(100, 0.5)(gen);
/// assert(heads >= 0 && heads <= 100);
/// ```
template <class Int = int>
class Binomial {
  static_assert(detail::is_count_type<Int>,
                "krng::Binomial<Int>: Int must be an integer type of 16 to 64 bits");
  using Trials = detail::IntegerParameter<Int>;

 public:
  using result_type = Int;
  using impl_parameters = detail::BinomialParameters<Int>;

  /// Uses `n = 1` and `p = 0.5`.
  KOKKOS_FORCEINLINE_FUNCTION Binomial() : Binomial(1) {}

  /// Takes the number of trials, and uses `p = 0.5`.
  KOKKOS_FORCEINLINE_FUNCTION explicit Binomial(Trials n) : Binomial(n, 0.5) {}

  /// Takes the number of trials and the probability that one succeeds.
  KOKKOS_FORCEINLINE_FUNCTION Binomial(Trials n, double p) {
    sampler_ = {detail::NoEngine(), static_cast<std::int64_t>(impl_parameters::check(n, p)), p};
  }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION Int operator()(Engine&& engine) const {
    return static_cast<Int>(sampler_(engine));
  }

  KRNG_TAKES_EXACT(Binomial)

  /// Returns the number of trials.
  [[nodiscard]] KOKKOS_FUNCTION Int n() const { return static_cast<Int>(sampler_.n()); }
  /// Returns the probability that a trial succeeds.
  [[nodiscard]] KOKKOS_FUNCTION double p() const { return sampler_.p(); }

  [[nodiscard]] KOKKOS_FUNCTION const auto& impl_sampler() const { return sampler_; }
  [[nodiscard]] KOKKOS_FUNCTION detail::Bounds<Int> impl_bounds() const {
    using X = detail::Real<double>;
    const X mean = X(n()) * p();
    return detail::counts_up_to<Int>(min(X(n()), detail::count_reach(mean, mean * (1 - X(p())))));
  }

 private:
  detail::BinomialSampler<> sampler_;
};

/// Lets `Binomial{n}` take its integer type from `n`.
template <class Int, std::enable_if_t<std::is_integral_v<Int>, int> = 0>
KOKKOS_DEDUCTION_GUIDE Binomial(Int) -> Binomial<Int>;
/// Lets `Binomial{n, p}` take its integer type from `n`.
template <class Int>
KOKKOS_DEDUCTION_GUIDE Binomial(Int, double) -> Binomial<Int>;

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

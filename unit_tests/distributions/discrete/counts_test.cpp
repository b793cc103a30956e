// The distributions of counts under chosen words, and at the edges of their domains.
#include <Kokkos_Array.hpp>
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstdint>
#include <krng/distributions/bernoulli.hpp>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/draw.hpp>
#include <krng/distributions/geometric.hpp>
#include <krng/distributions/multinomial.hpp>
#include <krng/distributions/negative_binomial.hpp>
#include <krng/distributions/poisson.hpp>
#include <limits>
#include <random>
#include <support/errors.hpp>
#include <type_traits>
#include <vector>

#include "reference.hpp"

namespace {

using krng::Bernoulli;
using krng::test::ScriptedEngine;
using krng::test::with_long_words;
using Int = std::int64_t;
using Poisson = krng::Poisson<Int>;
using Binomial = krng::Binomial<Int>;
using Geometric = krng::Geometric<Int>;
using NegativeBinomial = krng::NegativeBinomial<Int>;
using Multinomial = krng::Multinomial<Int, 3>;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr std::uint32_t ones = UINT32_MAX;
constexpr Int most_trials = 9'000'000'000'000'000;

static_assert(std::is_trivially_copyable_v<Bernoulli> && std::is_trivially_copyable_v<Poisson> &&
              std::is_trivially_copyable_v<Binomial> && std::is_trivially_copyable_v<Geometric> &&
              std::is_trivially_copyable_v<NegativeBinomial> &&
              std::is_trivially_copyable_v<Multinomial>);

/// Whether the value is in [lo, hi] for every four extreme words, and for engines that are stuck.
template <class Distribution>
bool stays_within(const Distribution& distribution, Int lo, Int hi) {
  const auto within = [&](ScriptedEngine engine) {
    const auto value = static_cast<Int>(distribution(engine));
    return lo <= value && value <= hi;
  };
  const std::vector<std::uint32_t> extremes = {0, 1, 0x7FFFFFFF, 0x80000000, ones};
  bool ok = within(ScriptedEngine(std::vector<std::uint32_t>(64, 0))) &&
            within(ScriptedEngine(std::vector<std::uint32_t>(64, ones)));
  for (int i = 0; i < 625; ++i) {
    ok &= within(ScriptedEngine(
        {extremes[i % 5], extremes[i / 5 % 5], extremes[i / 25 % 5], extremes[i / 125]}));
  }
  return ok;
}

/// The value must step from k to k + 1 where the word passes 2^64 P(value > k). Each tail is
/// checked from its own end, down to the last few words.
template <class Distribution, class Probability>
void check_steps(const Distribution& distribution, const Probability& probability) {
  int steps = 0;
  for (int k = 0; k < 120; ++k) {
    long double below = 0;
    long double above = 0;
    for (int i = 0; i < 200; ++i) (i <= k ? below : above) += probability(i);
    const long double words = std::ldexp(std::min(below, above), 64);
    if (words < 8) continue;
    const long double slack = 1 + words * (0x1p-17 < above && above < 0.01 ? 2e-9 : 1e-12);
    const auto more = static_cast<std::uint64_t>(words + slack);
    const auto fewer = static_cast<std::uint64_t>(words - slack);
    CAPTURE(k);
    REQUIRE(distribution(with_long_words({above < below ? more : ~fewer})) == k);
    REQUIRE(distribution(with_long_words({above < below ? fewer : ~more})) == k + 1);
    ++steps;
  }
  CHECK(steps > 0);
}

/// The mean and the variance of a sample must be within five standard errors.
template <class Draw>
void check_moments(const Draw& draw, double mean, double variance, double kurtosis = 3.1) {
  constexpr int count = 200000;
  ScriptedEngine engine;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < count; ++i) {
    const double z = (static_cast<double>(draw(engine)) - mean) / std::sqrt(variance);
    sum += z;
    squares += z * z;
  }
  CAPTURE(mean, variance);
  CHECK(std::abs(sum / count) < 5 / std::sqrt(count));
  CHECK(std::abs(squares / count - 1) < 5 * std::sqrt((kurtosis - 1) / count));
}

/// Pearson's statistic for the lowest six bits being uniform, with 63 degrees of freedom.
template <class Distribution>
double low_bits_statistic(const Distribution& distribution) {
  ScriptedEngine engine;
  std::vector<double> counts(64);
  for (int i = 0; i < 64000; ++i) ++counts[distribution(engine) % 64];
  double statistic = 0;
  for (const double count : counts) statistic += (count - 1000) * (count - 1000) / 1000;
  return statistic;
}

template <class Distribution>
std::size_t words_used(const Distribution& distribution) {
  ScriptedEngine engine({1, 2, 3, 4});
  static_cast<void>(distribution(engine));
  return engine.used();
}

}  // namespace

TEST_CASE("Inversion steps at the right words, down to the last bits of each tail") {
  for (const double mean : {1e-15, 1e-6, 0.3, 4.0, 31.999}) {
    check_steps(Poisson(mean), [=](int k) { return krng::test::poisson_probability(mean, k); });
  }
  for (const Int n : {1, 7, 63}) {
    for (const double p : {1e-12, 0.3, 0.5}) {
      check_steps(Binomial(n, p), [=](int k) { return krng::test::binomial_probability(n, p, k); });
    }
  }
  // This many trials differ from a Poisson law by less than the slack.
  check_steps(Binomial(most_trials, 3 / 9e15),
              [](int k) { return krng::test::poisson_probability(3, k); });
  for (const double p : {0.4, 1 - 1e-12}) {
    check_steps(Geometric(p), [=](int k) { return p * std::pow(1.0L - p, k); });
  }
}

TEST_CASE("Large counts have the right mean and variance") {
  for (const double mean : {1e3, 1e10, 1e15, 9e15}) check_moments(Poisson(mean), mean, mean);
  check_moments(Binomial(1459, 0.4), 583.6, 583.6 * 0.6);
  check_moments(Binomial(most_trials, 0.75), 6.75e15, 6.75e15 * 0.25);
  check_moments(Geometric(1e-17), 1e17, 1e34, 9);
  check_moments(NegativeBinomial(2.5, 1e-12), 2.5e12, 2.5e24, 5.4);
}

TEST_CASE("Huge counts are random down to their lowest bits") {
  CHECK(low_bits_statistic(Poisson(9e15)) < 130);
  CHECK(low_bits_statistic(Binomial(most_trials, 0.75)) < 130);
  CHECK(low_bits_statistic(Geometric(5e-18)) < 130);
}

TEST_CASE("A geometric value's remainder follows the law within its part") {
  // Here the remainder is far from uniform: its mean is 1/p - 2^28 / (exp(2^28 p) - 1).
  const double p = 0x1p-29;
  const double span = 0x1p28;
  const double variance = 1 / (p * p) - std::pow(span / (2 * std::sinh(span * p / 2)), 2);
  check_moments([=](ScriptedEngine& engine) { return Geometric(p)(engine) % (Int{1} << 28); },
                1 / p - span / std::expm1(span * p), variance);
}

TEST_CASE("No words give a count outside the support") {
  for (const double mean : {1e-300, 0.5, 31.999, 32.0}) {
    CHECK(stays_within(Poisson(mean), 0, 110));
  }
  CHECK(stays_within(Poisson(9e15), most_trials - 1'000'000'000, most_trials + 1'000'000'000));
  for (const Int n : {Int{1}, Int{2}, Int{63}, Int{64}, Int{1459}, most_trials}) {
    for (const double p : {1e-300, 0.1, 0.5, 0.9, 1 - 0x1p-53}) {
      CHECK(stays_within(Binomial(n, p), 0, n));
    }
  }
  CHECK(stays_within(Geometric(4.9e-18), 0, INT64_MAX));
  CHECK(stays_within(krng::Geometric<int>(2.1e-8), 0, INT32_MAX));
  CHECK(stays_within(NegativeBinomial(1, 1.02e-14), 0, most_trials));
  CHECK(stays_within(NegativeBinomial(1e-300, 0.5), 0, 0));
}

TEST_CASE("An engine that is stuck gives a value or an error") {
  using Stuck = krng::test::ConstantEngine<std::uint64_t>;
  CHECK(Poisson(40)(Stuck{0}) == 40);
  CHECK(Poisson(40)(Stuck{UINT64_MAX}) == 40);
  KRNG_CHECK_INVALID("the engine is not random", Poisson(40)(Stuck{std::uint64_t{1} << 63}));
  CHECK(Bernoulli(1e-300)(Stuck{0}));
  CHECK_FALSE(Bernoulli(1 - 0x1p-53)(Stuck{UINT64_MAX}));
}

TEST_CASE("Degenerate parameters give the exact answer") {
  CHECK(stays_within(Poisson(0), 0, 0));
  CHECK(stays_within(Poisson(-0.0), 0, 0));
  CHECK(stays_within(Binomial(0, 0.3), 0, 0));
  CHECK(stays_within(Binomial(most_trials, 0), 0, 0));
  CHECK(stays_within(Binomial(most_trials, 1), most_trials, most_trials));
  CHECK(stays_within(Bernoulli(0), 0, 0));
  CHECK(stays_within(Bernoulli(1), 1, 1));
  CHECK(stays_within(Geometric(1), 0, 0));
  CHECK(stays_within(NegativeBinomial(0, 1e-300), 0, 0));
  CHECK(stays_within(NegativeBinomial(7, 1), 0, 0));
}

TEST_CASE("Bernoulli compares as many digits of p as it takes") {
  const Bernoulli tiny(0x1.8p-64);  // the words 0, 1 and 0x80000000
  CHECK(tiny(ScriptedEngine({0, 0})));
  CHECK(tiny(ScriptedEngine({0, 1, 0x7FFFFFFF})));
  CHECK_FALSE(tiny(ScriptedEngine({0, 1, 0x80000000, 0})));
  CHECK_FALSE(tiny(ScriptedEngine({0, 2})));
  CHECK_FALSE(tiny(ScriptedEngine({1, 0})));
  CHECK(Bernoulli(1e-12)(ScriptedEngine({0, 18446743})));  // 2^64 p is 18446744.07
  CHECK_FALSE(Bernoulli(1e-12)(ScriptedEngine({0, 18446745})));

  // The ties of a block draw after it, in turn.
  const std::vector<std::uint32_t> script = {0, 5, 0, 0, 0, 2, 0};
  ScriptedEngine engine(script);
  const auto four = krng::draw<4>(tiny, engine);
  CHECK((four[0] && !four[1] && !four[2] && four[3]));
  CHECK(engine.used() == 7);
  CHECK(krng::draw<1>(tiny, ScriptedEngine(script))[0]);
}

TEST_CASE("Each count takes the documented words") {
  CHECK(words_used(Bernoulli(0.3)) == 1);
  CHECK(words_used(Poisson(0)) == 2);
  CHECK(words_used(Poisson(31.999)) == 2);
  CHECK(words_used(Poisson(32)) == 4);
  CHECK(words_used(Binomial(63, 0.5)) == 2);
  CHECK(words_used(Binomial(64, 0.5)) == 4);
  CHECK(words_used(Binomial(1000, 0.99)) == 2);
  CHECK(words_used(Geometric(0x1p-28)) == 2);
  CHECK(words_used(Geometric(0x1.fp-29)) == 4);
  CHECK(krng::draw<1>(Geometric(1e-15), ScriptedEngine())[0] ==
        krng::draw<2>(Geometric(1e-15), ScriptedEngine())[0]);
}

TEST_CASE("The integer type does not change the values, and any engine serves") {
  std::mt19937_64 first;
  std::mt19937_64 second;
  for (int i = 0; i < 1000; ++i) {
    REQUIRE(krng::Poisson<std::uint16_t>(i * 0.1)(first) == Poisson(i * 0.1)(second));
    REQUIRE(krng::Geometric<unsigned>(2e-8)(first) == Geometric(2e-8)(second));
  }
}

TEST_CASE("A multinomial hands out every trial in proportion to the weights") {
  const Multinomial law(1000, {1, 2, 7});
  check_moments([&](ScriptedEngine& engine) { return law(engine)[1]; }, 200, 160);
  check_moments([&](ScriptedEngine& engine) { return law(engine)[2]; }, 700, 210);
  const auto total = [&](ScriptedEngine& engine) {
    const auto counts = law(engine);
    return counts[0] + counts[1] + counts[2];
  };
  CHECK(stays_within(total, 1000, 1000));

  // Beside the first weight, the last is less than the rounding of a double.
  const Multinomial lopsided(most_trials, {1, 0, 1e-16});
  check_moments([&](ScriptedEngine& engine) { return lopsided(engine)[2]; }, 0.9, 0.9, 4.2);
  CHECK(stays_within([&](ScriptedEngine& engine) { return lopsided(engine)[1]; }, 0, 0));
  const Multinomial certain(9, {0, 3, 0});
  CHECK(stays_within([&](ScriptedEngine& engine) { return certain(engine)[1]; }, 9, 9));
  CHECK(krng::Multinomial<Int, 1>(5, {2})(ScriptedEngine())[0] == 5);
}

TEST_CASE("Bad parameters of counts are named") {
  for (const double bad : {not_a_number, infinity, -1e-300}) {
    KRNG_CHECK_INVALID("krng::Poisson: mean must be", Poisson(bad));
    KRNG_CHECK_INVALID("krng::Binomial: p must be", Binomial(3, bad));
    KRNG_CHECK_INVALID("krng::Bernoulli: p must be", Bernoulli(bad));
    KRNG_CHECK_INVALID("krng::Geometric: p must be", Geometric(bad));
    KRNG_CHECK_INVALID("krng::NegativeBinomial: k must be", NegativeBinomial(bad, 0.5));
    KRNG_CHECK_INVALID("krng::NegativeBinomial: p must be", NegativeBinomial(3, bad));
    KRNG_CHECK_INVALID("krng::Multinomial: weights must be", Multinomial(3, {1, bad, 1}));
  }
  KRNG_CHECK_INVALID("p must be from 0 to 1; got 1.5", Binomial(3, 1.5));
  KRNG_CHECK_INVALID("p must be from 0 to 1; got 1.5", Bernoulli(1.5));
  KRNG_CHECK_INVALID("p must be above 0", Geometric(0));
  KRNG_CHECK_INVALID("p must be above 0", Geometric(1.5));
  KRNG_CHECK_INVALID("p must be above 0", NegativeBinomial(3, 0));
  KRNG_CHECK_INVALID("krng::Binomial: n must be from 0 to 9e15; got -1", Binomial(-1, 0.5));
  KRNG_CHECK_INVALID("krng::Binomial: n must be", Binomial(most_trials + 1, 0.5));
  KRNG_CHECK_INVALID("krng::Multinomial: n must be", Multinomial(-1, {1, 1, 1}));
  KRNG_CHECK_INVALID("must not all be zero", Multinomial(3, {0, 0, 0}));
  KRNG_CHECK_INVALID("sum of the weights", Multinomial(3, {1e308, 1e308, 0}));
}

TEST_CASE("Parameters that could overflow the type are refused") {
  KRNG_CHECK_INVALID("mean must be from 0 to 9e15", Poisson(1e16));
  KRNG_CHECK_INVALID("could overflow Int; got 10000000000", krng::Poisson<int>(1e10));
  KRNG_CHECK_INVALID("could overflow Int", krng::Poisson<int>(INT32_MAX - 1000.0));
  KRNG_CHECK_INVALID("could overflow Int", krng::Geometric<int>(2e-8));
  KRNG_CHECK_INVALID("could overflow Int", Geometric(4.8e-18));
  KRNG_CHECK_INVALID("could overflow Int", krng::NegativeBinomial<int>(5, 1e-8));
  KRNG_CHECK_INVALID("exceed 9e15", NegativeBinomial(1, 1e-14));
}

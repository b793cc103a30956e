// Transformed rejection is exact only if the hat covers the law and every shortcut is sound. A flaw
// of a part in a thousand at one value would escape any sample, so these are checked directly.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <cstdint>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/poisson.hpp>

#include "reference.hpp"

namespace {

using Catch::Matchers::WithinRel;
using BinomialLaw = krng::detail::BinomialLaw<krng::detail::OneLane>;
using CountHat = krng::detail::CountHat<krng::detail::OneLane>;
using PoissonLaw = krng::detail::PoissonLaw<krng::detail::OneLane>;
using X = krng::detail::Real<double>;
using F = krng::detail::Real<float>;

PoissonLaw poisson_law(double mean) { return {mean, 1 / static_cast<float>(mean)}; }

BinomialLaw binomial_law(double n, double p) {
  BinomialLaw law{n, n * p};
  law.prepare_rough_mass();
  return law;
}

CountHat binomial_hat(double n, double p) { return {n * p, std::fma(n, p, -(n * p)), p}; }

template <class Law>
double mass(const Law& law, const CountHat& hat, double x) {
  return law.mass(x, (x - hat.whole) - hat.fraction).value();
}

/// How far from the centre the map takes the u with this value of 1/2 - |u|.
double distance_at(const CountHat& hat, double edge) {
  return (2 * hat.a / edge + hat.b) * (0.5 - edge);
}

/// The map's slope at a distance from its centre.
double slope_at(const CountHat& hat, double distance) {
  const double sum = 2 * hat.a + 0.5 * hat.b + distance;
  const double edge = 0.5 - distance / (sum + std::sqrt(sum * sum - 2 * hat.b * distance));
  return hat.a / (edge * edge) + hat.b;
}

/// The largest of each ratio that must stay below 1, over all the laws surveyed.
struct Survey {
  double law_over_hat = 0;
  double squeeze_over_law = 0;
  double rough_error_over_tolerance = 0;
  double beyond_reach_over_least_level = 0;

  template <class Law>
  void add(const Law& law, const CountHat& hat) {
    const double reach = distance_at(hat, CountHat::reach_edge);
    const double squeezed = distance_at(hat, CountHat::squeeze_edge);
    // Every value of a narrow law, and about 50 in each standard deviation of a wide one.
    const double stride = std::ceil(hat.b / 128);
    const auto steps = static_cast<int>(reach / stride) + 3;
    for (int i = -steps; i <= steps; ++i) {
      const double step = i * stride;
      const double x = hat.whole + step;
      const double nearest = std::max(std::abs(step - hat.shift) - 0.5, 0.0);
      const double farthest = std::abs(step - hat.shift) + 0.5;
      const double exact = law.contains(X(x)) ? mass(law, hat, x) : 0;
      const double top = exact * slope_at(hat, farthest) / hat.height;
      raise(law_over_hat, top);
      if (farthest >= reach) raise(beyond_reach_over_least_level, top * 0x1p65);
      if (nearest <= squeezed) {
        raise(squeeze_over_law, hat.squeeze / (exact * slope_at(hat, nearest)));
      }
      if (top < 0x1p-70) continue;
      const auto rough = law.rough_mass(X(x), F(step - hat.fraction));
      const double estimate = fast_exp(-rough.deviance).value() /
                              std::sqrt(krng::detail::circle_in_radians * rough.spread.value());
      raise(rough_error_over_tolerance, std::abs(estimate / exact - 1) / rough.tolerance().value());
    }
  }

  static void raise(double& worst, double value) {
    if (!(value <= worst)) worst = std::isnan(value) ? INFINITY : value;
  }

  void check() const {
    CHECK(law_over_hat < 0.999);
    CHECK(law_over_hat > 0.99);
    CHECK(squeeze_over_law < 0.999);
    CHECK(rough_error_over_tolerance < 0.9);
    CHECK(beyond_reach_over_least_level < 1e-6);
  }
};

/// Calls visit(mean) densely where the hat fits worst, and then up to `last`.
template <class Visit>
void for_each_mean(double last, const Visit& visit) {
  for (int i = 0; i < 900; ++i) visit(32 + i * 0.0371);
  for (int i = 0; i < 100; ++i) visit(65 * std::pow(1.0281, i));
  for (int i = 0; i <= 20; ++i) visit(last * std::pow(1000 / last, i / 20.0));
}

/// Whether the smallest level could accept a value this far above the mean.
bool can_reach(double mean, double x) {
  const CountHat hat(mean, 0, 0);
  return mass(poisson_law(mean), hat, x) * slope_at(hat, x + 1 - mean) >= 0x1p-65 * hat.height;
}

template <class Int>
void check_room() {
  const double mean = krng::detail::largest_mean<Int>;
  const double top = std::min(0x1p53, static_cast<double>(krng::detail::largest_count<Int>));
  CHECK(mean + 12 * std::sqrt(mean) < top);
  CHECK(can_reach(mean, std::round(mean + 10 * std::sqrt(mean))));
  CHECK_FALSE(can_reach(mean, std::round(mean + 10.5 * std::sqrt(mean))));
}

}  // namespace

TEST_CASE("Probabilities agree with the C library's for moderate means") {
  double worst = 0;
  for (const double mean : {32.0, 39.7, 58.3}) {
    const double n = std::ceil(mean / 0.4);
    for (int k = 0; k < 3 * mean; ++k) {
      const double poisson = mass(poisson_law(mean), CountHat(mean, 0, 0), k);
      Survey::raise(worst, std::abs(poisson / krng::test::poisson_probability(mean, k) - 1));
      if (k > n) continue;
      const double binomial = mass(binomial_law(n, 0.4), binomial_hat(n, 0.4), k);
      Survey::raise(worst, std::abs(binomial / krng::test::binomial_probability(n, 0.4, k) - 1));
    }
  }
  CHECK(worst < 5e-13);
}

TEST_CASE("Probabilities keep their digits for huge means") {
  // From the formulas with loggamma, in mpmath at 60 digits.
  const auto poisson = [](double mean, double x) {
    return mass(poisson_law(mean), CountHat(mean, 0, 0), x);
  };
  CHECK_THAT(poisson(1e10, 1e10 + 250000), WithinRel(1.7528537854465105e-7, 1e-13));
  CHECK_THAT(poisson(1e15, 1e15 - 3e8), WithinRel(3.6112411538000375e-28, 1e-13));
  CHECK_THAT(poisson(9e15, 9e15 + 1), WithinRel(4.2052208700335996e-9, 1e-13));
  const auto binomial = [](double n, double p, double x) {
    return mass(binomial_law(n, p), binomial_hat(n, p), x);
  };
  CHECK_THAT(binomial(1459, 0.4, 600), WithinRel(0.01447103677996631, 1e-13));
  CHECK_THAT(binomial(1e15, 0.3, 3e14 + 1e8), WithinRel(1.2573501099544723e-18, 1e-13));
  CHECK_THAT(binomial(9e15, 1e-14, 50), WithinRel(1.3885042973304125e-6, 1e-13));
}

TEST_CASE("The hat, the squeeze and the estimate hold for Poisson laws") {
  Survey survey;
  for_each_mean(9e15, [&](double mean) { survey.add(poisson_law(mean), CountHat(mean, 0, 0)); });
  survey.check();
}

TEST_CASE("The hat, the squeeze and the estimate hold for binomial laws") {
  Survey survey;
  for (const double share : {0.01, 0.1, 0.2, 0.3, 0.4, 0.45, 0.5}) {
    for_each_mean(9e15 * share, [&](double mean) {
      const double n = std::ceil(mean / share);
      survey.add(binomial_law(n, mean / n), binomial_hat(n, mean / n));
    });
  }
  survey.check();
}

TEST_CASE("The survey notices a hat that is 1% too low and a squeeze that is too high") {
  Survey survey;
  for_each_mean(1e4, [&](double mean) {
    CountHat hat(mean, 0, 0);
    hat.height *= 0.99;
    hat.squeeze *= 1.02;
    survey.add(poisson_law(mean), hat);
  });
  CHECK(survey.law_over_hat > 1);
  CHECK(survey.squeeze_over_law > 1);
}

TEST_CASE("The largest mean of each type leaves room for every value") {
  check_room<std::int16_t>();
  check_room<std::uint16_t>();
  check_room<std::int32_t>();
  check_room<std::uint32_t>();
  check_room<std::int64_t>();
}

TEST_CASE("An attempt is accepted exactly when it lies under the law") {
  constexpr std::uint64_t top = std::uint64_t{1} << 63;
  for (const double mean : {32.0, 45.3, 1000.5}) {
    const CountHat hat(mean, 0, 0);
    int tried = 0;
    for (std::uint64_t i = 1; i < 1000; ++i) {
      const std::uint64_t word = i * (UINT64_MAX / 1000);
      const double u = std::ldexp(static_cast<double>(word), -64) - 0.5;
      const double r = 1 / (0.5 - std::abs(u));
      const double x = hat.whole + std::round((2 * hat.a * r + hat.b) * u + hat.shift);
      if (x < 0) continue;
      const long double chance =
          krng::test::poisson_probability(mean, x) * (hat.a * r * r + hat.b) / hat.height;
      if (chance < 1e-9) continue;
      ++tried;
      for (const double factor : {1 - 1e-9, 1 + 1e-9}) {
        const auto level = static_cast<std::uint64_t>(std::ldexp(chance * factor, 64));
        auto engine = krng::test::with_long_words({word ^ top, level ^ top});
        const int value = krng::Poisson<>(mean)(engine);
        REQUIRE((engine.used() == 4) == (factor < 1));
        if (factor < 1) REQUIRE(value == x);
      }
    }
    CHECK(tried > 900);
  }
}

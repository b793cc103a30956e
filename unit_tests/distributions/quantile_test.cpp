// The ends, the errors and the discrete laws. quantiles/ tests the accuracy of the others.
#include <cmath>
#include <cstdint>
#include <krng/distributions.hpp>
#include <krng/streams/streams.hpp>
#include <limits>

#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

template <class Distribution, class T>
void check_ends(const Distribution& distribution, T lowest, T highest) {
  CHECK(distribution.quantile(0) == lowest);
  CHECK(distribution.quantile(-0.0F) == lowest);
  CHECK(distribution.quantile(1.0) == highest);
  for (const double p : {-1e-320, -1.0, 1 + 0x1p-52, std::nan(""), HUGE_VAL}) {
    KRNG_CHECK_INVALID("p must be from 0 to 1", distribution.quantile(p));
  }
}

TEMPLATE_TEST_CASE("the quantiles of 0 and 1 are the ends of the support", "", float, double) {
  using T = TestType;
  const T inf = std::numeric_limits<T>::infinity();
  check_ends(Uniform<T>{-3, 5}, -3, 5);
  check_ends(UniformOpen<T>{}, 0, 1);
  check_ends(Normal<T>{1, 2}, -inf, inf);
  check_ends(Cauchy<T>{}, -inf, inf);
  check_ends(Laplace<T>{}, -inf, inf);
  check_ends(Logistic<T>{}, -inf, inf);
  check_ends(Gumbel<T>{}, -inf, inf);
  check_ends(LogNormal<T>{}, T{0}, inf);
  check_ends(Exponential<T>{}, T{0}, inf);
  check_ends(Rayleigh<T>{}, T{0}, inf);
  check_ends(Weibull<T>{2, 3}, T{0}, inf);
  check_ends(Pareto<T>{2, 3}, T{3}, inf);
  check_ends(PowerLaw<T>{-1, 2, 3}, 2, 3);
  check_ends(HenyeyGreenstein<T>{0.9}, -1, 1);
  check_ends(Triangular<T>{1, 2, 4}, 1, 4);
  check_ends(TruncatedNormal<T>{0, 1, -2, inf}, T{-2}, inf);
  check_ends(TruncatedNormal<T>{0, 1, -inf, 3}, -inf, T{3});
  check_ends(Bernoulli{0.3}, false, true);
  check_ends(UniformInt<int>{-4, 9}, -4, 9);
  check_ends(Geometric<int>{0.2}, 0, std::numeric_limits<int>::max());
}

TEMPLATE_TEST_CASE("a law of one point has that point as every quantile", "", float, double) {
  using T = TestType;
  for (const double p : {0.0, 1e-300, 0.3, 0.5, 0.9, 1.0}) {
    CAPTURE(p);
    for (const T x :
         {Uniform<T>{3, 3}.quantile(p), Normal<T>{3, 0}.quantile(p), Cauchy<T>{3, 0}.quantile(p),
          Laplace<T>{3, 0}.quantile(p), Logistic<T>{3, 0}.quantile(p), Gumbel<T>{3, 0}.quantile(p),
          Triangular<T>{3, 3, 3}.quantile(p), TruncatedNormal<T>{0, 0, 3, 5}.quantile(p),
          TruncatedNormal<T>{3, 0, 1, 5}.quantile(p), TruncatedNormal<T>{0, 1, 3, 3}.quantile(p)}) {
      CHECK(x == 3);
    }
    for (const T x :
         {Rayleigh<T>{0}.quantile(p), Weibull<T>{1, 0}.quantile(p), Pareto<T>{1, 0}.quantile(p)})
      CHECK(x == 0);
    CHECK(LogNormal<T>{0, 0}.quantile(p) == 1);
    CHECK(Geometric<int>{1}.quantile(p) == 0);
    CHECK(Bernoulli{1}.quantile(p));
    CHECK(!Bernoulli{0}.quantile(p));
  }
}

TEST_CASE("a p keeps the digits of its own type") {
  CHECK(std::isfinite(Normal<float>{}.quantile(1 - 0x1p-53)));
  CHECK(Normal<float>{}.quantile(1e-300) == static_cast<float>(Normal<double>{}.quantile(1e-300)));
  CHECK(Uniform<float>{}.quantile(1 - 0x1p-53) < 1);
  CHECK(Normal<double>{}.quantile(5e-324) == Normal<double>{}.quantile(0x1p-1022));
  CHECK(Normal<double>{}.quantile(0.125) == -Normal<double>{}.quantile(0.875));
  CHECK(Uniform<double>{-1e308, 1e308}.quantile(0.75) == 5e307);
}

TEST_CASE("a quantile that fits is finite, even if its distance from the location is not") {
  const double top = std::numeric_limits<double>::max();
  CHECK(Uniform<double>{-top, top}.quantile(0.75) == top / 2);
  CHECK(Uniform<double>{-top, top}.quantile(0.25) == -top / 2);
  CHECK(Uniform<double>{-top, top}.quantile(1 - 0x1p-53) < top);
  const double laplace = 1e305 * (800 + 4 * std::log(2e-200));
  CHECK(std::abs(Laplace<double>{8e307, 4e305}.quantile(1e-200) / laplace - 1) < 1e-15);
  CHECK(Laplace<double>{8e307, 4e305}.quantile(1e-300) == -HUGE_VAL);
}

TEST_CASE("a truncated normal's quantile stays in its interval at any scale") {
  Generator gen = Streams(3)(0);
  const auto any_size = [&] {
    return std::pow(10.0, Uniform<double>{-290, 290}(gen)*std::pow(uniform(gen), 4));
  };
  const auto any_sign = [&] { return Bernoulli{}(gen) ? any_size() : -any_size(); };
  for (int i = 0; i < 20000; ++i) {
    const double mean = any_sign();
    const double sigma = any_size();
    const double lo = any_sign();
    const double hi = lo + any_size();
    const TruncatedNormal<double> law(mean, sigma, lo, hi);
    const double low = law.quantile(std::pow(uniform_open(gen) / 2, 1 + i % 300));
    const double high = law.quantile(0.75 + uniform(gen) / 4);
    CAPTURE(mean, sigma, lo, hi, low, high);
    REQUIRE((lo <= low && low <= high && high <= hi));
  }
  // Far beyond the range of erfc, the law is exponential with a mean of sigma^2 / distance.
  const double median = TruncatedNormal<double>(-1e200, 1e10, 0, 1).quantile(0.5);
  CHECK(std::abs(median / (std::log(2.0) * 1e-180) - 1) < 1e-15);
}

TEST_CASE("a discrete quantile is the least value whose distribution function reaches p") {
  for (int k = 1; k < 53; ++k) {
    const double step = 1 - std::ldexp(1.0, -k);
    CHECK(Geometric<int>{0.5}.quantile(step) == k - 1);
    if (k < 40) CHECK(Geometric<int>{0.5}.quantile(step + std::ldexp(1.0, -k - 10)) == k);
  }
  CHECK(Geometric<std::int64_t>{1e-12}.quantile(0.5) == 693'147'180'559);  // by mpmath

  CHECK(!Bernoulli{0.25}.quantile(0.75));
  CHECK(Bernoulli{0.25}.quantile(std::nextafter(0.75, 1.0)));
  CHECK(Bernoulli{1e-300}.quantile(1));
  CHECK(!Bernoulli{1e-300}.quantile(1 - 0x1p-53));

  __extension__ using Wide = unsigned __int128;
  Generator gen = Streams(4)(0);
  for (int i = 0; i < 6400; ++i) {
    const std::uint64_t last = UINT64_MAX >> i % 64;
    const int shift = 53 + i / 100;
    const std::uint64_t digits =
        UniformInt<std::uint64_t>(1, std::uint64_t{1} << (i % 2 == 0 ? 53 : 3))(gen)
        << (i % 2 == 0 ? 0 : 50);
    const Wide k = UniformInt<std::uint64_t>(0, last).quantile(std::ldexp(digits, -shift));
    const Wide target = (Wide{last} + 1) * digits;
    REQUIRE((k << shift < target && target <= (k + 1) << shift));
  }
  CHECK(UniformInt<std::int8_t>{-128, 127}.quantile(0.5) == -1);
  CHECK(UniformInt<int>{1, 6}.quantile(1e-300) == 1);
}

/// Checks that the step p, and the double below it, give `value`, and the double above gives more.
template <class Distribution>
void check_step(const Distribution& distribution, double p,
                typename Distribution::result_type value) {
  CAPTURE(p, value);
  REQUIRE(distribution.quantile(std::nextafter(p, 0.0)) == value);
  REQUIRE(distribution.quantile(p) == value);
  REQUIRE(distribution.quantile(std::nextafter(p, 1.0)) > value);
}

TEST_CASE("a step that was rounded to a double is still that step") {
  // SciPy's ppf gives these.
  CHECK(UniformInt{1, 10}.quantile(0.1) == 1);
  CHECK(UniformInt<std::int64_t>{0, 999'999'999'999'999'999}.quantile(3e-18) == 2);
  CHECK(!Bernoulli{0.1}.quantile(0.9));
  CHECK(Bernoulli{0.9}.quantile(0.1));  // 1 - 0.9 is below 0.1

  for (int n = 2; n <= 200; ++n) {
    for (int k = 1; k < n; ++k) {
      const double p = static_cast<double>(k) / n;
      check_step(UniformInt{-7, n - 8}, p, k - 8);
      check_step(Bernoulli{p}, 1 - p, false);
    }
  }
  Generator gen = Streams(5)(0);
  for (int i = 0; i < 5000; ++i) {
    // Each n is a double, and the steps are several doubles apart.
    const std::uint64_t n =
        UniformInt<std::uint64_t>(std::uint64_t{1} << 50, std::uint64_t{1} << 52)(gen) << i % 12;
    const std::uint64_t k = UniformInt<std::uint64_t>(1, std::uint64_t{1} << i % 50)(gen);
    check_step(UniformInt<std::uint64_t>(0, n - 1), static_cast<double>(k) / static_cast<double>(n),
               k - 1);
  }
  // Where many steps round to p, the result is exact. The double 0.1 is 0.100000000000000005551.
  CHECK(UniformInt<std::int64_t>{1, 1'000'000'000'000'000'000}.quantile(0.1) ==
        100'000'000'000'000'006);

  for (const double q : {0.9, 0.7, 0.3, 0.1, 0.01}) {
    for (int k = 1; std::pow(1 - q, k) > 1e-13; ++k) {
      const double p = -std::expm1(k * std::log1p(-q));  // SciPy's cdf
      CAPTURE(q, k);
      REQUIRE(Geometric<int>{q}.quantile(p) == k - 1);
      REQUIRE(Geometric<int>{q}.quantile(p + 0x1p-50) == k);
    }
  }
}

TEST_CASE("a discrete quantile never falls as p rises") {
  const auto check_around = [](const auto& distribution, double p) {
    for (int i = 0; i < 20; ++i) p = std::nextafter(p, 0.0);
    for (int i = 0; i < 40 && p < 1; ++i) {
      const double next = std::nextafter(p, 1.0);
      CAPTURE(p);
      REQUIRE(distribution.quantile(p) <= distribution.quantile(next));
      p = next;
    }
  };
  Generator gen = Streams(6)(0);
  for (int i = 0; i < 640; ++i) {
    const std::uint64_t last = UniformInt<std::uint64_t>()(gen) >> i % 64;
    const double n = static_cast<double>(last) + 1;
    for (const double k : {std::ceil(n * uniform_open(gen)), 0x1p53, n}) {
      if (k <= n) check_around(UniformInt<std::uint64_t>(0, last), k / n);
    }
    const double q = std::exp2(-uniform_open(gen) * (1 + i % 56));
    const double rate = -std::log1p(-q);
    const double k = std::ceil(std::pow(uniform_open(gen), 2) * 37 / rate);
    check_around(Geometric<std::int64_t>{q}, -std::expm1(-k * rate));
  }
}

}  // namespace
}  // namespace krng::test

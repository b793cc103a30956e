// The tables themselves: what share of all the words each class gets.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstdint>
#include <krng/distributions/detail/alias_table.hpp>
#include <krng/engines/philox.hpp>
#include <vector>

#include "reference.hpp"

namespace {

using krng::detail::AliasTable;
using krng::detail::make_alias_table;
__extension__ using Wide = unsigned __int128;

/// The probability of each column's class, padding included.
std::vector<long double> probabilities(const AliasTable& table) {
  std::vector<Wide> counts(table.entries.size());
  for (std::size_t column = 0; column < counts.size(); ++column) {
    const std::uint32_t entry = table.entries[column];
    const Wide threshold = Wide{entry % (1U << table.shift)} << 64 | table.fine[column];
    counts[column] += threshold;
    counts.at(entry >> table.shift) += (Wide{1} << (64 + table.shift)) - threshold;
  }
  std::vector<long double> result(counts.size());
  std::transform(counts.begin(), counts.end(), result.begin(),
                 [](Wide count) { return std::ldexp(static_cast<long double>(count), -96); });
  return result;
}

/// Each class has its probability to a relative tolerance, or to a few units of 2^-96, and a class
/// that has none gets none.
template <class Probability>
void check_table(const AliasTable& table, double tolerance, const Probability& expected) {
  const std::vector<long double> found = probabilities(table);
  int wrong = 0;
  for (std::int64_t i = 0; i < static_cast<std::int64_t>(found.size()); ++i) {
    const long double p = i < table.classes ? expected(table.first + i) : 0;
    if (!(std::abs(found[i] - p) <= (p == 0 ? 0 : p * tolerance + 0x1p-94))) ++wrong;
  }
  CAPTURE(table.first, table.classes);
  CHECK(wrong == 0);
}

void check_weights(const std::vector<double>& weights) {
  const double largest = *std::max_element(weights.begin(), weights.end());
  long double sum = 0;
  for (const long double weight : weights) sum += weight / largest;
  check_table(make_alias_table(weights), 1e-14,
              [&](std::int64_t i) { return static_cast<long double>(weights[i]) / largest / sum; });
}

}  // namespace

TEST_CASE("A table gives each class its share") {
  check_weights({3});
  check_weights({1, 1, 1});
  check_weights({0, 1, -0.0, 2, 0});
  check_weights({1, 1e-12, 1e-25, 1e-300});
  check_weights({1.7e308, 1.7e308, 1e300});
  check_weights({5e-324, 1.5e-323, 0, 2e-320});

  krng::Philox4x32 engine;
  std::vector<double> many(5000);
  for (double& weight : many) weight = std::exp(engine() * -0x1p-27);
  check_weights(many);
}

TEST_CASE("A tabulated Poisson law is the law, out to 2^-96") {
  for (const double mean : {1e-20, 0.3, 1.0, 30.0, 700.5, 30000.0}) {
    const AliasTable table = krng::detail::make_poisson_table(mean);
    const auto expected = [=](std::int64_t k) { return krng::test::poisson_probability(mean, k); };
    check_table(table, 1e-9, expected);
    CHECK(expected(table.first + table.classes) < 0x1p-96);
    CHECK((table.first == 0 || expected(table.first - 1) < 0x1p-96));
    CHECK(table.first + table.classes <= INT16_MAX);
  }
}

TEST_CASE("A tabulated binomial law is the law, out to 2^-96") {
  for (const std::int64_t n : {1, 20, 1459}) {
    for (const double p : {1e-12, 0.4, 0.5, 1 - 1e-12}) {
      const AliasTable table = krng::detail::make_binomial_table(n, p);
      const auto expected = [=](std::int64_t k) {
        return krng::test::binomial_probability(n, p, k);
      };
      check_table(table, 1e-10, expected);
      CHECK(expected(table.first + table.classes) < 0x1p-96);
      CHECK((table.first == 0 || expected(table.first - 1) < 0x1p-96));
    }
  }
}

TEST_CASE("A degenerate law has a table of one class") {
  const auto is_only = [](std::int64_t value, const AliasTable& table) {
    return table.first == value && table.classes == 1 && probabilities(table)[0] == 1;
  };
  CHECK(is_only(0, krng::detail::make_poisson_table(0)));
  CHECK(is_only(0, krng::detail::make_binomial_table(0, 0.3)));
  CHECK(is_only(0, krng::detail::make_binomial_table(9, 0)));
  CHECK(is_only(9, krng::detail::make_binomial_table(9, 1)));
}

TEST_CASE("Triangles are weighed by their areas, at any scale") {
  const std::vector<double> areas = {0, 3, 0, 0, 2, 4};
  for (const double scale : {1e-300, 1.0, 1e300}) {
    const AliasTable table = krng::detail::make_triangle_table(
        {0, scale, scale, 3 * scale}, {0, 3 * scale, scale, 2 * scale}, 1e308);
    check_table(table, 1e-14, [&](std::int64_t i) { return areas[i] / 9; });
  }
}

// DiscreteTables, PiecewiseLinearTables and weighted_index.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <krng/krng.hpp>
#include <krng/math.hpp>
#include <limits>
#include <utility>
#include <vector>

#include "support/errors.hpp"
#include "support/events.hpp"
#include "support/pearson.hpp"
#include "support/scripted_engine.hpp"
#include "support/spaces.hpp"
#include "weights.hpp"

namespace krng::test {
namespace {

using OnHost = Kokkos::DefaultHostExecutionSpace;

template <class Space, class Layout = Kokkos::LayoutRight, class T = double>
auto matrix_of(const std::vector<T>& values, std::size_t rows) {
  const std::size_t width = values.size() / rows;
  Kokkos::View<T**, Layout, Space> matrix("matrix", rows, width);
  const auto host = Kokkos::create_mirror_view(matrix);
  for (std::size_t j = 0; j < values.size(); ++j) host(j / width, j % width) = values[j];
  Kokkos::deep_copy(matrix, host);
  return matrix;
}

/// Item i draws from row i mod size().
template <class Space, class Tables, class T = typename Tables::Row::result_type>
std::vector<T> drawn_from(const Tables& tables, int count) {
  const Kokkos::View<T*, Space> out("out", count);
  krng::parallel_for(
      "draw", Range<Space>(0, count), Streams(3),
      KOKKOS_LAMBDA(std::int64_t i, Generator& gen) { out(i) = tables[i % tables.size()](gen); });
  return to_vector(out);
}

/// The definition in the tables' entries, for weights that are normal numbers or zero.
std::vector<int> defined_choices(const std::vector<double>& weights, std::size_t rows, int count) {
  __extension__ using Wide = unsigned __int128;
  const std::size_t width = weights.size() / rows;
  std::vector<Wide> sums(weights.size());
  for (std::size_t start = 0; start < weights.size(); start += width) {
    const int top = std::ilogb(*std::max_element(&weights[start], &weights[start] + width));
    Wide sum = 0;
    for (std::size_t j = start; j < start + width; ++j) {
      sums[j] = sum += static_cast<std::uint64_t>(std::ldexp(weights[j], 62 - top));
    }
    int shift = 0;
    while (sum >> shift >> 63 != 0) ++shift;
    for (std::size_t j = start; j < start + width; ++j) sums[j] >>= shift;
  }
  std::vector<int> choices(count);
  for (int i = 0; i < count; ++i) {
    Generator gen = Streams(3)(i);
    const Wide* const row = &sums[i % rows * width];
    const Wide level = row[width - 1] * detail::next_word<std::uint64_t>(gen) >> 64;
    choices[i] = static_cast<int>(std::upper_bound(row, row + width, level) - row);
  }
  return choices;
}

/// Ragged weights, whose rows differ in scale by up to 2^1600.
std::vector<double> ragged_rows(std::size_t rows, std::size_t width) {
  std::vector<double> weights = ragged_weights(rows * width);
  for (std::size_t j = 0; j < weights.size(); ++j) {
    const double weight = j % width == j / width % width ? 0.25 : weights[j];
    weights[j] = std::ldexp(weight, static_cast<int>(j / width % 5) * 400 - 800);
  }
  return weights;
}

TEMPLATE_LIST_TEST_CASE("a row's draws are as defined, in any shape and layout", "", Spaces) {
  using Tables = DiscreteTables<int, TestType>;
  using Shape = std::pair<std::size_t, std::size_t>;
  Tables tables;
  for (const auto& [rows, width] : {Shape{1, 1}, Shape{1, 20'011}, Shape{3, 17'001}, Shape{37, 129},
                                    Shape{300, 64}, Shape{2100, 3}, Shape{5, 1}}) {
    CAPTURE(rows, width);
    const std::vector<double> weights = ragged_rows(rows, width);
    const std::vector<int> expected = defined_choices(weights, rows, 10'000);
    tables.build(matrix_of<TestType>(weights, rows));
    REQUIRE(tables.size() == static_cast<std::int64_t>(rows));
    CHECK(drawn_from<TestType>(tables, 10'000) == expected);
    const auto left = matrix_of<TestType, Kokkos::LayoutLeft>(weights, rows);
    CHECK(drawn_from<TestType>(Tables(TestType(), left), 10'000) == expected);
    const std::vector<double> first(weights.begin(), weights.begin() + width);
    CHECK(drawn_from<TestType>(Tables(Kokkos::subview(left, 0, Kokkos::ALL)), 100) ==
          defined_choices(first, 1, 100));
  }
}

TEMPLATE_LIST_TEST_CASE("a row follows its weights at any scale", "", Spaces) {
  constexpr float least = std::numeric_limits<float>::denorm_min();
  const std::vector<float> weights{1,         -0.0F,     2,          4, least,      0,
                                   2 * least, 4 * least, 0x1.8p125F, 1, 0x1.8p126F, 0x1.8p127F};
  const DiscreteTables<std::int8_t, TestType> tables(matrix_of<TestType>(weights, 3));
  const auto chosen = drawn_from<TestType>(tables, 90'000);
  for (std::size_t row = 0; row < 3; ++row) {
    std::vector<double> counts(4);
    for (std::size_t i = row; i < chosen.size(); i += 3) ++counts.at(chosen[i]);
    CHECK(counts[1] == 0);
    CHECK(std::fabs(pearson_deviate({counts[0], counts[2], counts[3]}, {1, 2, 4})) < 4);
  }
}

/// Checks values of the density that goes through (0, 0), (1, 3), (1, 1), (2, 1) and (4, 2).
template <class T>
void check_spectrum(const std::vector<T>& values, std::size_t row, std::size_t rows, double scale) {
  std::vector<double> counts(8);
  for (std::size_t i = row; i < values.size(); i += rows) {
    ++counts.at(static_cast<std::size_t>(std::floor(values[i] / scale * 2)));
  }
  CHECK(std::fabs(pearson_deviate(counts, {0.75, 2.25, 1, 1, 1.125, 1.375, 1.625, 1.875})) < 4);
}

TEMPLATE_LIST_TEST_CASE("a piecewise linear row follows its density at any scale", "", Spaces) {
  const std::vector<double> widths{1, 1e300, 1e-290, 1e300};
  std::vector<double> knots;
  for (const double width : widths) {
    for (const double x : {0, 1, 1, 2, 4}) knots.push_back(x * width);
  }
  std::vector<double> densities;
  for (const double height : {1.0, 1e300, 1e-300}) {
    for (const double y : {0, 3, 1, 1, 2}) densities.push_back(y * height);
  }
  // The last row is subnormal. It is written out, since fast-math would flush a product to zero.
  densities.insert(densities.end(), {0, 0x3p-1074, 0x1p-1074, 0x1p-1074, 0x2p-1074});
  const auto own_knots = matrix_of<TestType, Kokkos::LayoutLeft>(knots, 4);
  PiecewiseLinearTables<double, TestType> tables(own_knots, matrix_of<TestType>(densities, 4));
  const auto earlier = tables;
  Kokkos::deep_copy(own_knots, 0);  // the tables have their own copy
  const auto values = drawn_from<TestType>(tables, 200'000);
  for (std::size_t row = 0; row < 4; ++row) check_spectrum(values, row, 4, widths[row]);

  tables.build(weights_on<TestType>(std::vector<double>{0, 3, 3, 6, 12}),
               matrix_of<TestType>(densities, 4));
  const auto shared = drawn_from<TestType>(tables, 200'000);
  for (std::size_t row = 0; row < 4; ++row) check_spectrum(shared, row, 4, 3);
  CHECK(same_bits(drawn_from<TestType>(earlier, 200'000), values));

  const PiecewiseLinearTables<float, TestType> single(
      weights_on<TestType>(std::vector<float>{0, 1, 1, 2, 4}),
      weights_on<TestType>(std::vector<float>{0, 3e38F, 1e38F, 1e38F, 2e38F}));
  check_spectrum(drawn_from<TestType>(single, 50'000), 0, 1, 1);
}

TEMPLATE_LIST_TEST_CASE("building again neither allocates nor fences", "", Spaces) {
  const auto weights = matrix_of<TestType>(std::vector<double>{1, 0, 0, 0, 0, 1}, 2);
  const auto others = matrix_of<TestType>(std::vector<double>{0, 1, 0, 1, 0, 0}, 2);
  const auto knots = weights_on<TestType>(std::vector<double>{0, 1, 2});
  DiscreteTables<int, TestType> tables(weights);
  PiecewiseLinearTables<double, TestType> spectra(knots, weights);
  const auto copy = tables;
  const Events events = events_of([&] {
    tables.build(others);
    spectra.build(knots, others);
  });
  CHECK(events.bytes_allocated == 0);
  CHECK(events.fences == 0);
  CHECK(drawn_from<TestType>(copy, 2) == std::vector<int>{1, 0});
  CHECK(drawn_from<TestType>(spectra, 2)[1] < 1);
  check_region("krng::DiscreteTables::build", [&] { tables.build(weights); });
  check_region("krng::PiecewiseLinearTables::build", [&] { spectra.build(knots, weights); });

  tables.build(Kokkos::View<double**, TestType>("none", 0, 3));
  spectra.build(knots, Kokkos::View<double**, TestType>("none", 0, 3));
  CHECK(tables.size() + spectra.size() == 0);
  CHECK(drawn_from<TestType>(copy, 2) == std::vector<int>{0, 2});
}

TEST_CASE("a row is a distribution like any other") {
  const DiscreteTables<int> tables(
      matrix_of<Kokkos::DefaultExecutionSpace>(std::vector<double>{1, 1, 1, 0, 0, 1}, 2));
  const Kokkos::View<int*> out("out", 100);
  fill(out, Streams(1), tables[1]);
  CHECK(to_vector(out) == std::vector<int>(100, 2));
}

TEST_CASE("a bad weight names its row, and leaves the tables as they were") {
  std::vector<double> weights = ragged_rows(1500, 4);
  DiscreteTables<int, OnHost> tables(matrix_of<OnHost>(weights, 1500));
  const std::vector<int> before = drawn_from<OnHost>(tables, 3000);
  const auto build_with = [&](std::size_t place, double weight, std::size_t rows) {
    weights[place] = weight;
    tables.build(matrix_of<OnHost>(weights, rows));
  };
  KRNG_CHECK_INVALID("a weight is infinite, in row 1499", build_with(5999, HUGE_VAL, 1500));
  KRNG_CHECK_INVALID("a weight is negative, in row 100", build_with(401, -1e-320, 1500));
  KRNG_CHECK_INVALID("a weight is NaN, in row 0", build_with(300, std::nan(""), 2));
  CHECK(drawn_from<OnHost>(tables, 3000) == before);

  using Matrix = Kokkos::View<double**, OnHost>;
  KRNG_CHECK_INVALID("the rows have no weights", tables.build(Matrix("empty", 3, 0)));
  KRNG_CHECK_INVALID("than Int has values; got 129",
                     DiscreteTables<std::int8_t, OnHost>(Matrix("wide", 1, 129)));
}

TEST_CASE("bad knots and densities name their row") {
  const std::vector<double> good{0, 1, 2, 0, 1, 2};
  PiecewiseLinearTables<double, OnHost> tables(matrix_of<OnHost>(good, 2),
                                               matrix_of<OnHost>(good, 2));
  const std::vector<double> before = drawn_from<OnHost>(tables, 100);
  const auto build = [&](const std::vector<double>& knots, const std::vector<double>& densities) {
    tables.build(matrix_of<OnHost>(knots, 2), matrix_of<OnHost>(densities, 2));
  };
  KRNG_CHECK_INVALID("a density is negative, in row 1", build(good, {0, 1, 2, 0, 1, -2}));
  KRNG_CHECK_INVALID("a density is NaN, in row 0", build(good, {std::nan(""), 1, 2, 0, 1, 2}));
  KRNG_CHECK_INVALID("the knots decrease, in row 1", build({5, 6, 7, 0, 2, 1}, good));
  KRNG_CHECK_INVALID("a knot is not finite, in row 1", build({5, 6, 7, 0, 1, HUGE_VAL}, good));
  KRNG_CHECK_INVALID("overflows, in row 0", build({-1e308, 1e308, 1e308, 0, 1, 2}, good));
  KRNG_CHECK_INVALID("as many densities as knots; got 2", build(good, {1, 1, 1, 1}));
  KRNG_CHECK_INVALID("from 2 to 2^30 knots; got 1", build({1, 1}, {1, 1}));
  KRNG_CHECK_INVALID(
      "a row for each row",
      tables.build(matrix_of<OnHost>(std::vector<double>{0, 1, 2}, 1), matrix_of<OnHost>(good, 2)));
  CHECK(same_bits(drawn_from<OnHost>(tables, 100), before));
}

TEST_CASE("a row of zeros, or one that is missing, is an error only when it is drawn from") {
  const auto weights = matrix_of<OnHost>(std::vector<double>{0, 1, 0, 0}, 2);
  DiscreteTables<int, OnHost> tables(weights);
  const PiecewiseLinearTables<double, OnHost> spectra(weights_on<OnHost>(std::vector<double>{0, 1}),
                                                      weights);
  for (const std::uint64_t word : {std::uint64_t{0}, UINT64_MAX}) {
    ConstantEngine<std::uint64_t> engine{word};
    CHECK(tables[0](engine) == 1);
    CHECK(spectra[0](engine) < 1);
    KRNG_CHECK_INVALID("must not be all zeros; got 1", tables[1](engine));
    KRNG_CHECK_INVALID("must not be all zeros; got 1", spectra[1](engine));
  }
  KRNG_CHECK_INVALID("the row that is asked for; got 2", tables[2]);
  KRNG_CHECK_INVALID("the row that is asked for; got -1", spectra[-1]);
  const auto moved = std::move(tables);
  KRNG_CHECK_INVALID("the row that is asked for", tables[0]);  // NOLINT(bugprone-use-after-move)
  CHECK(moved.size() == 2);
}

template <class Space, class T>
std::vector<int> indices_by(const Kokkos::Array<T, 5>& weights) {
  const Kokkos::View<int*, Space> out("out", 50'000);
  krng::parallel_for(
      "choose", Range<Space>(0, 50'000), Streams(3),
      KOKKOS_LAMBDA(std::int64_t i, Generator& gen) { out(i) = weighted_index(weights, gen); });
  return to_vector(out);
}

TEMPLATE_LIST_TEST_CASE("weighted_index follows its weights at any scale", "", Spaces) {
  const std::vector<int> chosen = indices_by<TestType, double>({0, 1, 2, 4, 0});
  std::vector<double> counts(3);
  for (const int index : chosen) ++counts.at(index - 1);
  CHECK(std::fabs(pearson_deviate(counts, {1, 2, 4})) < 4);
  CHECK(indices_by<TestType, int>({0, 1, 2, 4, 0}) == chosen);
  CHECK(indices_by<TestType, double>({-0.0, 0x1p-1074, 0x1p-1073, 0x1p-1072, 0}) == chosen);
  CHECK(indices_by<TestType, double>({1e-300, 0x1.8p1021, 0x1.8p1022, 0x1.8p1023, 0}) == chosen);
  CHECK(indices_by<TestType, float>({0, 1, 2, 4, 0}) == chosen);
  CHECK(indices_by<TestType, float>({0, 0x1p-149F, 0x1p-148F, 0x1p-147F, 0}) == chosen);
}

TEST_CASE("weighted_index takes any list, and never chooses a weight of zero") {
  const Kokkos::Array<double, 5> weights{0, 1e-10, 0, 3, 0};
  const Exact<double> exact[] = {0.0, 1e-10, 0.0, 3.0, 0.0};
  const auto rows = matrix_of<OnHost, Kokkos::LayoutLeft>(std::vector<double>{9, 9, 9, 0, 1, 0}, 2);
  for (const auto& [word, index] : {std::pair{std::uint64_t{0}, 1}, std::pair{UINT64_MAX, 3}}) {
    ConstantEngine<std::uint64_t> engine{word};
    CHECK(weighted_index(weights, engine) == index);
    CHECK(weighted_index(exact, engine) == index);
    CHECK(weighted_index(weights.data(), 3, engine) == 1);
    CHECK(weighted_index(Kokkos::subview(rows, 1, Kokkos::ALL), engine) == 1);
  }
  const auto choose = [](const std::vector<double>& given) {
    return weighted_index(given.data(), given.size(), ScriptedEngine());
  };
  KRNG_CHECK_INVALID("not negative; got -1", choose({3, -1}));
  KRNG_CHECK_INVALID("not negative; got nan", choose({std::nan(""), 1}));
  KRNG_CHECK_INVALID("not negative; got inf", choose({1, HUGE_VAL}));
  KRNG_CHECK_INVALID("a weight must be above zero", choose({0, 0}));
  KRNG_CHECK_INVALID("from 1 to 2^31 - 1 weights; got 0", choose({}));
}

}  // namespace
}  // namespace krng::test

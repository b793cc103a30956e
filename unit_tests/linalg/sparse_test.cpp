// random_crs_matrix and SparseSignSketch.
#include <KokkosSparse_CrsMatrix.hpp>
#include <Kokkos_Core.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <krng/distributions/binomial.hpp>
#include <krng/linalg/random_crs_matrix.hpp>
#include <krng/linalg/sparse_sign_sketch.hpp>
#include <limits>
#include <map>
#include <set>
#include <support/errors.hpp>
#include <support/spaces.hpp>
#include <utility>
#include <vector>

#include "support.hpp"

namespace {

using namespace krng::test;  // NOLINT(google-build-using-namespace)
using krng::Streams;
using krng::linalg::random_crs_matrix;
using krng::linalg::SparseSignSketch;

template <class Space>
using Crs = KokkosSparse::CrsMatrix<double, int, typename Space::device_type>;
using Default = Kokkos::DefaultExecutionSpace;
using Row = std::vector<std::int64_t>;
using Pattern = std::vector<Row>;

template <class Matrix>
Pattern pattern_of(const Matrix& matrix) {
  const auto row_map = to_vector(matrix.graph.row_map);
  const auto entries = to_vector(matrix.graph.entries);
  REQUIRE(row_map.front() == 0);
  REQUIRE(static_cast<std::size_t>(row_map.back()) == entries.size());
  Pattern pattern;
  for (std::size_t i = 0; i + 1 < row_map.size(); ++i) {
    pattern.emplace_back(entries.begin() + row_map[i], entries.begin() + row_map[i + 1]);
  }
  return pattern;
}

/// The definition in linalg.hpp.
template <class Lengths>
Pattern documented_pattern(int rows, std::int64_t columns, const Lengths& lengths,
                           const Streams& step) {
  using Int = krng::UniformInt<std::int64_t>;
  Pattern pattern;
  for (int i = 0; i < rows; ++i) {
    const std::int64_t k = lengths(documented_family(step, 1)(i));
    krng::Generator gen = documented_family(step, 2)(i);
    std::set<std::int64_t> row;
    const auto missing = [&] { return k - static_cast<std::int64_t>(row.size()); };
    for (std::int64_t j = 0; missing() > 0; ++j) {
      if (4 * k <= columns) {
        row.insert(Int{0, columns - 1}(gen));
      } else if (Int{0, columns - j - 1}(gen) < missing()) {
        row.insert(j);
      }
    }
    pattern.emplace_back(row.begin(), row.end());
  }
  return pattern;
}

krng::UniformInt<int> always(int length) { return {length, length}; }

/// Pearson's statistic as a number of standard deviations, for equally likely rows.
double excess_chi_square(const Pattern& pattern, int possible_rows) {
  std::map<Row, int> counts;
  for (const Row& row : pattern) ++counts[row];
  REQUIRE(counts.size() == static_cast<std::size_t>(possible_rows));
  const double expected = static_cast<double>(pattern.size()) / possible_rows;
  double sum = 0;
  for (const auto& [row, count] : counts) sum += std::pow(count - expected, 2) / expected;
  return (sum - (possible_rows - 1)) / std::sqrt(2 * (possible_rows - 1));
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("a random matrix has the documented pattern and values", "", Spaces) {
  const int per_row = GENERATE(0, 1, 2, 7, 50, 51, 199, 200);
  const Streams step(per_row);
  const krng::Normal<double> normal{1, 2};
  const auto a = random_crs_matrix<Crs<TestType>>(TestType(), 300, 200, per_row, step, normal);
  CHECK(a.numRows() == 300);
  CHECK(a.numCols() == 200);
  CHECK(pattern_of(a) == documented_pattern(300, 200, always(per_row), step));
  CHECK(same_bits(to_vector(a.values), filled(300 * per_row, documented_family(step, 3), normal)));
}

TEMPLATE_LIST_TEST_CASE("rows draw their lengths from a distribution", "", Spaces) {
  const Streams step(1);
  const krng::UniformInt<int> lengths{0, 30};
  const auto a = random_crs_matrix<Crs<TestType>>(3000, 30, lengths, step, krng::Normal<double>{});
  CHECK(pattern_of(a) == documented_pattern(3000, 30, lengths, step));
  CHECK(same_bits(to_vector(a.values),
                  filled(a.nnz(), documented_family(step, 3), krng::Normal<double>{})));
}

TEST_CASE("columns beyond 2^32, and long rows") {
  using Wide = KokkosSparse::CrsMatrix<double, std::int64_t, Default::device_type, void, int>;
  const std::int64_t columns = GENERATE(std::int64_t{80'000}, std::int64_t{1} << 40);
  const auto a = random_crs_matrix<Wide>(2, columns, 20'000, Streams(2), krng::Normal<double>{});
  CHECK(pattern_of(a) == documented_pattern(2, columns, always(20'000), Streams(2)));
  KRNG_CHECK_INVALID("more than size_type can count",
                     random_crs_matrix<Wide>(1 << 16, columns, 1 << 15, krng::Normal<double>{}));
  KRNG_CHECK_INVALID("more entries than size_type can count; got 2147483648",
                     random_crs_matrix<Wide>(1 << 15, columns, always(1 << 16), Streams(2),
                                             krng::Normal<double>{}));
}

TEST_CASE("every set of columns is equally likely") {
  const auto pattern = [](int columns, const auto& per_row) {
    return pattern_of(random_crs_matrix<Crs<Default>>(40'000, columns, per_row, Streams(3),
                                                      krng::Normal<double>{}));
  };
  CHECK(std::abs(excess_chi_square(pattern(12, 3), 220)) < 5);  // by redrawing repeats
  CHECK(std::abs(excess_chi_square(pattern(10, 4), 210)) < 5);  // by selection sampling
  CHECK(std::abs(excess_chi_square(pattern(8, krng::Binomial<int>{8, 0.5}), 256)) < 5);
}

TEST_CASE("a random matrix takes one step, even if it is empty, and none if its shape is bad") {
  const krng::Source source(4);
  const krng::Normal<double> normal;
  const auto make = [&](std::int64_t rows, std::int64_t columns, const auto& per_row) {
    return random_crs_matrix<Crs<Default>>(rows, columns, per_row, source, normal);
  };
  CHECK(pattern_of(make(0, 5, 2)).empty());
  CHECK(pattern_of(make(0, 5, always(2))).empty());
  CHECK(pattern_of(make(3, 0, 0)) == Pattern(3));
  KRNG_CHECK_INVALID("rows must be from 0 to the largest ordinal_type; got -1", make(-1, 5, 2));
  KRNG_CHECK_INVALID("columns must be from 0 to the largest", make(5, std::int64_t{1} << 31, 2));
  KRNG_CHECK_INVALID("per_row must be from 0 to columns; got 6", make(5, 5, 6));
  KRNG_CHECK_INVALID("per_row must be from 0 to columns; got -1", make(5, 5, -1));
  CHECK(source.step() == 3);
  KRNG_CHECK_INVALID("drew a length below 0 or above columns", make(5, 5, always(6)));
  KRNG_CHECK_INVALID("drew a length below 0 or above columns", make(5, 5, always(-1)));
  KRNG_CHECK_INVALID("the distribution reaches",
                     random_crs_matrix<Crs<Default>>(5, 5, 2, source, krng::UniformInt<long>()));
  CHECK(source.step() == 3);

  krng::seed(4);
  CHECK(pattern_of(random_crs_matrix<Crs<Default>>(9, 99, 3, normal)) ==
        documented_pattern(9, 99, always(3), source.at(0)));
  CHECK(krng::default_source().step() == 1);
}

TEMPLATE_LIST_TEST_CASE("a sparse sign sketch is as documented, and multiplies", "", Spaces) {
  constexpr int rows = 20;
  constexpr int columns = 300;
  const TestType exec;
  const SparseSignSketch<double, TestType> sketch(exec, rows, columns, 3, Streams(5));
  CHECK(sketch.rows() == rows);
  CHECK(sketch.columns() == columns);

  const Streams step = documented_family(Streams(5), 5);
  const Pattern pattern = documented_pattern(columns, rows, always(3), step);
  std::vector<double> values;
  std::vector<double> dense(rows * columns);
  for (int e = 0; e < 3 * columns; ++e) {
    auto words = documented_family(step, 3).impl_engine(krng::detail::Domain::fill, e);
    values.push_back((words() < 0x80000000U ? 1 : -1) / std::sqrt(3.0));
    dense[pattern[e / 3][e % 3] * columns + e / 3] = values.back();
  }
  CHECK(pattern_of(sketch.transpose()) == pattern);
  CHECK(same_bits(to_vector(sketch.transpose().values), values));

  const auto check = [&](const auto& x, const auto& y) {
    krng::fill(exec, x, Streams(6), krng::Normal<double>{});
    Kokkos::deep_copy(exec, y, std::numeric_limits<double>::quiet_NaN());
    sketch.apply(exec, x, y);
    CHECK(are_close(by_rows(y), product(dense, by_rows(x), columns), 1e-13));
  };
  using Vector = Kokkos::View<double*, Kokkos::LayoutLeft, TestType>;
  using Matrix = Kokkos::View<double**, Kokkos::LayoutLeft, TestType>;
  check(Vector("x", columns), Vector("y", rows));
  check(Matrix("x", columns, 1), Matrix("y", rows, 1));
  check(Matrix("x", columns, 5), Matrix("y", rows, 5));
}

TEST_CASE("a sparse sign sketch keeps a vector's length") {
  using Vector = Kokkos::View<double*, Kokkos::LayoutLeft, Default>;
  constexpr int rows = 5000;
  const Vector x("x", 20'000);
  const Vector y("y", rows);
  krng::fill(x, Streams(7), krng::Uniform<double>{});  // all positive, so the signs must cancel
  SparseSignSketch<>(rows, 20'000, 8, Streams(7)).apply(x, y);
  CHECK(std::abs(squared_norm(by_rows(y)) / squared_norm(by_rows(x)) - 1) <
        5 * std::sqrt(2.0 / rows));
}

TEST_CASE("a sparse sign sketch of nothing, and bad shapes") {
  using Vector = Kokkos::View<double*, Kokkos::LayoutLeft, Default>;
  const krng::Source source(8);
  const Vector y("y", 3);
  Kokkos::deep_copy(y, 1.0);
  SparseSignSketch<>(3, 0, 2, source).apply(Vector("x", 0), y);
  CHECK(by_rows(y) == std::vector<double>(3));
  KRNG_CHECK_INVALID("rows must be from 1", SparseSignSketch<>(0, 5, 1, source));
  KRNG_CHECK_INVALID("columns must be from 0", SparseSignSketch<>(5, -1, 1, source));
  KRNG_CHECK_INVALID("per_column must be from 1 to rows; got 0",
                     SparseSignSketch<>(5, 9, 0, source));
  KRNG_CHECK_INVALID("per_column must be from 1 to rows; got 6",
                     SparseSignSketch<>(5, 9, 6, source));
  CHECK(source.step() == 1);

  SparseSignSketch<> moved(3, 4, 1, Streams(1));
  // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  CHECK(SparseSignSketch<>(std::move(moved)).rows() == 3);
  CHECK(moved.rows() + moved.columns() + moved.transpose().nnz() == 0);
  // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  KRNG_CHECK_INVALID("x must have as many rows as the sketch has columns; got 4",
                     SparseSignSketch<>(3, 5, 2, source).apply(Vector("x", 4), y));
}

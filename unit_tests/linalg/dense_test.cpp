// MultivariateNormal and GaussianSketch, in one file since gemm's headers are slow to compile.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstddef>
#include <krng/linalg/gaussian_sketch.hpp>
#include <krng/linalg/multivariate_normal.hpp>
#include <limits>
#include <support/errors.hpp>
#include <support/spaces.hpp>
#include <utility>
#include <vector>

#include "support.hpp"

namespace {

using namespace krng::test;  // NOLINT(google-build-using-namespace)
using krng::Streams;
using krng::linalg::GaussianSketch;
using krng::linalg::MultivariateNormal;

template <class Space, class T = double>
using Left = Kokkos::View<T**, Kokkos::LayoutLeft, Space>;
template <class Space, class T = double>
using Right = Kokkos::View<T**, Kokkos::LayoutRight, Space>;
template <class Space>
using Vector = Kokkos::View<double*, Kokkos::LayoutLeft, Space>;
template <class T>
using HostVector = Kokkos::View<const T*, Kokkos::HostSpace>;
template <class T>
using HostMatrix = Right<Kokkos::HostSpace, const T>;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Of rank 3, since x2 = x0 + x1 up to a constant. The pivots are 0, 3, 1.
template <class T>
constexpr T means[4] = {1, -2, 0, 100};
template <class T>
constexpr T covariances[16] = {4, 1, 5, 0, 1, 2, 3, -1, 5, 3, 8, -1, 0, -1, -1, 9};

template <class T, class Space>
MultivariateNormal<T, Space> example() {
  return {Space(), HostVector<T>(means<T>, 4), HostMatrix<T>(covariances<T>, 4, 4)};
}

/// The definition in linalg.hpp.
template <class T>
std::vector<T> documented_samples(const std::vector<T>& factor, int count, const Streams& step) {
  const auto z = filled(4 * count, documented_family(step, 0), krng::Normal<T>{});
  std::vector<T> x(z.size());
  for (std::size_t e = 0; e < x.size(); ++e) {
    for (const int p : {0, 3, 1}) x[e] = std::fma(factor[e % 4 * 4 + p], z[e / 4 * 4 + p], x[e]);
    x[e] += means<T>[e % 4];
  }
  return x;
}

template <class View>
View view_of_nans(const typename View::array_layout& shape) {
  View view("NaN", shape);
  const std::vector<double> nans(view.size(), not_a_number);
  krng::detail::upload(typename View::execution_space(), view, nans);
  return view;
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("samples have the documented bits in any layout", "", Spaces) {
  const TestType exec;
  const Streams step(1);
  const auto normal = example<double, TestType>();
  CHECK(normal.dimension() == 4);
  CHECK(normal.rank() == 3);
  const auto expected = documented_samples(by_rows(normal.factor()), 1001, step);

  const Left<TestType> left("left", 1001, 4);
  const Right<TestType> right("right", 1001, 4);
  normal.sample(exec, left, step);
  normal.sample(right, step);
  CHECK(same_bits(by_rows(left), expected));
  CHECK(same_bits(by_rows(right), expected));

  const auto in_float = example<float, TestType>();
  const Left<TestType, float> floats("floats", 77, 4);
  in_float.sample(floats, step);
  CHECK(in_float.rank() == 3);
  CHECK(same_bits(by_rows(floats), documented_samples(by_rows(in_float.factor()), 77, step)));
}

TEMPLATE_LIST_TEST_CASE("gemm gives the same samples up to rounding", "", Spaces) {
  const Streams step(2);
  const auto normal = example<double, TestType>();
  const auto expected = documented_samples(by_rows(normal.factor()), 99, step);
  const auto left = view_of_nans<Left<TestType>>(Kokkos::LayoutLeft(99, 4));
  const auto right = view_of_nans<Right<TestType>>(Kokkos::LayoutRight(99, 4));
  normal.sample_by_gemm(TestType(), left, Left<TestType>("normals", 99, 4), step);
  normal.sample_by_gemm(right, Right<TestType>("normals", 99, 4), step);
  CHECK(are_close(by_rows(left), expected, 1e-13));
  CHECK(are_close(by_rows(right), expected, 1e-13));
}

TEST_CASE("samples have the mean and covariance, and stay in its range") {
  using Space = Kokkos::DefaultExecutionSpace;
  constexpr int count = 100'000;
  const Right<Space> samples("samples", count, 4);
  example<double, Space>().sample(samples, Streams(3));
  std::vector<double> x = by_rows(samples);
  for (std::size_t e = 0; e < x.size(); ++e) x[e] -= means<double>[e % 4];

  const double* const c = covariances<double>;
  for (int i = 0; i < 4; ++i) {
    double sum = 0;
    for (int s = 0; s < count; ++s) sum += x[4 * s + i];
    CHECK(std::abs(sum / count) < 5 * std::sqrt(c[5 * i] / count));
    for (int j = 0; j <= i; ++j) {
      double products = 0;
      for (int s = 0; s < count; ++s) products += x[4 * s + i] * x[4 * s + j];
      const double variance = c[5 * i] * c[5 * j] + c[4 * i + j] * c[4 * i + j];
      CHECK(std::abs(products / count - c[4 * i + j]) < 5 * std::sqrt(variance / count));
    }
  }
  CHECK(are_close(product(x, {1, 1, -1, 0}, 4), std::vector<double>(count), 1e-13));
}

TEMPLATE_LIST_TEST_CASE("the parameters may be on the device, and strided", "", Spaces) {
  const Right<TestType> table("table", 4, 5);  // the covariance, then the mean
  std::vector<double> values;
  for (int i = 0; i < 4; ++i) {
    values.insert(values.end(), covariances<double> + 4 * i, covariances<double> + 4 * i + 4);
    values.push_back(means<double>[i]);
  }
  krng::detail::upload(TestType(), table, values);
  const MultivariateNormal<double, TestType> normal(
      Kokkos::subview(table, Kokkos::ALL, 4), Kokkos::subview(table, Kokkos::ALL, std::pair(0, 4)));
  CHECK(to_vector(normal.mean()) == std::vector<double>{1, -2, 0, 100});
  CHECK(same_bits(by_rows(normal.factor()), by_rows(example<double, TestType>().factor())));
}

TEST_CASE("MultivariateNormal takes one step a call, and none if it refuses") {
  using Space = Kokkos::DefaultExecutionSpace;
  const auto normal = example<double, Space>();
  const krng::Source source(4);
  const Left<Space> x("x", 5, 4);
  normal.sample(Left<Space>("none", 0, 4), source);
  normal.sample_by_gemm(Left<Space>("none", 0, 4), Left<Space>("none", 0, 4), source);
  MultivariateNormal<>().sample(Left<Space>("none", 5, 0), source);
  KRNG_CHECK_INVALID("samples must have dimension() columns; got 5",
                     normal.sample(Left<Space>("x", 4, 5), source));
  KRNG_CHECK_INVALID("normals must have the shape of samples",
                     normal.sample_by_gemm(x, Left<Space>("z", 6, 4), source));
  KRNG_CHECK_INVALID("the same memory", normal.sample_by_gemm(x, x, source));
  const Left<Space> both("both", 5, 8);
  const auto columns_from = [&](int first) { return Left<Space>(both.data() + 5L * first, 5, 4); };
  KRNG_CHECK_INVALID("overlap", normal.sample_by_gemm(columns_from(0), columns_from(3), source));
  normal.sample_by_gemm(columns_from(0), columns_from(4), Streams(1));
  const Left<Space> nowhere(static_cast<double*>(nullptr), 5, 4);
  KRNG_CHECK_INVALID("not allocated", normal.sample(nowhere, source));
  KRNG_CHECK_INVALID("not allocated", normal.sample_by_gemm(x, nowhere, source));
  CHECK(by_rows(x) == std::vector<double>(20));
  CHECK(source.step() == 3);

  krng::seed(4);
  normal.sample(x);
  CHECK(same_bits(by_rows(x), documented_samples(by_rows(normal.factor()), 5, source.at(0))));
  CHECK(krng::default_source().step() == 1);
}

TEST_CASE("MultivariateNormal refuses bad parameters") {
  const double values[] = {1, 1 + 1e-9, 1 + 1e-9, 1, not_a_number};
  const HostVector<double> mean(values, 2);
  const HostMatrix<double> barely_indefinite(values, 2, 2);
  KRNG_CHECK_INVALID("not positive semi-definite", MultivariateNormal<>(mean, barely_indefinite));
  CHECK(MultivariateNormal<>(mean, barely_indefinite, 1e-8).rank() == 1);
  KRNG_CHECK_INVALID("as many columns as rows; got 1",
                     MultivariateNormal<>(mean, HostMatrix<double>(values, 2, 1)));
  KRNG_CHECK_INVALID("mean must have an element for each row of covariance; got 2",
                     MultivariateNormal<>(mean, HostMatrix<double>(values, 1, 1)));
  KRNG_CHECK_INVALID("mean must be finite; got nan",
                     MultivariateNormal<>(HostVector<double>(values + 3, 2), barely_indefinite));
}

TEMPLATE_LIST_TEST_CASE("a Gaussian sketch has the documented bits, and multiplies", "", Spaces) {
  const TestType exec;
  const Streams step(5);
  const GaussianSketch<double, TestType> sketch(exec, 7, 50, step);
  CHECK(sketch.rows() == 7);
  CHECK(sketch.columns() == 50);
  CHECK(same_bits(to_vector(sketch.matrix()), filled(350, documented_family(step, 4),
                                                     krng::Normal<double>{0, 1 / std::sqrt(7.0)})));
  const auto check = [&](const auto& x, const auto& y) {
    krng::fill(x, Streams(6), krng::Normal<double>{});
    sketch.apply(exec, x, y);
    CHECK(are_close(by_rows(y), product(by_rows(sketch.matrix()), by_rows(x), 50), 1e-13));
  };
  check(Vector<TestType>("x", 50), view_of_nans<Vector<TestType>>(Kokkos::LayoutLeft(7)));
  for (const int n : {1, 3}) {
    check(Left<TestType>("x", 50, n), view_of_nans<Left<TestType>>(Kokkos::LayoutLeft(7, n)));
    check(Right<TestType>("x", 50, n), view_of_nans<Right<TestType>>(Kokkos::LayoutRight(7, n)));
  }

  // One column of a wider LayoutRight matrix, which an untransposed gemm takes for contiguous.
  const Right<TestType> wide("wide", 50, 2);
  const Right<TestType> y("y", 7, 1);
  krng::fill(wide, Streams(7), krng::Normal<double>{});
  sketch.apply(Right<TestType>(Kokkos::subview(wide, Kokkos::ALL, std::pair(1, 2))), y);
  const std::vector<double> column = product(by_rows(wide), {0, 1}, 2);
  CHECK(are_close(by_rows(y), product(by_rows(sketch.matrix()), column, 50), 1e-13));
}

TEST_CASE("a Gaussian sketch keeps a vector's length") {
  using Space = Kokkos::DefaultExecutionSpace;
  constexpr int rows = 5000;
  const Vector<Space> x("x", 40);
  const Vector<Space> y("y", rows);
  krng::fill(x, Streams(8), krng::Uniform<double>{});
  GaussianSketch<>(rows, 40, Streams(8)).apply(x, y);
  CHECK(std::abs(squared_norm(by_rows(y)) / squared_norm(by_rows(x)) - 1) <
        5 * std::sqrt(2.0 / rows));
}

TEST_CASE("a Gaussian sketch of nothing, and bad shapes") {
  using Space = Kokkos::DefaultExecutionSpace;
  const krng::Source source(9);
  const auto y = view_of_nans<Vector<Space>>(Kokkos::LayoutLeft(3));
  GaussianSketch<>(3, 0, source).apply(Vector<Space>("x", 0), y);
  CHECK(by_rows(y) == std::vector<double>(3));
  KRNG_CHECK_INVALID("rows must be from 1", GaussianSketch<>(0, 5, source));
  KRNG_CHECK_INVALID("columns must be from 0", GaussianSketch<>(5, -1, source));
  KRNG_CHECK_INVALID("more than any memory",
                     GaussianSketch<>(2'000'000'000, 2'000'000'000, source));
  CHECK(source.step() == 1);

  const GaussianSketch<> sketch(3, 3, source);
  const Vector<Space> longer("longer", 4);
  KRNG_CHECK_INVALID("x must have as many rows as the sketch has columns; got 4",
                     sketch.apply(longer, y));
  KRNG_CHECK_INVALID("y must have as many rows as the sketch; got 4", sketch.apply(y, longer));
  KRNG_CHECK_INVALID("y must have as many columns as x; got 1",
                     sketch.apply(Left<Space>("x", 3, 2), Left<Space>("y", 3, 1)));
  KRNG_CHECK_INVALID("must not be the same memory", sketch.apply(y, y));
  KRNG_CHECK_INVALID("overlap", sketch.apply(Vector<Space>(longer.data(), 3),
                                             Vector<Space>(longer.data() + 1, 3)));
}

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
TEST_CASE("a normal or a sketch that was moved from is empty") {
  using Space = Kokkos::DefaultExecutionSpace;
  auto normal = example<double, Space>();
  CHECK(decltype(normal)(std::move(normal)).rank() == 3);
  CHECK(normal.rank() + normal.dimension() + normal.factor().size() == 0);
  KRNG_CHECK_INVALID("dimension() columns", normal.sample(Left<Space>("x", 5, 4)));

  GaussianSketch<> sketch(3, 4, Streams(1));
  CHECK(GaussianSketch<>(std::move(sketch)).rows() == 3);
  KRNG_CHECK_INVALID("as many rows", sketch.apply(Vector<Space>("x", 4), Vector<Space>("y", 3)));
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)

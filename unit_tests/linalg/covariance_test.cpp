#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <cstddef>
#include <krng/distributions/normal.hpp>
#include <krng/linalg/detail/covariance.hpp>
#include <krng/streams/streams.hpp>
#include <limits>
#include <string>
#include <support/errors.hpp>
#include <support/spaces.hpp>
#include <vector>

namespace {

using Matrix = std::vector<double>;
using krng::detail::CovarianceFactor;

std::size_t order(const Matrix& a) { return std::lround(std::sqrt(a.size())); }

double usual_tolerance(const Matrix& a) { return static_cast<double>(order(a) + 64) * 0x1p-52; }

CovarianceFactor factor(const Matrix& a, double tolerance) {
  return krng::detail::factor_covariance(a, order(a), tolerance);
}

template <class T = double>
CovarianceFactor factor(const Matrix& a) {
  using krng::detail::ComputedIn;
  return krng::detail::factor_covariance(
      a, order(a), sizeof(T) == 4 ? ComputedIn::single_precision : ComputedIn::double_precision);
}

/// The matrix of element(i, j), rounded to T.
template <class T, class Element>
Matrix matrix_of(int n, const Element& element) {
  Matrix a;
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) a.push_back(static_cast<T>(element(i, j)));
  }
  return a;
}

double variance_of_difference(const CovarianceFactor& f, std::size_t i, std::size_t j) {
  const std::size_t n = f.pivots.size();
  double sum = 0;
  for (std::size_t k = 0; k < n; ++k) sum += std::pow(f.matrix[i * n + k] - f.matrix[j * n + k], 2);
  return sum;
}

/// K** - K* (K + noise I)^-1 K*^T in T, for 100 points on [0, 3], of which every `spacing`-th is
/// observed. As a user's solver would, it rounds the two halves of the matrix differently.
template <class T>
Matrix posterior(int spacing, T noise) {
  const int m = 100 / spacing;
  const auto kernel = [](int i, int j) { return T(std::exp(-0.5 * std::pow((i - j) / 9.9, 2))); };
  std::vector<std::vector<T>> rows(
      m);  // of K + noise I and then K*^T, for Gauss-Jordan elimination
  for (int i = 0; i < m; ++i) {
    for (int j = 0; j < m; ++j) rows[i].push_back(kernel(i * spacing, j * spacing));
    for (int j = 0; j < 100; ++j) rows[i].push_back(kernel(i * spacing, j));
    rows[i][i] += noise;
  }
  for (int p = 0; p < m; ++p) {
    for (int i = 0; i < m; ++i) {
      const T ratio = i == p ? 0 : rows[i][p] / rows[p][p];
      for (int j = 0; j < m + 100; ++j) rows[i][j] -= ratio * rows[p][j];
    }
  }
  return matrix_of<T>(100, [&](int i, int j) {
    T explained = 0;
    for (int k = 0; k < m; ++k) explained += kernel(i, k * spacing) * (rows[k][m + j] / rows[k][k]);
    return kernel(i, j) - explained;
  });
}

/// b b^T for an n x inner matrix, with the rounding errors of a user's loop.
Matrix gram(const Matrix& b, std::size_t n) {
  const std::size_t inner = b.size() / n;
  Matrix a(n * n);
  for (std::size_t e = 0; e < a.size(); ++e) {
    for (std::size_t k = 0; k < inner; ++k) a[e] += b[e / n * inner + k] * b[e % n * inner + k];
  }
  return a;
}

Matrix random_covariance(std::size_t n, std::size_t rank, int seed) {
  krng::Generator gen = krng::Streams(seed)(0);
  Matrix b(n * rank);
  for (double& x : b) x = krng::normal<double>(gen);
  return gram(b, n);
}

/// Whether F F^T is the matrix, to within what the entry promises.
bool reproduces(const CovarianceFactor& f, const Matrix& a) {
  const std::size_t n = order(a);
  const Matrix again = gram(f.matrix, n);
  for (std::size_t e = 0; e < a.size(); ++e) {
    const double scale = std::sqrt(a[e / n * (n + 1)]) * std::sqrt(a[e % n * (n + 1)]);
    if (!(std::abs(again[e] - a[e]) <= 2 * usual_tolerance(a) * scale)) return false;
  }
  return true;
}

/// The largest error in F F^T, as a share of the largest variance.
double largest_error(const CovarianceFactor& f, const Matrix& a) {
  const Matrix again = gram(f.matrix, order(a));
  double error = 0;
  for (std::size_t e = 0; e < a.size(); ++e) error = std::max(error, std::abs(again[e] - a[e]));
  return error / *std::max_element(a.begin(), a.end());
}

/// The definition in linalg.hpp. Unlike the library, it updates the whole matrix at each pivot.
Matrix documented_factor(const Matrix& a) {
  const std::size_t n = order(a);
  Matrix sigma(n);
  Matrix c(n * n);
  Matrix f(n * n);
  for (std::size_t i = 0; i < n; ++i) {
    sigma[i] = std::sqrt(a[i * n + i]);
    c[i * n + i] = 1;
    for (std::size_t j = 0; j < i; ++j) {
      c[i * n + j] = c[j * n + i] = a[i * n + j] / sigma[i] / sigma[j];
    }
  }
  std::vector<std::size_t> rest(n);
  for (std::size_t i = 0; i < n; ++i) rest[i] = i;
  while (!rest.empty()) {
    std::size_t p = rest[0];
    for (const std::size_t i : rest) p = c[i * n + i] > c[p * n + p] ? i : p;
    if (c[p * n + p] <= usual_tolerance(a)) break;
    Matrix l(n);
    l[p] = std::sqrt(c[p * n + p]);
    rest.erase(std::find(rest.begin(), rest.end(), p));
    for (const std::size_t i : rest) l[i] = c[i * n + p] / l[p];
    for (std::size_t i = 0; i < n; ++i) f[i * n + p] = l[i] * sigma[i];
    for (std::size_t e = 0; e < n * n; ++e) c[e] = std::fma(-l[e / n], l[e % n], c[e]);
  }
  return f;
}

}  // namespace

TEST_CASE("the factor has the documented bits") {
  const Matrix a = random_covariance(12, GENERATE(5, 40), 1);
  CHECK(krng::test::same_bits(factor(a).matrix, documented_factor(a)));
}

TEST_CASE("covariances whose factor is known") {
  CHECK(factor({}).rank == 0);
  CHECK(factor({0, 0, 0, -0.0}).matrix == Matrix{0, 0, 0, 0});
  CHECK(factor({9, 0, 0, 0, 0, 0, 0, 0, 2}).matrix == Matrix{3, 0, 0, 0, 0, 0, 0, 0, std::sqrt(2)});
  CHECK(factor({4, -6, -6, 9}).matrix == Matrix{2, 0, -3, 0});
  // The second variable repeats the first, where a factorisation without pivots divides by 0.
  const CovarianceFactor f = factor({1, 1, 0, 1, 1, 0, 0, 0, 4});
  CHECK(f.matrix == Matrix{1, 0, 0, 1, 0, 0, 0, 0, 2});
  CHECK(f.pivots == std::vector<int>{0, 2, 1});
  CHECK(f.rank == 2);
}

TEST_CASE("rounding errors change neither the rank nor the verdict") {
  const std::size_t n = GENERATE(2, 3, 10, 120);
  const std::size_t rank = GENERATE_COPY(std::size_t{1}, n / 2, n - 1, n + 5);
  for (int seed = 0; seed < (n < 100 ? 300 : 1); ++seed) {
    const Matrix a = random_covariance(n, rank, seed);
    CAPTURE(n, rank, seed);
    const CovarianceFactor f = factor(a);
    REQUIRE(f.rank == static_cast<int>(std::min(n, rank)));
    REQUIRE(reproduces(f, a));
  }
}

TEST_CASE("a Gaussian process's kernel, which is singular only by rounding, is accepted") {
  constexpr int n = 150;
  const double length = GENERATE(2.0, 5.0, 30.0, 1000.0);
  Matrix a(n * n);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) a[i * n + j] = std::exp(-0.5 * std::pow((i - j) / length, 2));
  }
  CHECK(reproduces(factor(a), a));
}

TEST_CASE("variance that float resolves is kept, however large the dimension") {
  const double correlation = GENERATE(0.9999, 0.999999);
  const Matrix a = matrix_of<float>(1000, [=](int i, int j) { return i == j ? 1 : correlation; });
  const CovarianceFactor f = factor<float>(a);
  CHECK(f.rank == 1000);
  CHECK(std::abs(variance_of_difference(f, 998, 999) / (2 - 2 * a[1]) - 1) < 1e-6);
}

TEST_CASE("one close pair among many variables stays a pair") {
  const Matrix a = matrix_of<float>(600, [](int i, int j) {
    return i == j ? 1 : i + j == 1 ? 0.99997 : 0;
  });
  REQUIRE(factor(a, 664 * 0x1p-23).rank == 599);
  CHECK(std::abs(variance_of_difference(factor<float>(a), 0, 1) / (2 - 2 * a[1]) - 1) < 1e-6);
}

TEST_CASE("a matrix that is singular but for float's rounding keeps the usual tolerance's factor") {
  const int n = GENERATE(3, 30, 200);
  const Matrix low = random_covariance(n, 2, n);
  for (const Matrix& a :
       {matrix_of<float>(n, [&](int i, int j) { return low[i * n + j]; }),
        matrix_of<float>(n, [=](int i, int j) { return (i == j ? 1 : 0) - 1.0 / n; }),
        matrix_of<float>(
            n, [=](int i, int j) { return std::exp(-std::pow(3.0 * (i - j) / n, 2)); })}) {
    CHECK(krng::test::same_bits(factor<float>(a).matrix, factor(a, (n + 64) * 0x1p-23).matrix));
  }
}

TEST_CASE("a Gaussian process's posterior, from the usual subtraction, is accepted") {
  for (const Matrix& a : {posterior(5, 1e-2), posterior(5, 1e-4), posterior(10, 0.0)}) {
    KRNG_CHECK_INVALID("would pass with tolerance", factor(a, usual_tolerance(a)));
    CHECK(largest_error(factor(a), a) < 1e-9);
  }
  const Matrix a = posterior(5, 1e-2F);
  CHECK(largest_error(factor<float>(a), a) < 2e-3);
}

TEST_CASE("an indefinite matrix is refused with the tolerance that lets it pass") {
  const double excess = GENERATE(1e-5, 1e-4, 1e-3);
  const Matrix a =
      matrix_of<double>(100, [=](int i, int j) { return (i == j ? 1 : 0) - (1 + excess) / 100; });
  const std::string message = krng::test::error_of([&] { factor(a); });
  REQUIRE_THAT(message, Catch::Matchers::ContainsSubstring("would pass with tolerance "));
  const double named = std::stod(message.substr(message.rfind(' ')));
  CHECK(factor(a, named).rank == 99);
  KRNG_CHECK_INVALID("not positive semi-definite", factor(a, named / 10));
  KRNG_CHECK_INVALID("No tolerance would let it pass", factor({1, 2, 2, 1}));
}

TEST_CASE("the variables' units do not matter") {
  const Matrix a = {1e300, 0.5, 0.5, 1e-300};
  CHECK(factor(a).rank == 2);
  CHECK(reproduces(factor(a), a));
  KRNG_CHECK_INVALID("(1, 0) exceeds the product", factor({1e300, 1.001, 1.001, 1e-300}));
}

TEST_CASE("a bad covariance is refused with its cause") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  constexpr double inf = std::numeric_limits<double>::infinity();
  KRNG_CHECK_INVALID("covariance (0, 1) must be finite; got nan", factor({1, nan, 0, 1}));
  KRNG_CHECK_INVALID("covariance (1, 1) must be finite; got inf", factor({1, 0, 0, inf}));
  KRNG_CHECK_INVALID("not symmetric: (1, 0) differs from (0, 1); got 0.5", factor({1, 0, 0.5, 1}));
  KRNG_CHECK_INVALID("not symmetric", factor({1, 1e-30, 0, 0}));
  KRNG_CHECK_INVALID("not positive semi-definite: the variance (1, 1)", factor({1, 0, 0, -1e-9}));
  KRNG_CHECK_INVALID("not positive semi-definite: (1, 0) exceeds", factor({1, 2, 2, 1}));
  KRNG_CHECK_INVALID("not positive semi-definite: (1, 0) exceeds", factor({0, 1e-9, 1e-9, 1}));
  KRNG_CHECK_INVALID("not positive semi-definite", factor({1e-300, 1e300, 1e300, 1e-300}));
  // Each pair of variables is possible, but not all three.
  KRNG_CHECK_INVALID("variance left to variable 2 is negative",
                     factor({1, -0.6, -0.6, -0.6, 1, -0.6, -0.6, -0.6, 1}));
  // No pivot is negative.
  KRNG_CHECK_INVALID("leave (2, 1) no variance, but a correlation; got -1",
                     factor({1, 1, 1, 1, 1, 0, 1, 0, 1}));
}

TEST_CASE("a larger tolerance admits a noisier covariance") {
  const Matrix a = {1, 1 + 2e-9, 1 + 1e-9, 1};
  KRNG_CHECK_INVALID("not symmetric", factor(a));
  CHECK(factor(a, 1e-8).rank == 1);
  CHECK(factor({1, 1, 1, 1}, 0).rank == 1);
  KRNG_CHECK_INVALID("tolerance must be at least 0 and below 1; got -1", factor(a, -1));
  KRNG_CHECK_INVALID("tolerance must be at least 0 and below 1; got 1", factor(a, 1));
}

// The digests of the parts of krng::linalg that pass through no BLAS sum. They are checked only in
// a build with Kokkos Kernels, and cover a `MultivariateNormal`'s factor and samples, the factor of
// a covariance with pivots below the usual tolerance, sparse matrices with even and ragged rows,
// and the matrices of both sketches.
#include <KokkosSparse_CrsMatrix.hpp>
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/distributions/binomial.hpp>
#include <krng/linalg.hpp>

#include "../buffer.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

/// The elements of a contiguous View, in the order of memory.
template <class View>
Words in_memory_order(const View& view) {
  using T = typename View::non_const_value_type;
  return row_major(Kokkos::View<const T*, typename View::memory_space>(view.data(), view.size()));
}

template <class Matrix>
Words sparse_words(const Matrix& matrix) {
  Words words = in_memory_order(matrix.graph.row_map);
  append(words, in_memory_order(matrix.graph.entries));
  append(words, in_memory_order(matrix.values));
  return words;
}

/// Returns a MultivariateNormal's factor and then its samples, for a random walk's covariance.
template <class Space>
Words multivariate_normal(const Streams& streams) {
  constexpr int dimension = 12;
  const Kokkos::View<double*, Kokkos::HostSpace> mean("krng::catalog", dimension);
  const Kokkos::View<double**, Kokkos::HostSpace> covariance("krng::catalog", dimension, dimension);
  for (int i = 0; i < dimension; ++i) {
    mean(i) = i;
    for (int j = 0; j < dimension; ++j) covariance(i, j) = 1 + std::min(i, j);
  }
  const linalg::MultivariateNormal<double, Space> normal(mean, covariance);
  const Kokkos::View<double**, Kokkos::LayoutRight, Space> samples("krng::catalog", 1000,
                                                                   dimension);
  normal.sample(samples, streams);
  Words words = in_memory_order(normal.factor());
  append(words, in_memory_order(samples));
  return words;
}

/// The factor of a random walk that starts far from 0. Its steps have 2^-46 of the variance, which
/// is less than the usual tolerance and yet no rounding error.
template <class Space>
Words close_covariance(const Streams& /*streams*/) {
  constexpr int dimension = 100;
  const Kokkos::View<double*, Kokkos::HostSpace> mean("krng::catalog", dimension);
  const Kokkos::View<double**, Kokkos::HostSpace> covariance("krng::catalog", dimension, dimension);
  for (int i = 0; i < dimension; ++i) {
    for (int j = 0; j < dimension; ++j) {
      covariance(i, j) = static_cast<double>((std::int64_t{1} << 46) + std::min(i, j));
    }
  }
  return in_memory_order(linalg::MultivariateNormal<double, Space>(mean, covariance).factor());
}

template <class Space, class PerRow>
Words crs_matrix(const Streams& streams, const PerRow& per_row) {
  using Matrix = KokkosSparse::CrsMatrix<double, int, typename Space::device_type>;
  return sparse_words(
      linalg::random_crs_matrix<Matrix>(1000, 100, per_row, streams, Normal<double>{}));
}

template <class Space>
Words gaussian_sketch(const Streams& streams) {
  return in_memory_order(linalg::GaussianSketch<double, Space>(30, 700, streams).matrix());
}

template <class Space>
Words sparse_sign_sketch(const Streams& streams) {
  return sparse_words(linalg::SparseSignSketch<double, Space>(30, 700, 3, streams).transpose());
}

}  // namespace

KRNG_CATALOG_SECTION(add_linalg) {
  append(backend.calls, {{"linalg", "multivariate_normal", multivariate_normal<Space>},
                         {"linalg", "close_covariance", close_covariance<Space>},
                         {"linalg", "crs_matrix", crs_matrix<Space, int>, 7},
                         {"linalg", "ragged_crs_matrix", crs_matrix<Space, Binomial<int>>,
                          Binomial<int>{100, 0.25}},
                         {"linalg", "gaussian_sketch", gaussian_sketch<Space>},
                         {"linalg", "sparse_sign_sketch", sparse_sign_sketch<Space>}});
}

}  // namespace krng::catalog

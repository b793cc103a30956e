// Every call of krng::linalg launches its kernels inside a named profiling region.
#include <krng/distributions/uniform.hpp>
#include <krng/linalg.hpp>

#include "support/events.hpp"

namespace krng::test {
namespace {

TEST_CASE("random matrices and their products open regions") {
  const Kokkos::View<double*> x("x", 6);
  const Kokkos::View<double*> y("y", 3);
  linalg::GaussianSketch<> dense;
  check_region("krng::linalg::GaussianSketch", [&] { dense = linalg::GaussianSketch<>(3, 6); });
  check_region("krng::linalg::GaussianSketch::apply", [&] { dense.apply(x, y); });
  linalg::SparseSignSketch<> sparse;
  check_region("krng::linalg::SparseSignSketch",
               [&] { sparse = linalg::SparseSignSketch<>(3, 6, 2); });
  check_region("krng::linalg::SparseSignSketch::apply", [&] { sparse.apply(x, y); });
  check_region("krng::linalg::random_crs_matrix", [] {
    linalg::random_crs_matrix<linalg::SparseSignSketch<>::matrix_type>(3, 6, 2, Uniform<double>{});
  });
}

TEST_CASE("the multivariate normal opens regions") {
  const Kokkos::View<double*> mean("mean", 3);
  const Kokkos::View<double**> covariance("covariance", 3, 3);
  Kokkos::deep_copy(covariance, 1.0);
  const Kokkos::View<double**> samples("samples", 10, 3);
  const Kokkos::View<double**> normals("normals", 10, 3);
  linalg::MultivariateNormal<> law;
  check_region("krng::linalg::MultivariateNormal",
               [&] { law = linalg::MultivariateNormal<>(mean, covariance); });
  check_region("krng::linalg::MultivariateNormal::sample", [&] { law.sample(samples); });
  check_region("krng::linalg::MultivariateNormal::sample_by_gemm",
               [&] { law.sample_by_gemm(samples, normals); });
}

}  // namespace
}  // namespace krng::test

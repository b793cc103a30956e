/// @file
/// MultivariateNormal, which draws vectors of correlated normal values.
#ifndef KRNG_LINALG_MULTIVARIATE_NORMAL_HPP
#define KRNG_LINALG_MULTIVARIATE_NORMAL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <KokkosBlas3_gemm.hpp>
#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/linalg/detail/covariance.hpp>
#include <krng/linalg/detail/host_copies.hpp>
#include <krng/linalg/detail/operands.hpp>
#include <krng/linalg/detail/step.hpp>
#include <krng/math/detail/real.hpp>
#include <optional>
#include <type_traits>
#include <vector>

namespace krng {
namespace detail {

/// Turns a row of standard normals z into mean + F z, in place. A value needs only its own normal
/// and those of earlier pivots, so starting from the last pivot overwrites none that is still
/// needed.
template <class T, class Samples>
struct Correlate {
  Samples samples;
  const T* mean;
  const T* factor;
  const int* pivots;
  int rank;

  KOKKOS_FUNCTION void operator()(std::int64_t sample) const {
    using X = Real<T>;
    const int dimension = samples.extent_int(1);
    for (int place = dimension - 1; place >= 0; --place) {
      const int i = pivots[place];
      const T* const row = factor + std::int64_t{i} * dimension;
      const int terms = place < rank ? place + 1 : rank;
      X sum = 0;
      for (int k = 0; k < terms; ++k) sum = fma(X(row[pivots[k]]), samples(sample, pivots[k]), sum);
      samples(sample, i) = (sum + mean[i]).value();
    }
  }
};

template <class T, class Samples>
struct SetToMean {
  Samples samples;
  const T* mean;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const std::size_t inner = samples.extent(is_layout_left<Samples> ? 0 : 1);
    const std::size_t sample = is_layout_left<Samples> ? index % inner : index / inner;
    const std::size_t i = is_layout_left<Samples> ? index / inner : index % inner;
    samples(sample, i) = mean[i];
  }
};

}  // namespace detail

namespace linalg {

/// The multivariate normal distribution with a given mean vector and covariance matrix. The
/// covariance may be singular.
///
/// The constructor finds a matrix `F` for which `F F^T` is the covariance. A sample is then
/// `mean + F z`, where `z` is a vector of standard normals. `factor()`, `rank()` and the results of
/// `sample` have the same bits on every backend. linalg.hpp defines them.
///
/// @requires `T` is `float` or `double`. `mean` is a View of `n` finite values of `T`, and
/// `covariance` is an `n` by `n` View of them, in any memory and layout. The covariance is
/// symmetric and positive semi-definite, to within the tolerance.
/// @cost The constructor waits for `exec`, and factors the covariance on one host thread in
/// `O(n^3)` time. It keeps the `n` by `n` factor in the memory of `Device`, and copies share it. A
/// sample takes `n` normals and at most `n * rank()` multiply-adds. `sample` allocates nothing.
/// @fails The constructor throws `std::invalid_argument` for a bad shape, value or tolerance. For a
/// covariance that is not symmetric or not positive semi-definite, the message gives the reason and
/// the smallest round `tolerance` that would let it pass. `sample` and `sample_by_gemm` throw it
/// for a View that has the wrong shape or is not allocated, and `sample_by_gemm` also for Views
/// that overlap. A call that throws takes no step.
///
/// ```cpp
/// const Kokkos::View<double*, Kokkos::HostSpace> mean("mean", 2);
/// const Kokkos::View<double**, Kokkos::HostSpace> covariance("covariance", 2, 2);
/// covariance(0, 0) = covariance(1, 1) = 1.0;
/// covariance(0, 1) = covariance(1, 0) = 0.8;
/// const krng::linalg::MultivariateNormal<double> normal(mean, covariance);
///
/// const Kokkos::View<double**> samples("samples", 1000, 2);  // one draw in each row
/// normal.sample(samples, krng::Source(42));
/// ```
///
/// **The tolerance.** Rounding often leaves a computed covariance not quite symmetric or positive
/// semi-definite, so `MultivariateNormal` factors it to within a tolerance. An entry may be wrong
/// by that share of the product of its two standard deviations. The factorisation stops when no
/// variable has more than that share of its variance left, and the variance that is left is not
/// drawn.
///
/// If you give no tolerance, it starts as (n + 64) epsilon, where n is the dimension and epsilon is
/// that of `T`. krng then adapts it to the matrix:
///
/// - **If the matrix fails**, as the posterior of a Gaussian process does after its subtraction,
///   the tolerance rises by powers of ten until the matrix passes. The limit is 1e-6 for `double`
///   and 1e-3 for `float`. Below dimension 100, that limit is multiplied by (n / 100)^2.
/// - **If the variance that is left is real**, as with correlations of 0.9999 in `float`, the
///   factorisation goes on. Let e be the variance that errors of one epsilon could leave to a
///   variable. Its variance counts as real if it is above 64 e. Being above e is enough if that
///   holds for half of the remaining variables, and for at least 8 of them.
///
/// A variance that should be 0 may come out slightly negative. krng takes the largest entry in the
/// rows whose variance is not positive as the size of that noise. If 16 times the noise is at most
/// the tolerance times the median variance, then errors of that size are allowed in every entry.
template <class T = double, class Device = Kokkos::DefaultExecutionSpace>
class MultivariateNormal {
  static_assert(detail::is_real<T>,
                "krng::linalg::MultivariateNormal<T>: T must be float or double");
  template <class ExecutionSpace>
  using Range = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>>;

 public:
  /// The execution space that a call uses if it is given none.
  using execution_space = typename Device::execution_space;
  /// The type of the View that `mean()` returns.
  using mean_type = Kokkos::View<const T*, Device>;
  /// The type of the View that `factor()` returns.
  using factor_type = Kokkos::View<const T**, Kokkos::LayoutRight, Device>;

  /// Makes a distribution of dimension 0, to be assigned later. A MultivariateNormal that was moved
  /// from is in the same state.
  MultivariateNormal() = default;

  /// Waits for `exec`, and factors the covariance on the host.
  ///
  /// `tolerance` is the error allowed in an entry of the covariance, as a share of the product of
  /// the two variables' standard deviations. It is at least 0 and below 1. If you give none, krng
  /// chooses one to suit the matrix, by the rules in the class's entry.
  template <class ExecutionSpace, class Mean, class Covariance,
            detail::IfExecutionSpace<ExecutionSpace> = 0>
  MultivariateNormal(const ExecutionSpace& exec, const Mean& mean, const Covariance& covariance,
                     std::optional<double> tolerance = {}) {
    static_assert(Mean::rank() == 1 && Covariance::rank() == 2,
                  "krng::linalg::MultivariateNormal: mean must be a View of rank 1, and covariance "
                  "one of rank 2");
    static_assert(std::is_same_v<typename Mean::non_const_value_type, T> &&
                      std::is_same_v<typename Covariance::non_const_value_type, T>,
                  "krng::linalg::MultivariateNormal<T>: mean and covariance must hold T");
    const detail::Region region("krng::linalg::MultivariateNormal");
    const std::size_t n = covariance.extent(0);
    detail::require(
        covariance.extent(1) == n,
        "krng::linalg::MultivariateNormal: covariance must have as many columns as rows",
        covariance.extent(1));
    detail::require(mean.extent(0) == n,
                    "krng::linalg::MultivariateNormal: mean must have an element for each row of "
                    "covariance",
                    mean.extent(0));
    const std::vector<double> centre = detail::read_on_host(exec, mean);
    for (const double x : centre) {
      detail::require(detail::is_finite(x), "krng::linalg::MultivariateNormal: mean must be finite",
                      x);
    }
    const std::vector<double> matrix = detail::read_on_host(exec, covariance);
    constexpr auto type = std::is_same_v<T, float> ? detail::ComputedIn::single_precision
                                                   : detail::ComputedIn::double_precision;
    const detail::CovarianceFactor factor = tolerance
                                                ? detail::factor_covariance(matrix, n, *tolerance)
                                                : detail::factor_covariance(matrix, n, type);

    const auto memory =
        Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::linalg::MultivariateNormal");
    mean_ = Kokkos::View<T*, Device>(memory, n);
    factor_ = Kokkos::View<T**, Kokkos::LayoutRight, Device>(memory, n, n);
    pivots_ = Kokkos::View<int*, Device>(memory, n);
    rank_ = factor.rank;
    detail::upload(exec, *mean_, centre);
    detail::upload(exec, *factor_, factor.matrix);
    detail::upload(exec, pivots_, factor.pivots);
  }

  /// Factors the covariance on the host, after waiting for the default instance of
  /// `execution_space`.
  template <class Mean, class Covariance, detail::IfNotExecutionSpace<Mean> = 0>
  MultivariateNormal(const Mean& mean, const Covariance& covariance,
                     std::optional<double> tolerance = {})
      : MultivariateNormal(execution_space(), mean, covariance, tolerance) {}

  /// Returns `n`, the number of values in a sample.
  [[nodiscard]] std::int64_t dimension() const { return mean_->extent(0); }
  /// Returns the rank of the covariance, to within the tolerance.
  [[nodiscard]] std::int64_t rank() const { return *rank_; }
  /// Returns the mean, in the memory of `Device`.
  [[nodiscard]] mean_type mean() const { return *mean_; }

  /// Returns the square matrix `F` for which `F F^T` is the covariance, in the memory of `Device`.
  [[nodiscard]] factor_type factor() const { return *factor_; }

  /// Writes one draw to each row of `samples`, asynchronously on `exec`. `samples` is a View of
  /// `T**` with `dimension()` columns, and its layout does not change the values. `from` is a
  /// Streams, or a Source, of which the call takes one step.
  template <class ExecutionSpace, class Samples, detail::IfExecutionSpace<ExecutionSpace> = 0>
  void sample(const ExecutionSpace& exec, const Samples& samples,
              const detail::StepArgument& from = default_source()) const {
    const detail::Region region("krng::linalg::MultivariateNormal::sample");
    check<ExecutionSpace>(samples);
    fill_normals(exec, samples, from);
    Kokkos::parallel_for("krng::linalg::MultivariateNormal::sample",
                         Range<ExecutionSpace>(exec, 0, samples.extent(0)),
                         detail::Correlate<T, Samples>{samples, mean_->data(), factor_->data(),
                                                       pivots_.data(), *rank_});
  }

  /// Writes one draw to each row of `samples`, on the default instance of `execution_space`.
  template <class Samples, detail::IfNotExecutionSpace<Samples> = 0>
  void sample(const Samples& samples, const detail::StepArgument& from = default_source()) const {
    sample(execution_space(), samples, from);
  }

  /// Writes the draws that `sample` would, but multiplies by `F` with `gemm`, which suits large
  /// dimensions. The values equal those of `sample` only up to rounding, and depend on the BLAS.
  ///
  /// `normals` is left holding the standard normals, which do have the same bits on every backend.
  /// It has the shape of `samples` and must not overlap it. The two Views are both `LayoutLeft` or
  /// both `LayoutRight`, and have at most 2^31 - 1 rows.
  template <class ExecutionSpace, class Samples, class Normals,
            detail::IfExecutionSpace<ExecutionSpace> = 0>
  void sample_by_gemm(const ExecutionSpace& exec, const Samples& samples, const Normals& normals,
                      const detail::StepArgument& from = default_source()) const {
    static_assert(detail::have_blas_layout<Samples, Normals>,
                  "krng::linalg::MultivariateNormal::sample_by_gemm: samples and normals must both "
                  "be LayoutLeft or both LayoutRight");
    const detail::Region region("krng::linalg::MultivariateNormal::sample_by_gemm");
    check<ExecutionSpace>(samples);
    detail::require(
        normals.extent(0) == samples.extent(0) && normals.extent(1) == samples.extent(1),
        "krng::linalg::MultivariateNormal: normals must have the shape of samples");
    detail::require(
        !detail::views_overlap(normals, samples),
        "krng::linalg::MultivariateNormal: normals and samples are the same memory, or overlap");
    detail::require(detail::fits_blas(samples),
                    "krng::linalg::MultivariateNormal: gemm takes at most 2^31 - 1 samples",
                    samples.extent(0));
    fill_normals(exec, normals, from);
    Kokkos::parallel_for("krng::linalg::MultivariateNormal::mean",
                         Range<ExecutionSpace>(exec, 0, samples.size()),
                         detail::SetToMean<T, Samples>{samples, mean_->data()});
    KokkosBlas::gemm(exec, "N", detail::is_layout_right<Samples> ? "T" : "N", 1, normals,
                     detail::read_as<typename Samples::array_layout>(*factor_), 1, samples);
  }

  /// Writes one draw to each row of `samples` by `gemm`, on the default instance of
  /// `execution_space`.
  template <class Samples, class Normals, detail::IfNotExecutionSpace<Samples> = 0>
  void sample_by_gemm(const Samples& samples, const Normals& normals,
                      const detail::StepArgument& from = default_source()) const {
    sample_by_gemm(execution_space(), samples, normals, from);
  }

 private:
  template <class ExecutionSpace, class Samples>
  void check(const Samples& samples) const {
    static_assert(Samples::rank() == 2 && std::is_same_v<typename Samples::value_type, T>,
                  "krng::linalg::MultivariateNormal<T>: samples must be a View of T**");
    static_assert(detail::can_access<ExecutionSpace, Samples, mean_type>,
                  "krng::linalg::MultivariateNormal: the execution space cannot access the memory");
    detail::require(samples.extent(1) == mean_->extent(0),
                    "krng::linalg::MultivariateNormal: samples must have dimension() columns",
                    samples.extent(1));
    detail::require(samples.size() == 0 || samples.data() != nullptr,
                    "krng::linalg::MultivariateNormal: samples is not allocated");
  }

  template <class ExecutionSpace, class Normals>
  static void fill_normals(const ExecutionSpace& exec, const Normals& normals,
                           const detail::StepArgument& from) {
    from.with_step([&](const Streams& step) {
      krng::fill(exec, normals, linalg_family(step, detail::LinalgUse::multivariate_normal),
                 Normal<T>{});
    });
  }

  detail::EmptiedByMove<Kokkos::View<T*, Device>> mean_;
  detail::EmptiedByMove<Kokkos::View<T**, Kokkos::LayoutRight, Device>> factor_;
  Kokkos::View<int*, Device> pivots_;
  detail::EmptiedByMove<int> rank_;
};

}  // namespace linalg
}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

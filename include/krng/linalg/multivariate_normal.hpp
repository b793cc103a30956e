#ifndef KRNG_LINALG_MULTIVARIATE_NORMAL_HPP
#define KRNG_LINALG_MULTIVARIATE_NORMAL_HPP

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
#include <krng/math/detail/exact.hpp>
#include <optional>
#include <type_traits>
#include <vector>

namespace krng {
namespace detail {

/// Turns a row of standard normals z into mean + F z. The last pivot goes first, since a value
/// needs only its own normal and those of earlier pivots.
template <class T, class Samples>
struct Correlate {
  Samples samples;
  const T* mean;
  const T* factor;
  const int* pivots;
  int rank;

  KOKKOS_FUNCTION void operator()(std::int64_t sample) const {
    using X = Exact<T>;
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

/// The normal distribution of a mean vector and a covariance matrix, which may be singular.
template <class T = double, class Device = Kokkos::DefaultExecutionSpace>
class MultivariateNormal {
  static_assert(detail::is_real<T>,
                "krng::linalg::MultivariateNormal<T>: T must be float or double");
  template <class ExecutionSpace>
  using Range = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>>;

 public:
  using execution_space = typename Device::execution_space;
  using mean_type = Kokkos::View<const T*, Device>;
  using factor_type = Kokkos::View<const T**, Kokkos::LayoutRight, Device>;

  /// Of dimension 0, to be assigned later.
  MultivariateNormal() = default;

  /// Factors the covariance on the host, and so waits for `exec`. The Views may be in any memory.
  ///
  /// `tolerance` is the error allowed in a covariance, as a share of the two standard deviations'
  /// product. By default it is chosen to suit the matrix, as docs/linalg.md says.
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

  template <class Mean, class Covariance, detail::IfNotExecutionSpace<Mean> = 0>
  MultivariateNormal(const Mean& mean, const Covariance& covariance,
                     std::optional<double> tolerance = {})
      : MultivariateNormal(execution_space(), mean, covariance, tolerance) {}

  [[nodiscard]] std::int64_t dimension() const { return mean_->extent(0); }
  [[nodiscard]] std::int64_t rank() const { return *rank_; }
  [[nodiscard]] mean_type mean() const { return *mean_; }

  /// The square matrix F with F F^T = covariance.
  [[nodiscard]] factor_type factor() const { return *factor_; }

  /// Gives each row of `samples` a draw, asynchronously on `exec`, with the same bits on every
  /// backend and for every layout.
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

  template <class Samples, detail::IfNotExecutionSpace<Samples> = 0>
  void sample(const Samples& samples, const detail::StepArgument& from = default_source()) const {
    sample(execution_space(), samples, from);
  }

  /// The same draws, added up by gemm: for large dimensions, and equal up to rounding. `normals`
  /// has the shape and layout of `samples`, and is left holding the standard normals.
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

#endif

#ifndef KRNG_LINALG_GAUSSIAN_SKETCH_HPP
#define KRNG_LINALG_GAUSSIAN_SKETCH_HPP

#include <KokkosBlas2_gemv.hpp>
#include <KokkosBlas3_gemm.hpp>
#include <Kokkos_Core.hpp>
#include <climits>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/linalg/detail/operands.hpp>
#include <krng/linalg/detail/step.hpp>

namespace krng::linalg {

/// A rows x columns matrix S of independent normals with variance 1 / rows, so that the mean of
/// |S x|^2 is |x|^2. S has the same bits on every backend; S x passes through BLAS sums.
template <class T = double, class Device = Kokkos::DefaultExecutionSpace>
class GaussianSketch {
  static_assert(detail::is_real<T>, "krng::linalg::GaussianSketch<T>: T must be float or double");

 public:
  using execution_space = typename Device::execution_space;
  using matrix_type = Kokkos::View<const T**, Kokkos::LayoutLeft, Device>;

  /// An empty sketch, to be assigned later.
  GaussianSketch() = default;

  /// Draws S from a Source or a Streams, asynchronously on `exec`.
  template <class ExecutionSpace, detail::IfExecutionSpace<ExecutionSpace> = 0>
  GaussianSketch(const ExecutionSpace& exec, std::int64_t rows, std::int64_t columns,
                 const detail::StepArgument& from = default_source()) {
    const detail::Region region("krng::linalg::GaussianSketch");
    detail::require(1 <= rows && rows <= INT_MAX,
                    "krng::linalg::GaussianSketch: rows must be from 1 to 2^31 - 1", rows);
    detail::require(0 <= columns && columns <= INT_MAX,
                    "krng::linalg::GaussianSketch: columns must be from 0 to 2^31 - 1", columns);
    detail::require(rows * columns <= INT64_MAX / std::int64_t{sizeof(T)},
                    "krng::linalg::GaussianSketch: rows x columns is more than any memory holds");
    const Kokkos::View<T**, Kokkos::LayoutLeft, Device> matrix(
        Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::linalg::GaussianSketch"), rows,
        columns);
    // Column after column, so that a column does not depend on how many there are.
    from.with_step([&](const Streams& step) {
      krng::fill(exec, Kokkos::View<T*, Device>(matrix.data(), matrix.size()),
                 linalg_family(step, detail::LinalgUse::gaussian_sketch),
                 Normal<T>{0, detail::inverse_sqrt<T>(rows)});
    });
    matrix_ = matrix_type(matrix);
  }

  GaussianSketch(std::int64_t rows, std::int64_t columns,
                 const detail::StepArgument& from = default_source())
      : GaussianSketch(execution_space(), rows, columns, from) {}

  [[nodiscard]] std::int64_t rows() const { return matrix_->extent(0); }
  [[nodiscard]] std::int64_t columns() const { return matrix_->extent(1); }
  [[nodiscard]] const matrix_type& matrix() const { return *matrix_; }

  /// y = S x, for two vectors by gemv or two matrices by gemm.
  template <class ExecutionSpace, class X, class Y>
  void apply(const ExecutionSpace& exec, const X& x, const Y& y) const {
    const detail::Region region("krng::linalg::GaussianSketch::apply");
    detail::check_sketch_operands<T, ExecutionSpace>(rows(), columns(), x, y);
    if (x.size() == 0) {
      // BLAS may leave y as it was when there is nothing to add up.
      Kokkos::deep_copy(exec, y, T{0});
    } else if constexpr (X::rank() == 1) {
      KokkosBlas::gemv(exec, "N", 1, *matrix_, x, 0, y);
    } else {
      static_assert(detail::have_blas_layout<X, Y>,
                    "krng::linalg::GaussianSketch::apply: x and y must both be LayoutLeft or both "
                    "LayoutRight");
      KokkosBlas::gemm(exec, detail::is_layout_left<X> ? "N" : "T", "N", 1,
                       detail::read_as<typename X::array_layout>(*matrix_), x, 0, y);
    }
  }

  template <class X, class Y>
  void apply(const X& x, const Y& y) const {
    apply(execution_space(), x, y);
  }

 private:
  detail::EmptiedByMove<matrix_type> matrix_;
};

}  // namespace krng::linalg

#endif

/// @file
/// GaussianSketch, a dense random matrix that maps long vectors to short ones.
#ifndef KRNG_LINALG_GAUSSIAN_SKETCH_HPP
#define KRNG_LINALG_GAUSSIAN_SKETCH_HPP

#include <krng/base/detail/hide_min_max.hpp>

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

/// A dense random matrix `S` that maps vectors of length `columns` to vectors of length `rows`, and
/// nearly keeps their norms.
///
/// Its entries are independent normals with variance `1 / rows`, so the mean of `|S x|^2` is
/// `|x|^2`. `S` has the same bits on every backend. The product `S x` does not, because BLAS
/// chooses the order of its sums.
///
/// @requires `T` is `float` or `double`. `rows` is from 1 to 2^31 - 1, and `columns` is from 0
/// to 2^31 - 1.
/// @cost The constructor allocates and fills `rows * columns` elements in the memory of `Device`,
/// and copies of the sketch share them. `apply` is one `gemv` or `gemm`.
/// @fails The constructor throws `std::invalid_argument` for a bad size, and then takes no step.
/// `apply` throws it if `x` or `y` has the wrong shape, or if the two overlap.
///
/// ```cpp
/// const krng::linalg::GaussianSketch<double> sketch(20, 1000, krng::Source(42));
/// const Kokkos::View<double*> x("x", 1000), y("y", 20);
/// Kokkos::deep_copy(x, 1.0);
/// sketch.apply(x, y);
/// ```
template <class T = double, class Device = Kokkos::DefaultExecutionSpace>
class GaussianSketch {
  static_assert(detail::is_real<T>, "krng::linalg::GaussianSketch<T>: T must be float or double");

 public:
  /// The execution space that a call uses if it is given none.
  using execution_space = typename Device::execution_space;
  /// The type of the View that holds `S`.
  using matrix_type = Kokkos::View<const T**, Kokkos::LayoutLeft, Device>;

  /// Makes a sketch with no rows or columns, to be assigned later. A sketch that was moved from is
  /// in the same state.
  GaussianSketch() = default;

  /// Draws `S`, asynchronously on `exec`. `from` is a Streams, or a Source, of which it takes one
  /// step.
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
    // The fill goes column after column, so that a column's values do not depend on the number of
    // columns.
    from.with_step([&](const Streams& step) {
      krng::fill(exec, Kokkos::View<T*, Device>(matrix.data(), matrix.size()),
                 linalg_family(step, detail::LinalgUse::gaussian_sketch),
                 Normal<T>{0, detail::inverse_sqrt<T>(rows)});
    });
    matrix_ = matrix_type(matrix);
  }

  /// Draws `S` from a Source or a Streams, on the default instance of `execution_space`.
  GaussianSketch(std::int64_t rows, std::int64_t columns,
                 const detail::StepArgument& from = default_source())
      : GaussianSketch(execution_space(), rows, columns, from) {}

  /// Returns the number of rows of `S`, which is the length of a result.
  [[nodiscard]] std::int64_t rows() const { return matrix_->extent(0); }
  /// Returns the number of columns of `S`, which is the length of an input.
  [[nodiscard]] std::int64_t columns() const { return matrix_->extent(1); }
  /// Returns `S`.
  [[nodiscard]] const matrix_type& matrix() const { return *matrix_; }

  /// Computes `y = S x` on `exec`. `x` and `y` are Views of `T` with `columns()` and `rows()` rows,
  /// and must not overlap. Either both are vectors, or both are matrices with the same number of
  /// columns, at most 2^31 - 1. Matrices must both be `LayoutLeft` or both `LayoutRight`.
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

  /// Computes `y = S x` on the default instance of `execution_space`.
  template <class X, class Y>
  void apply(const X& x, const Y& y) const {
    apply(execution_space(), x, y);
  }

 private:
  detail::EmptiedByMove<matrix_type> matrix_;
};

}  // namespace krng::linalg

#include <krng/base/detail/restore_min_max.hpp>
#endif

#ifndef KRNG_LINALG_SPARSE_SIGN_SKETCH_HPP
#define KRNG_LINALG_SPARSE_SIGN_SKETCH_HPP

#include <KokkosSparse_CrsMatrix.hpp>
#include <KokkosSparse_spmv.hpp>
#include <Kokkos_Core.hpp>
#include <climits>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/linalg/detail/operands.hpp>
#include <krng/linalg/detail/step.hpp>
#include <krng/linalg/random_crs_matrix.hpp>

namespace krng {
namespace detail {

template <class T>
struct RandomSign {
  T magnitude;

  template <class Engine>
  KOKKOS_FUNCTION T operator()(Engine& engine) const {
    return next_word<std::uint32_t>(engine) >> 31 != 0 ? -magnitude : magnitude;
  }
};

}  // namespace detail

namespace linalg {

/// A rows x columns matrix S with `per_column` entries of +-1 / sqrt(per_column) in random rows of
/// each column, so that the mean of |S x|^2 is |x|^2: P.-G. Martinsson and J. Tropp, "Randomized
/// numerical linear algebra: foundations and algorithms", Acta Numerica 29, 2020.
///
/// S has the same bits on every backend. S x is added up by spmv, with atomics if in parallel.
template <class T = double, class Device = Kokkos::DefaultExecutionSpace>
class SparseSignSketch {
  static_assert(detail::is_real<T>, "krng::linalg::SparseSignSketch<T>: T must be float or double");

 public:
  using execution_space = typename Device::execution_space;
  using matrix_type = KokkosSparse::CrsMatrix<T, int, typename Device::device_type>;

  /// An empty sketch, to be assigned later.
  SparseSignSketch() = default;

  /// Draws S from a Source or a Streams, asynchronously on `exec`.
  template <class ExecutionSpace, detail::IfExecutionSpace<ExecutionSpace> = 0>
  SparseSignSketch(const ExecutionSpace& exec, std::int64_t rows, std::int64_t columns,
                   std::int64_t per_column, const detail::StepArgument& from = default_source()) {
    const detail::Region region("krng::linalg::SparseSignSketch");
    detail::require(1 <= rows && rows <= INT_MAX,
                    "krng::linalg::SparseSignSketch: rows must be from 1 to 2^31 - 1", rows);
    detail::require(0 <= columns && columns <= INT_MAX,
                    "krng::linalg::SparseSignSketch: columns must be from 0 to 2^31 - 1", columns);
    detail::require(1 <= per_column && per_column <= rows,
                    "krng::linalg::SparseSignSketch: per_column must be from 1 to rows",
                    per_column);
    detail::require(
        columns * per_column <= detail::largest_index<typename matrix_type::size_type>,
        "krng::linalg::SparseSignSketch: columns x per_column is more than size_type can count");
    transpose_ = from.with_step([&](const Streams& step) {
      return random_crs_matrix<matrix_type>(
          exec, columns, rows, per_column,
          linalg_family(step, detail::LinalgUse::sparse_sign_sketch),
          detail::RandomSign<T>{detail::inverse_sqrt<T>(per_column)});
    });
  }

  SparseSignSketch(std::int64_t rows, std::int64_t columns, std::int64_t per_column,
                   const detail::StepArgument& from = default_source())
      : SparseSignSketch(execution_space(), rows, columns, per_column, from) {}

  [[nodiscard]] std::int64_t rows() const { return transpose_->numCols(); }
  [[nodiscard]] std::int64_t columns() const { return transpose_->numRows(); }

  /// S is stored by columns, which is its transpose by rows.
  [[nodiscard]] const matrix_type& transpose() const { return *transpose_; }

  /// y = S x, for two vectors or two matrices.
  template <class ExecutionSpace, class X, class Y>
  void apply(const ExecutionSpace& exec, const X& x, const Y& y) const {
    const detail::Region region("krng::linalg::SparseSignSketch::apply");
    detail::check_sketch_operands<T, ExecutionSpace>(rows(), columns(), x, y);
    // A transposed spmv clears y by scaling it, and a BLAS may keep a NaN that it scales by 0.
    Kokkos::deep_copy(exec, y, T{0});
    if (x.size() != 0) KokkosSparse::spmv(exec, "T", T{1}, *transpose_, x, T{1}, y);
  }

  template <class X, class Y>
  void apply(const X& x, const Y& y) const {
    apply(execution_space(), x, y);
  }

 private:
  detail::EmptiedByMove<matrix_type> transpose_;
};

}  // namespace linalg
}  // namespace krng

#endif

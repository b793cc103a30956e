/// @file
/// SparseSignSketch, a sparse random matrix that maps long vectors to short ones.
#ifndef KRNG_LINALG_SPARSE_SIGN_SKETCH_HPP
#define KRNG_LINALG_SPARSE_SIGN_SKETCH_HPP

#include <krng/base/detail/hide_min_max.hpp>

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

/// A sparse random matrix `S` that maps vectors of length `columns` to vectors of length `rows`,
/// and nearly keeps their norms.
///
/// Each column has `per_column` entries, in distinct random rows. An entry is
/// `1 / sqrt(per_column)` with a random sign, so the mean of `|S x|^2` is `|x|^2`. See P.-G.
/// Martinsson and J. Tropp, "Randomized numerical linear algebra: foundations and algorithms", Acta
/// Numerica 29, 2020.
///
/// `S` has the same bits on every backend. The product `S x` does not, because `spmv` adds it up,
/// with atomics if it runs in parallel.
///
/// @requires `T` is `float` or `double`. `rows` is from 1 to 2^31 - 1, and `columns` is from 0 to
/// 2^31 - 1. `per_column` is from 1 to `rows`, and `columns * per_column` fits in
/// `matrix_type::size_type`.
/// @cost The constructor allocates and draws `columns * per_column` entries in the memory of
/// `Device`, and copies of the sketch share them. `apply` clears `y` and calls `spmv` once.
/// @fails The constructor throws `std::invalid_argument` for a bad size, and then takes no step.
/// `apply` throws it if `x` or `y` has the wrong shape, or if the two overlap.
///
/// ```cpp
/// const krng::linalg::SparseSignSketch<double> sketch(20, 1000, 8, krng::Source(42));
/// const Kokkos::View<double*> x("x", 1000), y("y", 20);
/// Kokkos::deep_copy(x, 1.0);
/// sketch.apply(x, y);
/// ```
template <class T = double, class Device = Kokkos::DefaultExecutionSpace>
class SparseSignSketch {
  static_assert(detail::is_real<T>, "krng::linalg::SparseSignSketch<T>: T must be float or double");

 public:
  /// The execution space that a call uses if it is given none.
  using execution_space = typename Device::execution_space;
  /// The type of the sparse matrix that holds the transpose of `S`.
  using matrix_type = KokkosSparse::CrsMatrix<T, int, typename Device::device_type>;

  /// Makes a sketch with no rows or columns, to be assigned later. A sketch that was moved from is
  /// in the same state.
  SparseSignSketch() = default;

  /// Draws `S`, asynchronously on `exec`. `from` is a Streams, or a Source, of which it takes one
  /// step.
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

  /// Draws `S` from a Source or a Streams, on the default instance of `execution_space`.
  SparseSignSketch(std::int64_t rows, std::int64_t columns, std::int64_t per_column,
                   const detail::StepArgument& from = default_source())
      : SparseSignSketch(execution_space(), rows, columns, per_column, from) {}

  /// Returns the number of rows of `S`, which is the length of a result.
  [[nodiscard]] std::int64_t rows() const { return transpose_->numCols(); }
  /// Returns the number of columns of `S`, which is the length of an input.
  [[nodiscard]] std::int64_t columns() const { return transpose_->numRows(); }

  /// Returns the transpose of `S`. The sketch keeps that and not `S`, because it draws `S` by
  /// columns and a `CrsMatrix` is stored by rows.
  [[nodiscard]] const matrix_type& transpose() const { return *transpose_; }

  /// Computes `y = S x` on `exec`. `x` and `y` are Views of `T` with `columns()` and `rows()` rows,
  /// and must not overlap. Either both are vectors, or both are matrices with the same number of
  /// columns, at most 2^31 - 1.
  template <class ExecutionSpace, class X, class Y>
  void apply(const ExecutionSpace& exec, const X& x, const Y& y) const {
    const detail::Region region("krng::linalg::SparseSignSketch::apply");
    detail::check_sketch_operands<T, ExecutionSpace>(rows(), columns(), x, y);
    // y is cleared here because a transposed spmv would clear it by multiplying it by 0, and with
    // some BLAS libraries a NaN survives that.
    Kokkos::deep_copy(exec, y, T{0});
    if (x.size() != 0) KokkosSparse::spmv(exec, "T", T{1}, *transpose_, x, T{1}, y);
  }

  /// Computes `y = S x` on the default instance of `execution_space`.
  template <class X, class Y>
  void apply(const X& x, const Y& y) const {
    apply(execution_space(), x, y);
  }

 private:
  detail::EmptiedByMove<matrix_type> transpose_;
};

}  // namespace linalg
}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

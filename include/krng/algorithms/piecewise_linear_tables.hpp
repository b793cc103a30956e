/// @file
/// A spectrum for each cell, from tables that are built on the device.
#ifndef KRNG_ALGORITHMS_PIECEWISE_LINEAR_TABLES_HPP
#define KRNG_ALGORITHMS_PIECEWISE_LINEAR_TABLES_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/weights/table_rows.hpp>
#include <krng/algorithms/detail/weights/triangles.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/distributions/detail/triangle_sampler.hpp>
#include <type_traits>

namespace krng {

/// A piecewise linear density for each row of a View, such as the emission spectrum of each cell.
/// In a kernel, `tables[c]` is the distribution whose density is proportional to `densities(c, i)`
/// at knot `i`, and linear between the knots.
///
/// Values go from the first knot up to, but not including, the last. A knot that is given twice
/// makes a step, so a histogram is a special case. The tables keep their own copy of the knots.
/// They are built and shared as DiscreteTables are.
///
/// @requires `T` is `float` or `double`. The densities are a View of either type in any layout, of
/// rank 2, or of rank 1 for a single row. The knots are a View of `T`: of rank 1 if all rows share
/// them, or with the extents of the densities. A row has from 2 to 2^30 knots.
/// @cost That of DiscreteTables with two weights for each knot, and the copy of the knots. A draw
/// takes one more word, of the width of `T`.
/// @fails As DiscreteTables does, for a density in place of a weight. Knots that are not finite,
/// that decrease, or whose distance overflows are such errors too. A row whose area is zero is an
/// error only if it is drawn from.
///
/// ```cpp
/// const Kokkos::View<double*> energy("energy", 3);
/// const Kokkos::View<double**> emission("emission", 100, 3);  // for each of 100 cells
/// Kokkos::parallel_for("knots", 3, KOKKOS_LAMBDA(int i) { energy(i) = i * i; });
/// Kokkos::deep_copy(emission, 1.0);
/// const krng::PiecewiseLinearTables<double> spectra(energy, emission);
/// const Kokkos::View<double*> photon("photon", 100);
/// krng::parallel_for(
///     "emit", 100, krng::Streams(42),
///     KOKKOS_LAMBDA(int cell, krng::Generator& gen) { photon(cell) = spectra[cell](gen); });
/// ```
///
/// **Definition.** The area between knots k and k + 1 is made of two triangles. Number 2k has its
/// base at the left knot, and number 2k + 1 at the right. A triangle's weight is the density at its
/// base times the distance of the knots, rounded to 53 bits. A draw chooses a triangle as
/// `DiscreteTables` does, and then a place in it as `PiecewiseLinear` does.
template <class T = double, class Device = Kokkos::DefaultExecutionSpace>
class PiecewiseLinearTables {
  static_assert(detail::is_real<T>, "krng::PiecewiseLinearTables<T>: T must be float or double");

 public:
  /// The execution space that builds the tables if no instance is given.
  using execution_space = typename Device::execution_space;
  /// The memory space that holds the tables.
  using memory_space = typename Device::memory_space;

  /// The distribution of one row. It points into the tables, and must not outlive their memory.
  struct Row {
    using result_type = T;

    /// Draws one value from `engine`.
    template <class Engine>
    KOKKOS_FORCEINLINE_FUNCTION T operator()(Engine&& engine) const {
      const auto triangle = static_cast<detail::BitsOf<T>>(impl_row.choose(engine));
      return detail::in_triangle(impl_knots, triangle, engine);
    }

    detail::TableRow<memory_space> impl_row;
    const T* impl_knots;
  };

  /// Makes tables with no rows. Those that were moved from have none either.
  PiecewiseLinearTables() = default;

  /// Makes the tables and builds them, as `build` does.
  template <class ExecutionSpace, class Knots, class Densities>
  PiecewiseLinearTables(const ExecutionSpace& exec, const Knots& knots,
                        const Densities& densities) {
    build(exec, knots, densities);
  }
  template <class Knots, class Densities>
  PiecewiseLinearTables(const Knots& knots, const Densities& densities) {
    build(knots, densities);
  }

  /// Builds the tables anew, with kernels on `exec`. It reuses the memory if the knots and the
  /// densities both have the extents of the last build; see `DiscreteTables::build`.
  template <class ExecutionSpace, class Knots, class Densities>
  void build(const ExecutionSpace& exec, const Knots& knots, const Densities& densities) {
    static_assert(std::is_same_v<typename Knots::non_const_value_type, T>,
                  "krng::PiecewiseLinearTables<T>: the knots must be a View of T");
    const detail::Region region("krng::PiecewiseLinearTables::build");
    const detail::TriangleWeights<T, typename Densities::non_const_value_type> lists{
        detail::lists_of<ExecutionSpace>(knots), detail::lists_of<ExecutionSpace>(densities)};
    const std::int64_t rows = detail::row_count(densities);
    const std::int64_t width = lists.knots.rows.count();
    const std::int64_t knot_rows = detail::row_count(knots);
    detail::require(lists.densities.rows.count() == width,
                    "krng::PiecewiseLinearTables: a row must have as many densities as knots",
                    lists.densities.rows.count());
    detail::require(Knots::rank() == 1 || knot_rows == rows,
                    "krng::PiecewiseLinearTables: the knots must have a row for each row of "
                    "densities, or be of rank 1",
                    knot_rows);
    detail::require(rows == 0 || (width >= 2 && width <= std::int64_t{1} << 30),
                    "krng::PiecewiseLinearTables: a row must have from 2 to 2^30 knots", width);

    // Either both parts are reused or neither is, so that an earlier copy never has one of each.
    const std::int64_t triangles = 2 * (width - 1);
    PiecewiseLinearTables next;
    if (rows_.has_shape(rows, triangles) &&
        static_cast<std::int64_t>(knots_.extent(0)) == knot_rows) {
      next = *this;
    } else {
      next.knots_ = KnotRows(Kokkos::view_alloc(exec, memory_space(), Kokkos::WithoutInitializing,
                                                "krng::tables::knots"),
                             knot_rows, width);
    }
    next.rows_.build(exec, lists, rows, triangles);
    const auto given = detail::rows_of(knots);
    using Copy = detail::Rows<T, Knots::rank()>;
    detail::copy_rows(exec, Copy{nullptr, given.extents, {}}.packed_at(next.knots_.data()), given);
    *this = next;
  }

  /// Builds the tables on the default instance of `execution_space`.
  template <class Knots, class Densities>
  void build(const Knots& knots, const Densities& densities) {
    build(execution_space(), knots, densities);
  }

  /// Returns the number of rows.
  [[nodiscard]] KOKKOS_FUNCTION std::int64_t size() const { return rows_.count(); }

  /// Returns the distribution of a row.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Row operator[](std::int64_t row) const {
    return {rows_[row], knots_.data() + (knots_.extent(0) == 1 ? 0 : row) * knots_.extent(1)};
  }

 private:
  using KnotRows = Kokkos::View<T**, Kokkos::LayoutRight, memory_space>;

  detail::TableRows<memory_space> rows_;
  KnotRows knots_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

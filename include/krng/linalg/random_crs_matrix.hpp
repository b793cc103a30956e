/// @file
/// `random_crs_matrix`, which makes a sparse matrix with random columns and values.
#ifndef KRNG_LINALG_RANDOM_CRS_MATRIX_HPP
#define KRNG_LINALG_RANDOM_CRS_MATRIX_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <KokkosSparse_CrsMatrix.hpp>
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/linalg/detail/sorted_subset.hpp>
#include <krng/linalg/detail/step.hpp>
#include <limits>
#include <type_traits>

namespace krng {
namespace detail {

/// The largest value of Int that is also a std::int64_t.
template <class Int>
inline constexpr auto largest_index =
    static_cast<std::int64_t>(std::min<std::uint64_t>(std::numeric_limits<Int>::max(), INT64_MAX));

/// The sum of the rows' lengths, and the number of rows whose length is negative or too large.
struct RowTotals {
  std::uint64_t entries = 0;
  std::uint64_t bad_rows = 0;

  KOKKOS_FUNCTION RowTotals& operator+=(const RowTotals& other) {
    // Saturates, so that no total wraps round to one that looks valid.
    entries = other.entries > ~entries ? ~std::uint64_t{0} : entries + other.entries;
    bad_rows += other.bad_rows;
    return *this;
  }
};

/// A scan that draws each row's length and writes the row map.
template <class Offset, class Lengths>
struct RandomRowMap {
  using value_type = RowTotals;

  Offset* row_map;
  std::uint64_t columns;
  Streams streams;
  Lengths lengths;

  KOKKOS_FUNCTION void operator()(std::int64_t row, RowTotals& totals, bool is_final) const {
    Generator generator = streams(row);
    const auto length = static_cast<std::uint64_t>(lengths(generator));  // negative becomes huge
    totals += length <= columns ? RowTotals{length, 0} : RowTotals{0, 1};
    if (is_final) row_map[row + 1] = static_cast<Offset>(totals.entries);
  }
};

template <class Offset>
struct EvenRowMap {
  Offset* row_map;
  std::int64_t length;

  KOKKOS_FUNCTION void operator()(std::int64_t row) const {
    row_map[row + 1] = static_cast<Offset>((row + 1) * length);
  }
};

template <class Offset, class Ordinal>
struct RandomColumns {
  const Offset* row_map;
  Ordinal* entries;
  std::int64_t columns;
  Streams streams;

  KOKKOS_FUNCTION void operator()(std::int64_t row) const {
    Generator generator = streams(row);
    const auto length = static_cast<std::int64_t>(row_map[row + 1] - row_map[row]);
    draw_sorted_subset(entries + row_map[row], length, columns, generator);
  }
};

/// Writes all but the first offset of the row map, and returns the number of entries.
template <class Rows, class Offset, class PerRow>
std::int64_t make_row_map(const Rows& rows, Offset* row_map, std::int64_t columns,
                          const PerRow& per_row, [[maybe_unused]] const Streams& step) {
  if constexpr (std::is_integral_v<PerRow>) {
    const auto length = static_cast<std::int64_t>(per_row);
    Kokkos::parallel_for("krng::linalg::row_map", rows, EvenRowMap<Offset>{row_map, length});
    return rows.end() * length;
  } else {
    static_assert(std::is_integral_v<ResultOf<PerRow, Generator>>,
                  "krng::linalg::random_crs_matrix: per_row's distribution must give integers");
    RowTotals totals;
    Kokkos::parallel_scan(
        "krng::linalg::row_map", rows,
        RandomRowMap<Offset, PerRow>{row_map, static_cast<std::uint64_t>(columns),
                                     linalg_family(step, LinalgUse::row_lengths), per_row},
        totals);
    require(totals.bad_rows == 0,
            "krng::linalg::random_crs_matrix: per_row drew a length below 0 or above columns");
    require(totals.entries <= static_cast<std::uint64_t>(largest_index<Offset>),
            "krng::linalg::random_crs_matrix: there are more entries than size_type can count",
            totals.entries);
    return static_cast<std::int64_t>(totals.entries);
  }
}

template <class Matrix, class PerRow>
void check_crs_shape(std::int64_t rows, std::int64_t columns,
                     [[maybe_unused]] const PerRow& per_row) {
  static_assert(!std::is_floating_point_v<PerRow>,
                "krng::linalg::random_crs_matrix: per_row is a count or a distribution of counts; "
                "for a density p, pass krng::Binomial<int>{columns, p}");
  constexpr std::int64_t most = largest_index<typename Matrix::non_const_ordinal_type>;
  require(0 <= rows && rows <= most,
          "krng::linalg::random_crs_matrix: rows must be from 0 to the largest ordinal_type", rows);
  require(0 <= columns && columns <= most,
          "krng::linalg::random_crs_matrix: columns must be from 0 to the largest ordinal_type",
          columns);
  if constexpr (std::is_integral_v<PerRow>) {
    const auto length = static_cast<std::int64_t>(per_row);
    require(0 <= length && length <= columns,
            "krng::linalg::random_crs_matrix: per_row must be from 0 to columns", per_row);
    require(length == 0 || rows <= largest_index<typename Matrix::non_const_size_type> / length,
            "krng::linalg::random_crs_matrix: rows x per_row is more than size_type can count");
  }
}

template <class Matrix, class ExecutionSpace, class PerRow, class Distribution>
Matrix draw_crs_matrix(const ExecutionSpace& exec, std::int64_t rows, std::int64_t columns,
                       const PerRow& per_row, const Streams& step,
                       const Distribution& distribution) {
  using Offset = typename Matrix::non_const_size_type;
  using Ordinal = typename Matrix::non_const_ordinal_type;
  check_table<ExecutionSpace>(per_row);
  const Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>> all_rows(exec, 0,
                                                                                      rows);
  const typename Matrix::row_map_type::non_const_type row_map(
      Kokkos::view_alloc(exec, "krng::linalg::row_map"), static_cast<std::size_t>(rows) + 1);
  const std::int64_t count = make_row_map(all_rows, row_map.data(), columns, per_row, step);

  const typename Matrix::index_type::non_const_type entries(
      Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::linalg::entries"), count);
  const typename Matrix::values_type::non_const_type values(
      Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::linalg::values"), count);
  Kokkos::parallel_for("krng::linalg::columns", all_rows,
                       RandomColumns<Offset, Ordinal>{row_map.data(), entries.data(), columns,
                                                      linalg_family(step, LinalgUse::columns)});
  krng::fill(exec, values, linalg_family(step, LinalgUse::values), distribution);
  return Matrix("krng::linalg::random_crs_matrix", static_cast<Ordinal>(rows),
                static_cast<Ordinal>(columns), static_cast<Offset>(count), values, row_map,
                entries);
}

}  // namespace detail

namespace linalg {

/// Returns a random sparse matrix, which has the same bits on every backend. The call is
/// `random_crs_matrix<Matrix>([exec,] rows, columns, per_row, [from,] distribution)`.
///
/// `per_row` is the number of entries in each row, or a distribution of integers from which each
/// row draws its number. For a density `p`, pass `krng::Binomial<int>{columns, p}`. A row's entries
/// are in distinct, ascending columns, and every set of columns is equally likely. Their values
/// come from `distribution`, which is used as in `krng::fill`.
///
/// `from` is a Streams, or a Source, of which the call takes one step. linalg.hpp defines the
/// matrix.
///
/// @requires `Matrix` is a `KokkosSparse::CrsMatrix` whose memory `exec` can access. `rows` and
/// `columns` are not negative and fit in its `ordinal_type`. Each row has from 0 to `columns`
/// entries, and their total fits in its `size_type`.
/// @cost It allocates the matrix, and one thread chooses each row's columns. If `per_row` is an
/// integer, the call is asynchronous on `exec`. If it is a distribution, the call waits for the
/// total number of entries, which it needs in order to allocate them.
/// @fails It throws `std::invalid_argument` for a bad size, including a row length that was drawn,
/// and then takes no step.
///
/// ```cpp
/// using Matrix = KokkosSparse::CrsMatrix<double, int, Kokkos::DefaultExecutionSpace::device_type>;
/// const Matrix a = krng::linalg::random_crs_matrix<Matrix>(100, 200, 5, krng::Source(42),
///                                                          krng::Normal<double>{});
/// assert(a.numRows() == 100 && a.nnz() == 500);
/// ```
template <class Matrix, class ExecutionSpace, class PerRow, class Distribution,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
Matrix random_crs_matrix(const ExecutionSpace& exec, std::int64_t rows, std::int64_t columns,
                         const PerRow& per_row, const detail::StepArgument& from,
                         const Distribution& distribution) {
  static_assert(KokkosSparse::is_crs_matrix_v<Matrix>,
                "krng::linalg::random_crs_matrix<Matrix>: Matrix must be a CrsMatrix");
  static_assert(
      Kokkos::SpaceAccessibility<ExecutionSpace, typename Matrix::memory_space>::accessible,
      "krng::linalg::random_crs_matrix: the execution space cannot access the matrix's memory");
  const detail::Region region("krng::linalg::random_crs_matrix");
  detail::check_crs_shape<Matrix>(rows, columns, per_row);
  // The lengths that the rows draw may still be refused, and with_step then gives the step back.
  return from.with_step([&](const Streams& step) {
    return detail::draw_crs_matrix<Matrix>(exec, rows, columns, per_row, step, distribution);
  });
}

/// Returns a random sparse matrix that is drawn from the default source, on `exec`.
template <class Matrix, class ExecutionSpace, class PerRow, class Distribution,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
Matrix random_crs_matrix(const ExecutionSpace& exec, std::int64_t rows, std::int64_t columns,
                         const PerRow& per_row, const Distribution& distribution) {
  return random_crs_matrix<Matrix>(exec, rows, columns, per_row, default_source(), distribution);
}

/// Returns a random sparse matrix that is drawn on the default instance of the matrix's execution
/// space. The arguments after `columns` are `per_row, [from,] distribution`.
template <class Matrix, class... Arguments>
Matrix random_crs_matrix(std::int64_t rows, std::int64_t columns, const Arguments&... arguments) {
  return random_crs_matrix<Matrix>(typename Matrix::execution_space(), rows, columns, arguments...);
}

}  // namespace linalg
}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

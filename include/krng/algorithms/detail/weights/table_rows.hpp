// What DiscreteTables and PiecewiseLinearTables share: the running sums of the weights of each row,
// and the kernels that check and add up those weights.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_TABLE_ROWS_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_TABLE_ROWS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/rows.hpp>
#include <krng/algorithms/detail/weights/cumulative.hpp>
#include <krng/algorithms/detail/weights/summary.hpp>
#include <krng/algorithms/workspace.hpp>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/require.hpp>

namespace krng::detail {

/// The rows of a View of rank 2, or a View of rank 1 as a row that is repeated.
template <class ExecutionSpace, class View>
auto lists_of(const View& view) {
  static_assert(Kokkos::is_view_v<View>, "krng: tables are built from Views");
  using T = typename View::non_const_value_type;
  constexpr std::size_t rank = View::rank();
  static_assert((rank == 1 || rank == 2) && is_real<T>,
                "krng: tables are built from Views of floats or doubles, of rank 1 or 2");
  const auto rows = checked_rows<ExecutionSpace>(view, "krng: a table's View is not allocated");
  return PlainWeights<T>{{rows.data, {{rows.extents[rank - 1]}}, {{rows.strides[rank - 1]}}},
                         rank == 1 ? 0 : rows.strides[0]};
}

/// How many rows a View of rank 1 or 2 has.
template <class View>
std::int64_t row_count(const View& view) {
  return View::rank() == 1 ? 1 : static_cast<std::int64_t>(view.extent(0));
}

struct FirstBadRow {
  std::int64_t row = INT64_MAX;

  KOKKOS_FORCEINLINE_FUNCTION void add(const FirstBadRow& other) {
    row = other.row < row ? other.row : row;
  }
};

struct FindBadRow {
  const WeightSummary* summaries;

  KOKKOS_FORCEINLINE_FUNCTION FirstBadRow operator()(std::int64_t /*only*/, std::int64_t begin,
                                                     std::int64_t end) const {
    FirstBadRow first;
    for (std::int64_t row = begin; row < end; ++row) {
      if (summaries[row].first_bad != INT64_MAX) first.add({row});
    }
    return first;
  }
};

/// Reports the first bad weight, if there is one. A GPU runs it as a kernel of one work item. Since
/// it cannot format a number when it aborts, the message is put together in scratch memory.
template <class Lists>
struct JudgeRows {
  static constexpr int longest_message = 128;

  Lists lists;
  const WeightSummary* summaries;
  const FirstBadRow* first;
  char* message;

  KOKKOS_FUNCTION void operator()(std::int64_t /*only*/) const {
    const std::int64_t row = first->row;
    if (row == INT64_MAX) return;
    char* end =
        append(append(message, lists.list(row).fault(summaries[row].first_bad)), ", in row ");
    for (std::int64_t rest = row; rest >= 10; rest /= 10) ++end;
    end[1] = '\0';
    std::int64_t rest = row;
    do {
      *end-- = static_cast<char>('0' + rest % 10);
    } while ((rest /= 10) != 0);
    require(false, message);
  }

  KOKKOS_FUNCTION static char* append(char* to, const char* text) {
    while (*text != '\0') *to++ = *text++;
    return to;
  }
};

/// One row's running sums, which are in that memory space.
template <class MemorySpace>
struct TableRow {
  /// Takes one 64-bit word, and returns the item whose share holds it.
  template <class Engine>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t choose(Engine& engine) const {
    KOKKOS_IF_ON_HOST((require(can_read<Kokkos::DefaultHostExecutionSpace>,
                               "krng: the tables are in device memory");))
    KOKKOS_IF_ON_DEVICE(
        (require(can_read<Kokkos::DefaultExecutionSpace>, "krng: the tables are in host memory");))
    return sums.choose(engine, row);
  }

  template <class ExecutionSpace>
  static constexpr bool can_read =
      Kokkos::SpaceAccessibility<ExecutionSpace, MemorySpace>::accessible;

  RunningSums sums;
  std::int64_t row;
};

/// The running sums of every row, with the scratch memory that builds them. Copies share both.
template <class MemorySpace>
class TableRows {
 public:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t count() const { return *rows_; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION TableRow<MemorySpace> operator[](
      std::int64_t row) const {
    require(static_cast<std::uint64_t>(row) < static_cast<std::uint64_t>(*rows_),
            "krng: the tables must have the row that is asked for", row);
    return {{reinterpret_cast<const std::uint64_t*>(bytes_.data()) + row * items_, items_}, row};
  }

  [[nodiscard]] bool has_shape(std::int64_t rows, std::int64_t items) const {
    return rows == *rows_ && items == items_;
  }

  /// Checks all the weights before it changes anything. It allocates unless the shape is the same.
  template <class ExecutionSpace, class Lists>
  void build(const ExecutionSpace& exec, const Lists& lists, std::int64_t rows,
             std::int64_t items) {
    static_assert(Kokkos::SpaceAccessibility<ExecutionSpace, MemorySpace>::accessible,
                  "krng: the execution space cannot access the memory of the tables");
    if (rows == 0) {
      *this = TableRows();
      return;
    }
    SumTree<WeightSummary> summaries(exec, items, rows);
    SumTree<FirstBadRow> bad_rows(exec, rows);
    const SumTree<WideSum> totals(exec, items, rows);
    Memory memory{has_shape(rows, items) ? bytes_ : Bytes()};
    const auto [sums, summary_nodes, row_nodes, total_nodes, message] =
        scratch_arrays<std::uint64_t, WeightSummary, FirstBadRow, WideSum, char>(
            exec, memory, rows * items, summaries.size(), bad_rows.size(), totals.size(),
            +JudgeRows<Lists>::longest_message);

    summaries.build("krng::weights::summarise", exec, summary_nodes, SummariseChunk<Lists>{lists});
    bad_rows.build("krng::weights::find_fault", exec, row_nodes, FindBadRow{summaries.totals()});
    const JudgeRows<Lists> judge{lists, summaries.totals(), bad_rows.totals(), message};
    if constexpr (runs_on_host<ExecutionSpace>) {
      finish_on_host(exec, "krng: summarised the weights");
      judge(0);
    } else {
      launch_in_slices("krng::weights::judge", exec, 1, judge);
    }
    accumulate_weights(exec, lists, summaries.totals(), totals, total_nodes, sums);
    bytes_ = memory.bytes;
    rows_ = rows;
    items_ = items;
  }

 private:
  using Bytes = Kokkos::View<char*, MemorySpace>;

  /// Stands in for a Workspace, whose memory could not be shared.
  struct Memory {
    template <class ExecutionSpace>
    char* impl_reserve(const ExecutionSpace& exec, std::uint64_t size) {
      if (size > bytes.size()) {
        bytes = Bytes(
            Kokkos::view_alloc(exec, MemorySpace(), Kokkos::WithoutInitializing, "krng::tables"),
            size);
      }
      return bytes.data();
    }

    Bytes bytes;
  };

  Bytes bytes_;  // it starts with the sums
  EmptiedByMove<std::int64_t> rows_;
  std::int64_t items_ = 0;
};

}  // namespace krng::detail

#endif

/// @file
/// A weighted choice for each cell, from tables that are built on the device.
#ifndef KRNG_ALGORITHMS_DISCRETE_TABLES_HPP
#define KRNG_ALGORITHMS_DISCRETE_TABLES_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/weights/table_rows.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <type_traits>

namespace krng {

/// A table of weights for each row of a View, such as the reaction channels of each cell. In a
/// kernel, `tables[c]` is the distribution that gives the index `i` with the probability
/// `weights(c, i) / sum`.
///
/// The tables are built where the weights are, so they suit weights that change at every step. They
/// keep nothing of the View, which may change afterwards. Copies share their memory, as Views do.
///
/// The weights may have any scale, and a weight of zero is never chosen. They are added as
/// integers, so the values do not depend on the backend. The precision is that of `resample`.
///
/// @requires `Int` is an integer type that holds the last index. The weights are a View of `float`
/// or `double` in any layout, of rank 2, or of rank 1 for a single row.
/// @cost Building takes linear time. The tables take 8 bytes a weight on a CPU and 14 on a GPU, and
/// about 40 for each row. A draw takes one 64-bit word and a binary search.
/// @fails A weight that is negative, NaN or infinite is an error whose message names the first such
/// row. A CPU throws `std::invalid_argument`, and leaves the tables as they were. On a GPU the
/// kernel aborts, since throwing would need a fence. A row of zeros is an error only if it is drawn
/// from. So is a row that does not exist, or whose memory the code cannot access.
///
/// ```cpp
/// const Kokkos::View<double**> rates("rates", 100, 8);  // 8 channels in each of 100 cells
/// Kokkos::deep_copy(rates, 1.0);
/// krng::DiscreteTables<int> channels;
/// channels.build(rates);
/// const Kokkos::View<int*> chosen("chosen", 100);
/// krng::parallel_for(
///     "react", 100, krng::Streams(42),
///     KOKKOS_LAMBDA(int cell, krng::Generator& gen) { chosen(cell) = channels[cell](gen); });
/// ```
///
/// **Definition.** Each row has the sums of steps 2 and 3 in the definition of `resample`. A draw
/// is step 5, where p is the engine's next 64-bit word.
template <class Int = int, class Device = Kokkos::DefaultExecutionSpace>
class DiscreteTables {
  static_assert(std::is_integral_v<Int> && !std::is_same_v<Int, bool> && sizeof(Int) <= 8,
                "krng::DiscreteTables<Int>: Int must be an integer type of 8 to 64 bits");

 public:
  /// The execution space that builds the tables if no instance is given.
  using execution_space = typename Device::execution_space;
  /// The memory space that holds the tables.
  using memory_space = typename Device::memory_space;

  /// The distribution of one row. It points into the tables, and must not outlive their memory.
  struct Row {
    using result_type = Int;

    /// Draws one index from `engine`.
    template <class Engine>
    KOKKOS_FORCEINLINE_FUNCTION Int operator()(Engine&& engine) const {
      return static_cast<Int>(impl_row.choose(engine));
    }

    detail::TableRow<memory_space> impl_row;
  };

  /// Makes tables with no rows. Those that were moved from have none either.
  DiscreteTables() = default;

  /// Makes the tables and builds them, as `build` does.
  template <class ExecutionSpace, class View, detail::IfExecutionSpace<ExecutionSpace> = 0>
  DiscreteTables(const ExecutionSpace& exec, const View& weights) {
    build(exec, weights);
  }
  template <class View, detail::IfView<View> = 0>
  explicit DiscreteTables(const View& weights) {
    build(weights);
  }

  /// Builds the tables anew, with kernels on `exec`. Later kernels on that instance can draw from
  /// them, and those on another must wait for it.
  ///
  /// If the extents are those of the last build, it reuses the memory, and neither allocates nor
  /// fences (but an asynchronous host backend waits for the check of the weights). Otherwise it
  /// allocates, and earlier copies keep the old tables.
  template <class ExecutionSpace, class View>
  void build(const ExecutionSpace& exec, const View& weights) {
    const detail::Region region("krng::DiscreteTables::build");
    const auto lists = detail::lists_of<ExecutionSpace>(weights);
    const std::int64_t rows = detail::row_count(weights);
    const std::int64_t classes = lists.rows.count();
    detail::require(rows == 0 || classes > 0, "krng::DiscreteTables: the rows have no weights");
    detail::require(classes - 1 <= detail::largest_count<Int>,
                    "krng::DiscreteTables: a row has more weights than Int has values", classes);
    rows_.build(exec, lists, rows, classes);
  }

  /// Builds the tables on the default instance of `execution_space`.
  template <class View>
  void build(const View& weights) {
    build(execution_space(), weights);
  }

  /// Returns the number of rows.
  [[nodiscard]] KOKKOS_FUNCTION std::int64_t size() const { return rows_.count(); }

  /// Returns the distribution of a row.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Row operator[](std::int64_t row) const {
    return {rows_[row]};
  }

 private:
  detail::TableRows<memory_space> rows_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

// The geometry of a fill: any rank, layout and window, reduced to tiles of rows and columns. An
// element's *logical index* is its row-major index in the whole array, and decides its value.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_PLAN_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_PLAN_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/target/current.hpp>

namespace krng::detail {

inline constexpr int max_fill_rank = 8;

/// One dimension of a View in its window.
struct FillDimension {
  std::int64_t extent;
  std::int64_t stride;
  std::int64_t origin;
  std::int64_t global_extent;
  bool stays_apart = false;  // true if a parameter's View forbids merging it with the next
};

struct FillAxis {
  std::int64_t extent = 1;
  std::int64_t stride = 0;  // in memory
  std::uint64_t step = 0;   // in logical index
};

/// A View as columns, rows and outer axes. Dimensions that follow each other both in memory and in
/// logical index are merged into one axis.
struct FillPlan {
  bool empty = false;
  std::uint64_t first = 0;    // the logical index of the View's first element
  FillAxis columns{1, 1, 1};  // the logical index rises by one along a row
  FillAxis rows;  // of the other axes, the one with the smallest stride if it is long enough
  int outer_rank = 0;
  Kokkos::Array<FillAxis, max_fill_rank - 2> outer{};

  [[nodiscard]] bool is_contiguous() const { return rows.extent == 1 && columns.stride == 1; }
};

/// Throws std::invalid_argument if the window is outside its array.
FillPlan plan_fill(const FillDimension* dimensions, int rank);

struct Tile {
  std::int64_t offset;  // of its first element in memory
  std::uint64_t first;  // and that element's logical index
  int rows;
  int columns;
};

/// A tile is drawn as runs of consecutive logical indices into a buffer, and then written in the
/// order of memory. So every value of a block is used and the stores are dense, in any layout.
struct Tiling {
  FillPlan plan;
  bool along_rows;  // whether neighbours in a row are closest in memory
  bool joined;      // whether a tile is a single run; otherwise each row is one
  int rows;
  int columns;
  int blocks_per_run;  // at most, whatever the run's first index
  int pitch;           // from row to row in the buffer
  int buffer_size;     // with room for the whole blocks at both ends of each run
  std::int64_t tiles_across;
  std::int64_t tiles_down;
  std::int64_t count;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Tile tile(std::int64_t index) const {
    // Consecutive tiles are neighbours in memory.
    const std::int64_t fast = take(index, along_rows ? tiles_across : tiles_down);
    const std::int64_t slow = take(index, along_rows ? tiles_down : tiles_across);
    const std::int64_t column = (along_rows ? fast : slow) * columns;
    const std::int64_t row = (along_rows ? slow : fast) * rows;
    Tile result{row * plan.rows.stride + column * plan.columns.stride,
                plan.first + row * plan.rows.step + column, clip(plan.rows.extent - row, rows),
                clip(plan.columns.extent - column, columns)};
    KRNG_UNROLL_WITH_BREAK
    for (int d = 0; d < max_fill_rank - 2; ++d) {
      if (d >= plan.outer_rank) break;
      const std::int64_t i = take(index, plan.outer[d].extent);
      result.offset += i * plan.outer[d].stride;
      result.first += i * plan.outer[d].step;
    }
    return result;
  }

 private:
  /// Removes the lowest digit of a mixed-radix index.
  KOKKOS_FORCEINLINE_FUNCTION static std::int64_t take(std::int64_t& index, std::int64_t radix) {
    const std::int64_t whole = index;
    index = whole < radix ? 0 : (radix == 1 ? whole : whole / radix);
    return whole - index * radix;
  }

  KOKKOS_FORCEINLINE_FUNCTION static int clip(std::int64_t left, int most) {
    return left < most ? static_cast<int>(left) : most;
  }
};

/// Cuts a plan into tiles of at most `blocks` blocks. If neighbours in a column are closest in
/// memory, a tile has `rows` rows where it can. A tile's rows span at most 2 * blocks *
/// values_per_block elements of the buffer.
Tiling tile_fill(const FillPlan& plan, int values_per_block, int blocks, int rows);

/// Tiles of one element.
Tiling tile_by_element(const FillPlan& plan);

}  // namespace krng::detail

#endif

#include <algorithm>
#include <array>
#include <krng/algorithms/detail/fills/plan.hpp>
#include <stdexcept>
#include <string>

namespace krng::detail {
namespace {

/// A tile smaller than this leaves most of a team idle.
constexpr std::int64_t small_tile = 256;
/// Rows up to this long are joined into one run where they can be. Drawn one by one, they would
/// waste most of each row's last block.
constexpr std::int64_t short_row = 128;
/// Tiles start at multiples of this where they can, to keep stores within cache lines.
constexpr int line = 32;

void check_window(const FillDimension& dimension, int d) {
  const auto [extent, stride, origin, global_extent, stays_apart] = dimension;
  if (origin >= 0 && global_extent >= 0 && extent <= global_extent - origin) return;
  throw std::invalid_argument("krng::fill: the Window is outside its array in dimension " +
                              std::to_string(d) + ": origin " + std::to_string(origin) +
                              " and extent " + std::to_string(extent) + ", but global extent " +
                              std::to_string(global_extent));
}

bool continues(const FillAxis& outer, const FillAxis& inner) {
  return outer.stride == inner.extent * inner.stride && outer.step == inner.extent * inner.step;
}

/// Both are positive. The test spares a small fill the division.
std::int64_t divide_up(std::int64_t a, std::int64_t b) { return a <= b ? 1 : (a + b - 1) / b; }

/// Returns `extent` if it is at most `most`, and otherwise `most` rounded down to a multiple.
int fit(std::int64_t extent, int most, int multiple = line) {
  if (extent <= most) return static_cast<int>(extent);
  return most < multiple ? most : most / multiple * multiple;
}

Tiling untiled(const FillPlan& plan) {
  const bool along_rows =
      plan.rows.extent == 1 || (plan.columns.extent > 1 && plan.columns.stride <= plan.rows.stride);
  return {plan, along_rows, false, 1, 1, 0, 0, 0, 0, 0, 0};
}

/// Counts the tiles of a tiling whose `rows` and `columns` are already set.
void count_tiles(Tiling& tiling) {
  const FillPlan& plan = tiling.plan;
  tiling.tiles_across = divide_up(plan.columns.extent, tiling.columns);
  tiling.tiles_down = divide_up(plan.rows.extent, tiling.rows);
  tiling.count = tiling.tiles_across * tiling.tiles_down;
  for (int d = 0; d < plan.outer_rank; ++d) tiling.count *= plan.outer[d].extent;
}

}  // namespace

FillPlan plan_fill(const FillDimension* dimensions, int rank) {
  FillPlan plan;
  for (int d = 0; d < rank; ++d) {
    check_window(dimensions[d], d);
    plan.empty = plan.empty || dimensions[d].extent == 0;
  }
  if (plan.empty) return plan;

  std::array<FillAxis, max_fill_rank> axes;
  int count = 0;
  std::uint64_t step = 1;
  for (int d = rank - 1; d >= 0; --d) {
    const FillAxis axis{dimensions[d].extent, dimensions[d].stride, step};
    plan.first += dimensions[d].origin * step;
    if (__builtin_mul_overflow(step, dimensions[d].global_extent, &step)) {
      throw std::invalid_argument(
          "krng::fill: the Window's global extents multiply to 2^64 or more");
    }
    if (axis.extent == 1) continue;
    if (count > 0 && !dimensions[d].stays_apart && continues(axis, axes[count - 1])) {
      axes[count - 1].extent *= axis.extent;
    } else {
      axes[count++] = axis;
    }
  }

  FillAxis* begin = axes.data();
  FillAxis* const end = begin + count;
  if (begin != end && begin->step == 1) plan.columns = *begin++;
  if (begin == end) return plan;

  const auto by_stride = [](const FillAxis& a, const FillAxis& b) { return a.stride < b.stride; };
  const auto by_extent = [](const FillAxis& a, const FillAxis& b) { return a.extent < b.extent; };
  for (FillAxis* a = begin; a != end; ++a) std::iter_swap(a, std::min_element(a, end, by_stride));
  if (begin->extent * plan.columns.extent < small_tile) {
    FillAxis* const longest = std::max_element(begin, end, by_extent);
    std::rotate(begin, longest, longest + 1);
  }
  plan.rows = *begin++;
  while (begin != end) plan.outer[plan.outer_rank++] = *begin++;
  return plan;
}

Tiling tile_by_element(const FillPlan& plan) {
  Tiling tiling = untiled(plan);
  count_tiles(tiling);
  return tiling;
}

Tiling tile_fill(const FillPlan& plan, int values_per_block, int blocks, int rows) {
  const FillAxis& across = plan.columns;
  const FillAxis& down = plan.rows;
  const int per_block = values_per_block;

  // Unless every run starts on a block, up to `lead` unused values precede a run in its first
  // block.
  bool aligned = plan.first % per_block == 0 && down.step % per_block == 0;
  for (int d = 0; d < plan.outer_rank; ++d)
    aligned = aligned && plan.outer[d].step % per_block == 0;
  const int lead = aligned ? 0 : per_block - 1;

  Tiling tiling = untiled(plan);
  const int longest_run = blocks * per_block - lead;
  tiling.joined = down.step == static_cast<std::uint64_t>(across.extent) &&
                  across.extent <= std::min<std::int64_t>(short_row, longest_run);
  if (tiling.joined) {
    tiling.columns = static_cast<int>(across.extent);
    tiling.rows = fit(down.extent, longest_run / tiling.columns);
    tiling.blocks_per_run =
        static_cast<int>(divide_up(tiling.rows * tiling.columns + lead, per_block));
    tiling.pitch = tiling.columns;
    tiling.buffer_size = (tiling.blocks_per_run + 1) * per_block - 1;
  } else {
    const int first_rows = tiling.along_rows ? 1 : fit(down.extent, std::min(rows, blocks / 2));
    const int most_blocks = blocks / first_rows - (aligned ? 0 : 1);
    const bool in_lines = tiling.along_rows || first_rows < line;
    tiling.columns = fit(across.extent, most_blocks * per_block, (in_lines ? line : 1) * per_block);
    tiling.blocks_per_run = static_cast<int>(divide_up(tiling.columns + lead, per_block));
    // An odd pitch spreads a column over the banks of a GPU's scratch memory.
    tiling.pitch = (tiling.blocks_per_run * per_block + lead) | 1;
    if (down.extent > 1) {
      const int most_rows =
          std::min(blocks / tiling.blocks_per_run, blocks * per_block * 5 / 4 / tiling.pitch);
      tiling.rows = fit(down.extent, std::max(most_rows, 1), tiling.along_rows ? 1 : line);
    }
    tiling.buffer_size = tiling.rows * tiling.pitch + per_block - 1;
  }
  count_tiles(tiling);
  return tiling;
}

}  // namespace krng::detail

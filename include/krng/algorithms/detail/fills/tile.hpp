// One tile of a fill on a CPU, drawn as a list of whole blocks. It needs no Kokkos runtime.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_TILE_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_TILE_HPP

#include <algorithm>
#include <array>
#include <cstdint>
#include <krng/algorithms/detail/batch_draw.hpp>
#include <krng/algorithms/detail/fills/block.hpp>
#include <krng/algorithms/detail/fills/element_type.hpp>
#include <krng/algorithms/detail/fills/plan.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/streams/detail/look_ahead.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

/// The blocks that hold a tile's values, and where its rows lie among those.
struct TileBlocks {
  const Tile& tile;
  BlockList list;
  int count;
  int lead;  // the values before the buffer's first row
  BufferRows rows;
};

/// Computes Philox blocks in advance by SIMD, for a distribution that has no SIMD kernel of its
/// own. The look-ahead's items are the tile's blocks.
class TileAhead final : public LookAhead {
 public:
  TileAhead(SimdPath path, const TileBlocks& blocks)
      : LookAhead(block_kernels(path)), blocks_(blocks) {}

 private:
  int describe(std::uint64_t item, int most, BlockList& list, Scratch& /*scratch*/) const override {
    list = blocks_.list.from(item);
    return std::min(most, blocks_.count - static_cast<int>(item));
  }

  const TileBlocks& blocks_;
};

/// Draws every block from one distribution, which it keeps as a copy or as a reference.
template <class Distribution, class Kept = Distribution>
class SameForAll {
 public:
  SameForAll(const Distribution& distribution, SimdPath path)
      : distribution_(distribution), path_(path), kernel_(kernel_of<Distribution>(path)) {}

  template <class T>
  KRNG_INLINE_OWN_CALLS void operator()(const TileBlocks& blocks, T* out) const {
    if constexpr (is_drawn_in_batches<Distribution>) {
      draw_groups(kernel_, distribution_, blocks.list, blocks.count, out);
    } else {
      constexpr int per_block = values_per_block<Distribution>;
      TileAhead ahead(path_, blocks);
      for (int b = 0; b < blocks.count; ++b) {
        Generator generator(ahead, b, 0, false);
        const auto values = draw<per_block>(distribution_, generator);
        for (int k = 0; k < per_block; ++k)
          out[b * per_block + k] = to_element<T, Distribution>(values[k]);
      }
    }
  }

 private:
  Kept distribution_;
  SimdPath path_;
  KernelOf<Distribution> kernel_;
};

/// The kernel of a fill on a CPU, of which each work item fills one tile. draw(blocks, out) writes
/// the values of the tile's blocks; it is a SameForAll, or an OwnForEach for per_element.
template <class T, class Distribution, class Draw>
struct HostFill {
  static constexpr int per_block = values_per_block<Distribution>;
  // A sampler gathers the items that it must draw again into new vectors, which a larger tile keeps
  // fuller.
  static constexpr int blocks_per_tile = per_block == 1
                                             ? blocks_in<T, Distribution>(65536)
                                             : std::min(1024, blocks_in<T, Distribution>(16384));
  static_assert(blocks_per_tile <= BatchRequest::most_items);
  static constexpr bool may_throw = !is_drawn_in_batches<Distribution>;

  static Tiling tiles_of(const FillPlan& plan) {
    return tile_fill(plan, per_block, blocks_per_tile, 32);
  }

  T* data;
  Tiling tiling;
  Streams streams;
  const TileKernels* kernels;
  Draw draw;

  void operator()(std::int64_t index) const {
    Tile tile = tiling.tile(index);
    // The SIMD kernels find a row's first block by a shift, which needs per_block to be a power of
    // two. If it is not, and the rows are separate runs, they are filled one at a time.
    const int together = (per_block & (per_block - 1)) == 0 || tiling.joined ? tile.rows : 1;
    for (int rows = std::exchange(tile.rows, together); rows > 0; rows -= together) {
      fill_tile(tile);
      tile.first += tiling.plan.rows.step;
      tile.offset += tiling.plan.rows.stride;
    }
  }

 private:
  using Ids = std::array<std::uint64_t, blocks_per_tile + TileKernels::overshoot>;

  [[gnu::noinline]] void fill_tile(const Tile& tile) const {
    Ids ids;
    const TileBlocks blocks = list_blocks(tile, ids);
    T* const corner = data + tile.offset;
    const bool is_whole_blocks = tile.rows == 1 && tiling.plan.columns.stride == 1 &&
                                 blocks.count * per_block == tile.columns;
    alignas(64) std::array<T, std::size_t{blocks_per_tile} * per_block> buffer;
    draw(blocks, is_whole_blocks ? corner : buffer.data());
    if (!is_whole_blocks) write(buffer.data() + blocks.lead, blocks.rows, corner);
  }

  TileBlocks list_blocks(const Tile& tile, Ids& ids) const {
    const std::uint64_t first = tile.first / per_block;
    TileBlocks blocks{tile,
                      {streams.key(), streams.mask(), first, first_block(Domain::fill), nullptr,
                       nullptr, nullptr},
                      0,
                      0,
                      {tile.rows, tile.columns, tile.columns, 0, 0, 0}};
    if (tiling.joined || tile.rows == 1) {
      blocks.lead = static_cast<int>(tile.first % per_block);
      blocks.count = (blocks.lead + tile.rows * tile.columns + per_block - 1) / per_block;
      if ((first ^ (first + blocks.count - 1)) >> 32 == 0) return blocks;
      for (int b = 0; b < blocks.count; ++b) ids[b] = first + b;
    } else {
      const int per_row = tiling.blocks_per_run - (tiling.columns - tile.columns) / per_block;
      blocks.count = tile.rows * per_row;
      blocks.rows = {tile.rows,  tile.columns,          per_row * per_block,
                     tile.first, tiling.plan.rows.step, per_block - 1};
      kernels->list_ids(blocks.rows, __builtin_ctz(per_block), per_row, ids.data());
    }
    std::fill_n(&ids[blocks.count], TileKernels::overshoot, 0);  // a look-ahead reads these too
    blocks.list.ids = ids.data();
    blocks.list.has_close_ids = (first ^ ids[blocks.count - 1]) >> 32 == 0;  // the ids rise
    return blocks;
  }

  void write(const T* buffer, const BufferRows& rows, T* corner) const {
    const std::int64_t row_stride = tiling.plan.rows.stride;
    const std::int64_t column_stride = tiling.plan.columns.stride;
    if constexpr (std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8)) {
      kernels->write(buffer, rows, sizeof(T), corner, row_stride, column_stride);
    } else {
      for (int row = 0; row < rows.rows; ++row) {
        const T* const from = buffer + rows.start(row);
        T* const to = corner + row * row_stride;
        if (column_stride == 1) {
          std::copy_n(from, rows.columns, to);
        } else {
          for (int i = 0; i < rows.columns; ++i) to[i * column_stride] = from[i];
        }
      }
    }
  }
};

}  // namespace krng::detail

#endif

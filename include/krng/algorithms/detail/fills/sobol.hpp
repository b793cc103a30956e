// How a fill with Sobol's points is divided. It needs no Kokkos runtime.
//
// Here a *block* is not a Philox block. It is 2^block_bits consecutive points in `width`
// dimensions, chosen so that its elements are close in memory. A *tile* is 2^run_bits consecutive
// blocks. Both start at a multiple of their length in the whole sequence. Because of that, going
// from one block to the next XORs an element's digits with a word that is the same for all elements
// of its dimension, and that changes only the first 32 digits. Each element of a tile's first block
// starts a *track*, which one GPU thread or SIMD lane follows through the tile.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_SOBOL_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_SOBOL_HPP

#include <cstdint>
#include <krng/sequences/detail/sobol_digits.hpp>

namespace krng::detail {

struct SobolFill {
  /// The most tracks of a tile on a CPU, few enough that their state stays in the L1 cache.
  static constexpr int host_tracks = 512;
  static constexpr int host_run_bits = 8;
  /// A GPU's thread writes 2^group_bits blocks in one unrolled round.
  static constexpr int group_bits = 3;

  struct Tile {
    std::uint64_t point;
    int dimension;
  };

  /// Chooses the sizes of blocks and tiles, and sets `width` and the members after it.
  void divide(bool is_on_host);

  /// Where a tile starts.
  [[nodiscard]] KRNG_FORCEINLINE Tile tile(std::uint64_t index) const {
    const std::uint64_t run = index % runs;
    const int bits = block_bits + run_bits;
    return {((first >> bits) + run) << bits, static_cast<int>(index / runs) * width};
  }

  SobolTable table;
  void* data;
  int element_size;
  bool is_real;
  std::int64_t point_stride;
  std::int64_t dimension_stride;
  std::uint64_t first;
  std::uint64_t count;

  int width = 0;  // the dimensions in a block
  int block_bits = 0;
  int run_bits = 0;
  std::uint64_t runs = 0;  // the tiles that cover the points of one dimension
  std::int64_t tiles = 0;
};

template <class T, bool is_scrambled>
struct FollowSobolTrack {
  SobolFill fill;

  KRNG_FORCEINLINE void operator()(std::uint64_t thread) const {
    constexpr int group = 1 << SobolFill::group_bits;
    const int bits = fill.block_bits;
    const std::uint32_t tracks = static_cast<std::uint32_t>(fill.width) << bits;
    const auto track = static_cast<std::uint32_t>(thread % tracks);
    const SobolFill::Tile tile = fill.tile(thread / tracks);
    const std::uint64_t point = tile.point + track / fill.width;
    const int d = tile.dimension + static_cast<int>(track % fill.width);

    const std::uint64_t digits = fill.table.digits(point, d);
    const auto trailing = static_cast<std::uint32_t>(digits);
    const auto key = is_scrambled ? fill.table.key(d) : ScrambleKey<std::uint32_t>{};
    // Going 2^c blocks ahead XORs the digits with direction(c) and direction(c - 1).
    const auto direction = [&](int c) {
      return leading_digits<is_scrambled>(fill.table.word(bits + c, d));
    };
    std::uint32_t leading[group] = {leading_digits<is_scrambled>(digits)};
    std::uint32_t before = bits > 0 ? direction(-1) : 0;
    KRNG_UNROLL
    for (int c = 0; c < SobolFill::group_bits; ++c) {
      const std::uint32_t next = direction(c);
      KRNG_UNROLL
      for (int k = 0; k < group / 2; ++k) {
        if (k < 1 << c) leading[(1 << c) + k] = leading[k] ^ before ^ next;
      }
      before = next;
    }

    // A point before the first wraps round to a row beyond the last.
    std::uint64_t row = point - fill.first;
    const std::uint64_t stride = static_cast<std::uint64_t>(fill.point_stride) << bits;
    std::uint64_t offset = row * fill.point_stride + d * fill.dimension_stride;
    std::uint32_t moved = 0;
    KRNG_DO_NOT_UNROLL
    for (int round = 1; round <= 1 << (fill.run_bits - SobolFill::group_bits); ++round) {
      const std::uint32_t move =
          before ^ direction(SobolFill::group_bits + Target::trailing_zeros(round));
      KRNG_UNROLL
      for (const std::uint32_t start : leading) {
        const T value = sobol_coordinate<T, is_scrambled>(start ^ moved, trailing, key);
        if (row < fill.count) static_cast<T*>(fill.data)[offset] = value;
        row += std::uint32_t{1} << bits;
        offset += stride;
      }
      moved ^= move;
    }
  }
};

}  // namespace krng::detail

#endif

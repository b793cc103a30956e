// The functions of TileKernels. The template parameter Set keeps each instruction set's apart.
#ifndef KRNG_SRC_SIMD_DETAIL_TILES_HPP
#define KRNG_SRC_SIMD_DETAIL_TILES_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/algorithms/detail/simd_kernels.hpp>

#include "interleave.hpp"
#include "pack.hpp"

namespace krng::detail {

template <class Set>
void list_row_ids(const BufferRows& shared_rows, int shift, int per_row, std::uint64_t* ids) {
  const BufferRows rows = shared_rows;  // a copy that no store can change
  for (int row = 0; row < rows.rows; ++row, ids += per_row) {
    const std::uint64_t first = (rows.first + row * rows.step) >> shift;
    for (int k = 0; k < per_row; k += TileKernels::overshoot) {
      for (int i = 0; i < TileKernels::overshoot; ++i) ids[k + i] = first + k + i;
    }
  }
}

/// Copies words from the rows of a buffer, in pieces of 16 bytes where the View allows it.
template <class Set, class Word>
class TileWriter {
  static constexpr int side = 16 / sizeof(Word);
  using Piece = typename VectorOf<Word, 16>::type;

 public:
  static void write(const Word* buffer, BufferRows rows, Word* out, std::ptrdiff_t row_stride,
                    std::ptrdiff_t column_stride) {
    const bool is_packed = rows.pitch == rows.columns && rows.lead_mask == 0;
    if (column_stride == 1 && rows.columns >= side) {
      copy_rows(buffer, rows, out, row_stride);
    } else if (row_stride == 1 && rows.columns <= 4 && is_packed) {
      rearrange_for<Set, Word, Word, false>(rows.columns)(out, buffer, column_stride, rows.rows,
                                                          rows.columns);
    } else if (row_stride == 1 && rows.rows <= 4 && column_stride == rows.rows) {
      interleave_rows(buffer, rows, out);
    } else if (row_stride == 1 && rows.rows >= side && rows.columns >= side) {
      transpose(buffer, rows, out, column_stride);
    } else {
      for (int row = 0; row < rows.rows; ++row) {
        const Word* const from = buffer + rows.start(row);
        for (int i = 0; i < rows.columns; ++i) out[row * row_stride + i * column_stride] = from[i];
      }
    }
  }

 private:
  KRNG_FORCEINLINE static Piece load(const Word* from) {
    Piece piece;
    std::memcpy(&piece, from, sizeof(piece));
    return piece;
  }
  KRNG_FORCEINLINE static void store(Word* to, Piece piece) {
    std::memcpy(to, &piece, sizeof(piece));
  }

  /// Where a piece starts. The last overlaps the one before it, so that no remainder is left.
  KRNG_FORCEINLINE static int within(int start, int length) {
    return start < length - side ? start : length - side;
  }

  static void copy_rows(const Word* buffer, BufferRows rows, Word* out, std::ptrdiff_t row_stride) {
    for (int row = 0; row < rows.rows; ++row, out += row_stride) {
      std::memcpy(out, buffer + rows.start(row), rows.columns * sizeof(Word));
    }
  }

  template <int count>
  KRNG_FORCEINLINE static void interleave(const Word* __restrict buffer, BufferRows rows,
                                          Word* __restrict out) {
    std::ptrdiff_t starts[count];
    for (int k = 0; k < count; ++k) starts[k] = rows.start(k);
    for (std::ptrdiff_t i = 0; i < rows.columns; ++i) {
      for (int k = 0; k < count; ++k) out[i * count + k] = buffer[starts[k] + i];
    }
  }

  static void interleave_rows(const Word* buffer, BufferRows rows, Word* out) {
    if (rows.rows == 2) return interleave<2>(buffer, rows, out);
    if (rows.rows == 3) return interleave<3>(buffer, rows, out);
    if (rows.rows == 4) return interleave<4>(buffer, rows, out);
    interleave<1>(buffer, rows, out);
  }

  static void transpose(const Word* buffer, BufferRows rows, Word* out,
                        std::ptrdiff_t column_stride) {
    for (int r = 0; r < rows.rows; r += side) {
      const int row = within(r, rows.rows);
      const Word* from[side];
      for (int k = 0; k < side; ++k) from[k] = buffer + rows.start(row + k);
      for (int c = 0; c < rows.columns; c += side) {
        const int column = within(c, rows.columns);
        transpose_square(from, column, out + row + column * column_stride, column_stride);
      }
    }
  }

  KRNG_FORCEINLINE static void transpose_square(const Word* const* from, int column, Word* to,
                                                std::ptrdiff_t stride) {
    const Piece a = load(from[0] + column);
    const Piece b = load(from[1] + column);
    if constexpr (side == 2) {
      store(to, Piece{a[0], b[0]});
      store(to + stride, Piece{a[1], b[1]});
    } else {
      using Pairs = typename VectorOf<std::uint64_t, 16>::type;
      const Piece c = load(from[2] + column);
      const Piece d = load(from[3] + column);
      const auto ab_low = Pairs(Piece{a[0], b[0], a[1], b[1]});
      const auto cd_low = Pairs(Piece{c[0], d[0], c[1], d[1]});
      const auto ab_high = Pairs(Piece{a[2], b[2], a[3], b[3]});
      const auto cd_high = Pairs(Piece{c[2], d[2], c[3], d[3]});
      store(to, Piece(Pairs{ab_low[0], cd_low[0]}));
      store(to + stride, Piece(Pairs{ab_low[1], cd_low[1]}));
      store(to + 2 * stride, Piece(Pairs{ab_high[0], cd_high[0]}));
      store(to + 3 * stride, Piece(Pairs{ab_high[1], cd_high[1]}));
    }
  }
};

template <class Set>
void write_tile(const void* buffer, const BufferRows& rows, int size, void* out,
                std::ptrdiff_t row_stride, std::ptrdiff_t column_stride) {
  const auto write = [&](auto word) {
    using Word = decltype(word);
    TileWriter<Set, Word>::write(static_cast<const Word*>(buffer), rows, static_cast<Word*>(out),
                                 row_stride, column_stride);
  };
  if (size == 4) return write(std::uint32_t{});
  write(std::uint64_t{});
}

}  // namespace krng::detail

#endif

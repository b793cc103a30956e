// The functions of TileKernels. The template parameter Set gives each instruction set's code its
// own symbols, so that the linker cannot mix them up.
#ifndef KRNG_SRC_SIMD_DETAIL_TILES_HPP
#define KRNG_SRC_SIMD_DETAIL_TILES_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/target/current.hpp>

#include "interleave.hpp"
#include "one_group.hpp"

namespace krng::detail {

template <class Set>
void list_row_ids(const BufferRows& shared_rows, int shift, int per_row, std::uint64_t* ids) {
  const BufferRows rows = shared_rows;  // a copy that no store can change
  using Ids = typename Set::Operations::U64;
  constexpr int step = sizeof(Ids) / sizeof(std::uint64_t);
  static_assert(step <= TileKernels::overshoot);
  Ids counting{};
  for (int i = 0; i < step; ++i) counting[i] = i;
  for (int row = 0; row < rows.rows; ++row, ids += per_row) {
    Ids some = counting + ((rows.first + row * rows.step) >> shift);
    for (int k = 0; k < per_row; k += step, some += step) std::memcpy(ids + k, &some, sizeof(some));
  }
}

/// Copies words from the rows of a buffer, in registers as wide as the View allows.
template <class Set, class Word>
class TileWriter {
  using Wide = typename Set::Operations;
  template <class Groups>
  static constexpr int length = sizeof(typename Groups::U64) / sizeof(Word);
  static constexpr int side = length<OneGroup>;

 public:
  static void write(const Word* buffer, BufferRows rows, Word* out, std::ptrdiff_t row_stride,
                    std::ptrdiff_t column_stride) {
    const bool is_packed = rows.pitch == rows.columns && rows.lead_mask == 0;
    if (column_stride == 1 && rows.columns >= side) {
      if (rows.columns >= length<Wide>) return copy_rows<Wide>(buffer, rows, out, row_stride);
      copy_rows<OneGroup>(buffer, rows, out, row_stride);
    } else if (row_stride == 1 && rows.columns <= 4 && is_packed) {
      rearrange_for<Set, Word, Word, false>(rows.columns)(out, buffer, column_stride, rows.rows,
                                                          rows.columns);
    } else if (row_stride == 1 && rows.rows <= 4 && column_stride == rows.rows) {
      interleave_rows(buffer, rows, out);
    } else if (row_stride == 1 && rows.rows >= side && rows.columns >= side) {
      // The groups of a register are loaded from rows that are `side` apart, at a fixed stride.
      // That works only if those rows all start at the same place in their first block.
      const bool is_regular = (side * rows.step & rows.lead_mask) == 0;
      if (rows.rows >= length<Wide> && is_regular)
        return transpose<Wide>(buffer, rows, out, column_stride);
      transpose<OneGroup>(buffer, rows, out, column_stride);
    } else {
      for (int row = 0; row < rows.rows; ++row) {
        const Word* const from = buffer + rows.start(row);
        for (int i = 0; i < rows.columns; ++i) out[row * row_stride + i * column_stride] = from[i];
      }
    }
  }

 private:
  template <class Vector>
  KRNG_FORCEINLINE static void store(Word* to, Vector x) {
    std::memcpy(to, &x, sizeof(x));
  }

  /// Returns where a step of a loop starts. The last step is moved back to overlap the one before
  /// it, so that no remainder is left.
  KRNG_FORCEINLINE static int within(int start, int step, int end) {
    return start < end - step ? start : end - step;
  }

  template <class Groups>
  static void copy_rows(const Word* buffer, BufferRows rows, Word* out, std::ptrdiff_t row_stride) {
    constexpr int step = length<Groups>;
    for (int row = 0; row < rows.rows; ++row, out += row_stride) {
      const Word* const from = buffer + rows.start(row);
      for (int c = 0; c < rows.columns; c += step) {
        const int column = within(c, step, rows.columns);
        std::memcpy(out + column, from + column, step * sizeof(Word));
      }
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

  /// Writes a few columns at a time, from top to bottom, so that each cache line of the View is
  /// visited once.
  template <class Groups>
  static void transpose(const Word* buffer, BufferRows rows, Word* out,
                        std::ptrdiff_t column_stride) {
    constexpr int step = length<Groups>;
    const std::ptrdiff_t group_stride = std::ptrdiff_t{side} * rows.pitch;
    for (int c = 0; c < rows.columns; c += side) {
      const int column = within(c, side, rows.columns);
      for (int r = 0; r < rows.rows; r += step) {
        const int row = within(r, step, rows.rows);
        typename Groups::U64 x[side];
        KRNG_UNROLL
        for (int k = 0; k < side; ++k) {
          const Word* const from = buffer + rows.start(row + k) + column;
          x[k] = Groups::load_groups([=](int group) { return from + group * group_stride; });
        }
        store_transposed<Groups>(x, out + row + column * column_stride, column_stride);
      }
    }
  }

  /// Each 128-bit group, taken across the `side` registers, holds a square of elements. This
  /// transposes the squares and stores them.
  template <class Groups>
  KRNG_FORCEINLINE static void store_transposed(const typename Groups::U64* x, Word* to,
                                                std::ptrdiff_t stride) {
    using U32 = typename Groups::U32;
    using U64 = typename Groups::U64;
    if constexpr (side == 2) {
      store(to, Groups::interleave_low(x[0], x[1]));
      store(to + stride, Groups::interleave_high(x[0], x[1]));
    } else {
      const auto upper_left = U64(Groups::interleave_low(U32(x[0]), U32(x[1])));
      const auto lower_left = U64(Groups::interleave_low(U32(x[2]), U32(x[3])));
      const auto upper_right = U64(Groups::interleave_high(U32(x[0]), U32(x[1])));
      const auto lower_right = U64(Groups::interleave_high(U32(x[2]), U32(x[3])));
      store(to, Groups::interleave_low(upper_left, lower_left));
      store(to + stride, Groups::interleave_high(upper_left, lower_left));
      store(to + 2 * stride, Groups::interleave_low(upper_right, lower_right));
      store(to + 3 * stride, Groups::interleave_high(upper_right, lower_right));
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

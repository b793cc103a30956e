// A View as `digest` reads it: lines of words, each at equal distances in memory and in the View's
// row-major order. The digest is a sum, so the lines may be read in any order.
#ifndef KRNG_ALGORITHMS_DETAIL_DIGESTS_WORD_LINES_HPP
#define KRNG_ALGORITHMS_DETAIL_DIGESTS_WORD_LINES_HPP

#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/detail/basics.hpp>

namespace krng::detail {

struct WordAxis {
  std::int64_t extent;
  std::int64_t stride;  // in bytes
  std::uint64_t step;   // in words of the row-major order
};

/// A View without its type. Its last axis runs over the words of an element.
struct WordArray {
  static constexpr int most_axes = 9;

  const unsigned char* data;
  int word_size;
  const std::uint64_t* masks;  // on the host, one for each word of an element; null for no padding
  int rank;
  WordAxis axes[most_axes];  // the steps are not set
};

/// The words of a whole View, or those of its first row.
struct WordLines {
  struct Start {
    const unsigned char* data;
    std::uint64_t word;  // its number among these words
  };

  [[nodiscard]] KRNG_FORCEINLINE Start start_of(std::int64_t line) const {
    Start start{data, 0};
    for (int d = 0; d < other_count; ++d) {
      const std::int64_t rest = d + 1 == other_count ? 0 : line / others[d].extent;
      const std::int64_t index = line - rest * others[d].extent;
      start = {start.data + index * others[d].stride, start.word + index * others[d].step};
      line = rest;
    }
    return start;
  }

  /// Whether the words of a row are better read along their lines, than down the rows.
  [[nodiscard]] bool has_long_rows() const {
    return along.extent >= 32 && along.stride < row_stride;
  }

  const unsigned char* data;
  int word_size;
  const std::uint64_t* masks;
  std::uint64_t parts;        // the words of an element
  std::uint64_t first_place;  // the place of word 0, after the words of the Views before
  std::int64_t row_stride;
  std::int64_t count;  // of the lines
  WordAxis along;
  int other_count;
  WordAxis others[WordArray::most_axes - 1];
};

/// Plans the lines of the whole array, or of each row, and moves `place` past their words.
WordLines plan_lines(WordArray array, bool of_each_row, std::uint64_t& place);

/// A row of one word has that word's hash. If all Views together have such rows, as `place` shows,
/// this turns the first one's plan into a single line down its rows, and returns true.
bool join_single_words(WordLines& first, std::int64_t rows, std::uint64_t place);

/// On a CPU, each of these tiles is one work item.
std::int64_t line_tiles(const WordLines& lines);
std::uint64_t sum_of_line_tile(HashKernel hash, const WordLines& lines, std::int64_t tile);

/// Likewise for the rows of several Views.
std::int64_t rows_in_tile(const WordLines* views, std::size_t count);
std::uint64_t sum_of_rows(HashKernel hash, const WordLines* views, std::size_t count,
                          std::int64_t first, std::int64_t rows);

}  // namespace krng::detail

#endif

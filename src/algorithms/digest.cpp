// Plans a digest, and computes its tiles on a CPU.
#include <algorithm>
#include <krng/algorithms/detail/digests/word_lines.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/detail/mix.hpp>

namespace krng::detail {
namespace {

constexpr std::int64_t words_in_tile = 1 << 14;
constexpr std::int64_t most_rows_in_tile = 512;

/// Words that lie apart are read in several passes over the same memory, so their tiles must stay
/// in the nearest cache. Each pass prefetches its own share of the next tile's cache lines.
std::int64_t bytes_ahead(std::int64_t stride, int word_size, std::int64_t pass) {
  return stride == word_size ? 4096 : most_rows_in_tile * stride + pass % 8 * 64;
}

std::int64_t tile_length(const WordLines& lines) {
  return lines.along.stride == lines.word_size ? words_in_tile : most_rows_in_tile;
}

/// Returns the line's words from `first` on, and at most `count` of them.
HashedWords words_of(const WordLines& lines, std::int64_t line, std::int64_t first,
                     std::int64_t count) {
  const WordLines::Start start = lines.start_of(line);
  return {start.data + first * lines.along.stride,
          lines.word_size,
          lines.along.stride,
          std::min(count, lines.along.extent - first),
          lines.masks == nullptr ? UINT64_MAX : lines.masks[start.word % lines.parts],
          key_of(lines.first_place + start.word + first * lines.along.step),
          key_of(lines.along.step),
          bytes_ahead(lines.along.stride, lines.word_size, line)};
}

}  // namespace

WordLines plan_lines(WordArray array, bool of_each_row, std::uint64_t& place) {
  WordLines lines{};
  lines.data = array.data;
  lines.word_size = array.word_size;
  lines.masks = array.masks;
  lines.parts = array.axes[array.rank - 1].extent;
  lines.first_place = place;
  lines.row_stride = array.axes[0].stride;

  // From the last axis to the first, join those that follow each other in memory. A line has one
  // mask, so the words of an element with padding belong to different lines.
  WordAxis axes[WordArray::most_axes];
  int count = 0;
  std::uint64_t words = 1;
  const int apart = array.masks != nullptr && lines.parts > 1 ? 1 : 0;
  for (int d = array.rank - 1; d >= (of_each_row ? 1 : 0); --d) {
    const WordAxis axis{array.axes[d].extent, array.axes[d].stride, words};
    words *= axis.extent;
    if (axis.extent == 1) continue;
    if (count > apart && axis.stride == axes[count - 1].extent * axes[count - 1].stride) {
      axes[count - 1].extent *= axis.extent;
    } else {
      axes[count++] = axis;
    }
  }
  place += words;
  if (words == 0) return lines;

  // A line runs along the closest axis that fills a few vectors, or else along the longest.
  const auto is_better = [](const WordAxis& a, const WordAxis& b) {
    return std::min(a.extent, b.extent) >= 32 ? a.stride < b.stride : a.extent > b.extent;
  };
  lines.along = {1, 0, 0};
  if (count > apart) {
    WordAxis* const best = std::min_element(axes + apart, axes + count, is_better);
    lines.along = *best;
    *best = axes[--count];
  }
  lines.count = static_cast<std::int64_t>(words) / lines.along.extent;
  lines.other_count = count;
  std::partial_sort_copy(axes, axes + count, lines.others, lines.others + count,
                         [](const WordAxis& a, const WordAxis& b) { return a.stride < b.stride; });
  return lines;
}

bool join_single_words(WordLines& first, std::int64_t rows, std::uint64_t place) {
  if (place != 2 || first.count != 1) return false;
  first.along = {rows, first.row_stride, 0};
  return true;
}

std::int64_t line_tiles(const WordLines& lines) {
  return lines.count * ((lines.along.extent + tile_length(lines) - 1) / tile_length(lines));
}

std::uint64_t sum_of_line_tile(HashKernel hash, const WordLines& lines, std::int64_t tile) {
  // Neighbouring lines may share their cache lines, so they come one after the other.
  const std::int64_t length = tile_length(lines);
  return hash(words_of(lines, tile % lines.count, tile / lines.count * length, length), nullptr);
}

std::int64_t rows_in_tile(const WordLines* views, std::size_t count) {
  std::int64_t rows = most_rows_in_tile;
  for (const WordLines* view = views; view != views + count; ++view) {
    if (view->has_long_rows()) rows = std::min(rows, words_in_tile / view->along.extent + 1);
  }
  return rows;
}

std::uint64_t sum_of_rows(HashKernel hash, const WordLines* views, std::size_t count,
                          std::int64_t first, std::int64_t rows) {
  std::uint64_t sums[most_rows_in_tile];
  std::fill_n(sums, rows, 0);
  for (const WordLines* view = views; view != views + count; ++view) {
    for (std::int64_t line = 0; line < view->count; ++line) {
      HashedWords words = words_of(*view, line, 0, INT64_MAX);
      words.data += first * view->row_stride;
      if (view->has_long_rows()) {
        for (std::int64_t row = 0; row < rows; ++row, words.data += view->row_stride) {
          sums[row] += hash(words, nullptr);
        }
        continue;
      }
      for (std::int64_t k = 0; k < words.count; ++k) {
        hash({words.data + k * words.stride, words.size, view->row_stride, rows, words.mask,
              words.key + k * words.key_step, 0,
              bytes_ahead(view->row_stride, words.size, line + k)},
             sums);
      }
    }
  }
  return hash({reinterpret_cast<const unsigned char*>(sums), 8, 8, rows, UINT64_MAX, 0, 0, 0},
              nullptr);
}

}  // namespace krng::detail

// krng::digest, on one thread.
#ifndef KRNG_PYTHON_SRC_BIND_DIGEST_HPP
#define KRNG_PYTHON_SRC_BIND_DIGEST_HPP

#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/digests/word_lines.hpp>
#include <tuple>
#include <vector>

#include "numpy.hpp"

namespace krng::python {

/// An aligned array of up to 8 dimensions, the size of its elements' words, and their masks if
/// there is padding.
using Digested = std::tuple<Array, int, std::vector<std::uint64_t>>;

inline detail::WordArray words_of(const Digested& given) {
  const auto& [array, size, masks] = given;
  detail::WordArray words{reinterpret_cast<const unsigned char*>(array.data()),
                          size,
                          masks.empty() ? nullptr : masks.data(),
                          array.rank() + 1,
                          {}};
  detail::require(words.rank <= detail::WordArray::most_axes,
                  "krng::digest: an array can have at most 8 dimensions", array.rank());
  for (int d = 0; d < array.rank(); ++d) words.axes[d] = {array.extent(d), array.stride(d), 0};
  words.axes[array.rank()] = {static_cast<std::int64_t>(array.type().size) / size, size, 0};
  return words;
}

inline std::uint64_t digest(const std::vector<Digested>& arrays, bool in_any_order) {
  std::uint64_t place = 1;
  std::vector<detail::WordLines> all;
  for (const Digested& each : arrays) {
    if (in_any_order || std::get<Array>(each).size() > 0) {
      all.push_back(detail::plan_lines(words_of(each), in_any_order, place));
    }
  }
  const std::int64_t rows = in_any_order ? std::get<Array>(arrays.at(0)).extent(0) : 0;
  const detail::HashKernel hash = detail::hash_kernel(simd_path());
  const py::gil_scoped_release unlocked;
  std::uint64_t total = 0;
  if (in_any_order && !detail::join_single_words(all[0], rows, place)) {
    const std::int64_t each = detail::rows_in_tile(all.data(), all.size());
    for (std::int64_t first = 0; first < rows; first += each) {
      total +=
          detail::sum_of_rows(hash, all.data(), all.size(), first, std::min(each, rows - first));
    }
    return total;
  }
  for (const detail::WordLines& lines : all) {
    for (std::int64_t tile = 0, tiles = line_tiles(lines); tile < tiles; ++tile) {
      total += sum_of_line_tile(hash, lines, tile);
    }
  }
  return total;
}

}  // namespace krng::python

#endif

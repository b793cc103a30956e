// The kernels of `digest`. A CPU leaves whole tiles to the core's SIMD code, and a GPU's threads
// read neighbouring words.
#ifndef KRNG_ALGORITHMS_DETAIL_DIGESTS_KERNELS_HPP
#define KRNG_ALGORITHMS_DETAIL_DIGESTS_KERNELS_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/digests/word_lines.hpp>
#include <krng/algorithms/detail/element_bytes.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/base/detail/mix.hpp>
#include <krng/base/target/current.hpp>
#include <type_traits>

namespace krng::detail {

/// The lines of a View of T, with what a GPU must know of T.
template <class T>
class LinesOf {
  static constexpr std::size_t size = word_size_of<T>;
  using Word = std::conditional_t<
      size == 8, std::uint64_t,
      std::conditional_t<size == 4, std::uint32_t,
                         std::conditional_t<size == 2, std::uint16_t, std::uint8_t>>>;
  static constexpr auto host_masks = masks_of<T>();
  // nvcc's pass for the device finds no padding, so the layout must not depend on host_masks.
  static constexpr std::size_t mask_count = is_solid<T> ? 1 : sizeof(T) / size;

 public:
  /// A GPU finds each word's mask by itself, so its plan need not know of them.
  template <class Space, class View>
  LinesOf(const Space& /*exec*/, const View& view, bool of_each_row, std::uint64_t& place) {
    const auto rank = static_cast<int>(view.rank());
    WordArray array{reinterpret_cast<const unsigned char*>(view.data()),
                    size,
                    host_masks.empty() || !runs_on_host<Space> ? nullptr : host_masks.data(),
                    rank + 1,
                    {}};
    std::int64_t strides[WordArray::most_axes] = {};  // View::stride also writes the span
    view.stride(strides);
    for (int d = 0; d < rank; ++d) {
      array.axes[d] = {static_cast<std::int64_t>(view.extent(d)),
                       strides[d] * std::int64_t{sizeof(T)}, 0};
    }
    array.axes[rank] = {sizeof(T) / size, size, 0};
    lines = plan_lines(array, of_each_row, place);
    std::fill_n(masks_, mask_count, UINT64_MAX);
    std::copy(host_masks.begin(), host_masks.end(), masks_);
  }

  /// The sum of the hashes of every `lanes`-th word of a line, from `first` to before `end`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t sum(std::int64_t row, std::int64_t line,
                                                              std::int64_t first, std::int64_t end,
                                                              int lanes) const {
    const WordLines::Start start = lines.start_of(line);
    const std::uint64_t word = start.word + first * lines.along.step;
    Cursor at{start.data + row * lines.row_stride + first * lines.along.stride,
              key_of(lines.first_place + word), word, 0};
    std::int64_t left = end - first;
    for (; left > std::int64_t{batch - 1} * lanes; left -= std::int64_t{batch} * lanes) {
      add_batch(at, lanes, batch);
    }
    if (left > 0) add_batch(at, lanes, 1 + (left > lanes ? 1 : 0) + (left > 2 * lanes ? 1 : 0));
    return at.total;
  }

  /// One of `lanes` shares in the sum of a row.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t row_sum(std::int64_t row, int lane,
                                                                  int lanes) const {
    std::uint64_t total = 0;
    for (std::int64_t line = 0; line < lines.count; ++line) {
      total += sum(row, line, lane, lines.along.extent, lanes);
    }
    return total;
  }

  WordLines lines;

 private:
  static constexpr int batch = 4;

  struct Cursor {
    const unsigned char* data;
    std::uint64_t key;
    std::uint64_t word;
    std::uint64_t total;
  };

  /// Starts all its loads before it needs the first.
  KOKKOS_FORCEINLINE_FUNCTION void add_batch(Cursor& at, int lanes, int count) const {
    const std::uint64_t step = lanes * lines.along.step;
    Word words[batch] = {};
    KRNG_UNROLL
    for (int b = 0; b < batch; ++b, at.data += lanes * lines.along.stride) {
      if (b < count) words[b] = *reinterpret_cast<const Word*>(at.data);
    }
    KRNG_UNROLL
    for (int b = 0; b < batch; ++b, at.key += key_of(step), at.word += step) {
      const std::uint64_t mask = is_solid<T> ? UINT64_MAX : masks_[at.word % mask_count];
      if (b < count) at.total += mix((words[b] & mask) ^ at.key);
    }
  }

  std::uint64_t masks_[mask_count];
};

template <class Space>
using DigestRange = Kokkos::RangePolicy<Space, Kokkos::IndexType<std::int64_t>>;

template <class Policy, class Functor>
std::uint64_t add_up_hashes(const Policy& policy, const Functor& functor) {
  std::uint64_t total = 0;
  Kokkos::parallel_reduce("krng::digest", policy, functor, total);
  return total;
}

// The CPU's functors are annotated because Kokkos' reductions call them from code that a GPU
// compiler compiles for the device too.
struct HashTile {
  KOKKOS_FUNCTION void operator()([[maybe_unused]] std::int64_t tile,
                                  [[maybe_unused]] std::uint64_t& total) const {
    KOKKOS_IF_ON_HOST((total += sum_of_line_tile(hash, lines, tile);))
  }
  WordLines lines;
  HashKernel hash = hash_kernel(simd_path());
};

/// `lanes` neighbouring threads share a piece of a line.
template <class Lines>
struct HashPiece {
  static constexpr int lanes = 32;
  static constexpr int length = 16 * lanes;

  KOKKOS_FUNCTION void operator()(std::int64_t item, std::uint64_t& total) const {
    const std::int64_t piece = item / lanes / view.lines.count;
    const std::int64_t line = item / lanes - piece * view.lines.count;
    total += view.sum(0, line, piece * length + item % lanes,
                      Kokkos::min((piece + 1) * length, view.lines.along.extent), lanes);
  }
  Lines view;
};

/// The sum of the hashes of all words.
template <class Space, class Lines>
std::uint64_t sum_of_words(const Space& exec, const Lines& view) {
  if constexpr (runs_on_host<Space>) {
    return add_up_hashes(DigestRange<Space>(exec, 0, line_tiles(view.lines)), HashTile{view.lines});
  } else {
    using Piece = HashPiece<Lines>;
    const std::int64_t pieces = (view.lines.along.extent + Piece::length - 1) / Piece::length;
    return add_up_hashes(DigestRange<Space>(exec, 0, pieces * view.lines.count * Piece::lanes),
                         Piece{view});
  }
}

template <std::size_t count>
struct HashRowTile {
  KOKKOS_FUNCTION void operator()([[maybe_unused]] std::int64_t tile,
                                  [[maybe_unused]] std::uint64_t& total) const {
    KOKKOS_IF_ON_HOST((total += sum_of_rows(hash, views, count, tile * each,
                                            Kokkos::min(each, rows - tile * each));))
  }
  WordLines views[count];
  std::int64_t rows;
  std::int64_t each;
  HashKernel hash = hash_kernel(simd_path());
};

/// The rows of Views that share their first index.
template <class... Lines>
struct JoinedRows {
  [[nodiscard]] KOKKOS_FUNCTION static std::uint64_t sum(std::int64_t /*row*/, int /*lane*/,
                                                         int /*lanes*/) {
    return 0;
  }
};
template <class First, class... Rest>
struct JoinedRows<First, Rest...> {
  explicit JoinedRows(const First& head, const Rest&... tail) : first(head), rest{tail...} {}
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t sum(std::int64_t row, int lane,
                                                              int lanes) const {
    return first.row_sum(row, lane, lanes) + rest.sum(row, lane, lanes);
  }
  First first;
  JoinedRows<Rest...> rest;
};

template <class Rows>
struct HashRow {
  KOKKOS_FUNCTION void operator()(std::int64_t row, std::uint64_t& total) const {
    total += mix(rows.sum(row, 0, 1));
  }
  Rows rows;
};

template <class Rows, class Team>
struct HashRowInTeam {
  KOKKOS_FUNCTION void operator()(const Team& team, std::uint64_t& total) const {
    for (std::int64_t row = team.league_rank(); row < count; row += team.league_size()) {
      std::uint64_t sum = rows.sum(row, team.team_rank(), team.team_size());
      team.team_reduce(Kokkos::Sum<std::uint64_t>(sum));
      if (team.team_rank() == 0) total += mix(sum);
    }
  }
  Rows rows;
  std::int64_t count;
};

/// The sum of the hashes of the rows, each of which has that many words in all.
template <class Space, class... Lines>
std::uint64_t sum_of_joined_rows(const Space& exec, std::int64_t rows,
                                 [[maybe_unused]] std::uint64_t words, const Lines&... views) {
  if constexpr (runs_on_host<Space>) {
    HashRowTile<sizeof...(Lines)> tile{{views.lines...}, rows, 0};
    tile.each = rows_in_tile(tile.views, sizeof...(Lines));
    return add_up_hashes(DigestRange<Space>(exec, 0, (rows + tile.each - 1) / tile.each), tile);
  } else {
    using Rows = JoinedRows<Lines...>;
    constexpr std::int64_t most_teams = 1 << 14;
    const bool are_few = rows < most_teams && words >= 256;
    if (!can_nest_reductions || (!are_few && !(views.lines.has_long_rows() || ...))) {
      return add_up_hashes(DigestRange<Space>(exec, 0, rows), HashRow<Rows>{Rows(views...)});
    }
    using Teams = Kokkos::TeamPolicy<Space>;
    return add_up_hashes(
        Teams(exec, static_cast<int>(std::min(rows, most_teams)), words < 2048 ? 64 : 256),
        HashRowInTeam<Rows, typename Teams::member_type>{Rows(views...), rows});
  }
}

}  // namespace krng::detail

#endif

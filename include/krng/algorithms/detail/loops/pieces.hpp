// How a host kernel's policy is cut into *pieces*, each of which one thread runs from start to end.
//
// To compute blocks in advance, a thread must know which items come next, and Kokkos does not say.
// So Kokkos schedules the pieces, and krng loops over the items of each. A static schedule has one
// piece for each thread, and a dynamic one has a piece for each chunk or tile.
//
// A Walk goes through a piece one *row* at a time. A row is a run of items that differ only in
// index number `along`. Walk::describe lists the blocks of the coming items for the look-ahead.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_PIECES_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_PIECES_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cstdint>
#include <krng/algorithms/detail/loops/sources.hpp>
#include <krng/base/detail/kokkos_internals.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

template <class Policy>
inline constexpr bool is_dynamic =
    std::is_same_v<typename Policy::schedule_type::type, Kokkos::Dynamic>;

template <class Index, int rank>
struct Row {
  std::array<Index, rank> start;  // the indices of the first item
  Index end;                      // where the index that changes stops
  std::uint64_t first_item;       // the first item's number in its piece
};

/// A piece of a RangePolicy is a single row, unless its rows have a `longest_row`.
template <class Policy, int longest_row = 0>
class RangePieces {
  using Index = typename Policy::index_type;

 public:
  static constexpr int along = 0;

  struct Walk {
    [[gnu::always_inline]] bool next_row() {
      if (longest_row == 0 || row.end == end) return false;
      row = row_from(row.end, end, row.first_item + longest_row);
      return true;
    }

    template <class Source, class Scratch>
    int describe(const Source& source, std::uint64_t item, int most, BlockList& list,
                 Scratch& scratch) const {
      const std::uint64_t first =
          static_cast<std::uint64_t>(row.start[0]) + (item - row.first_item);
      const auto size = static_cast<int>(
          std::min<std::uint64_t>(most, static_cast<std::uint64_t>(row.end) - first));
      return source.list(first, size, list, scratch);
    }

    Row<Index, 1> row;
    Index end;  // of the piece
  };

  explicit RangePieces(const Policy& policy) : begin_(policy.begin()), end_(policy.end()) {
    const std::uint64_t items = end_ - begin_;
    if (items == 0) return;
    if constexpr (is_dynamic<Policy>) {
      length_ = std::max<std::uint64_t>(policy.chunk_size(), 1);
      count_ = (items - 1) / length_ + 1;
    } else {
      // Dividing as OpenMP does gives each thread the items, and so the memory, that it has in
      // plain Kokkos kernels.
      count_ = std::min<std::uint64_t>(items, std::max(policy.space().concurrency(), 1));
      length_ = items / count_;
      longer_ = items % count_;
    }
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }

  [[nodiscard]] Walk walk(std::uint64_t piece) const {
    const auto end = static_cast<Index>(piece + 1 == count_ ? end_ : start_of(piece + 1));
    return {row_from(static_cast<Index>(start_of(piece)), end, 0), end};
  }

 private:
  [[gnu::always_inline]] static Row<Index, 1> row_from(Index start, Index end,
                                                       std::uint64_t first_item) {
    const bool is_cut =
        longest_row != 0 &&
        static_cast<std::uint64_t>(end) - static_cast<std::uint64_t>(start) > longest_row;
    return {{start}, is_cut ? static_cast<Index>(start + longest_row) : end, first_item};
  }

  [[nodiscard]] std::uint64_t start_of(std::uint64_t piece) const {
    return begin_ + piece * length_ + (is_dynamic<Policy> ? 0 : std::min(piece, longer_));
  }

  std::uint64_t begin_;  // a negative bound wraps round, and comes back as an Index
  std::uint64_t end_;
  std::uint64_t count_ = 0;
  std::uint64_t length_ = 0;
  std::uint64_t longer_ = 0;  // the number of pieces that have one item more
};

/// Piece p of an MDRangePolicy has the tiles p, p + count, p + 2 count, ..., which is how Kokkos'
/// OpenMP backend shares them out. Tiles, and the items in them, come in the policy's order.
template <class Policy>
class BoxPieces {
  using Index = typename Policy::index_type;
  static constexpr int rank = Policy::rank;
  using Point = std::array<std::int64_t, rank>;

  /// The dimension that changes k-th fastest.
  static constexpr int dimension(Kokkos::Iterate direction, int k) {
    return direction == Kokkos::Iterate::Right ? rank - 1 - k : k;
  }

 public:
  static constexpr int along = dimension(Policy::inner_direction, 0);

  class Walk {
   public:
    Walk(const BoxPieces& box, std::uint64_t tile) : box_(box), tile_(tile) { enter_tile(); }

    [[gnu::always_inline]] bool next_row() {
      row.first_item += length_;
      KRNG_UNROLL_WITH_BREAK
      for (int k = 1; k < rank; ++k) {
        const int d = dimension(Policy::inner_direction, k);
        if (++row.start[d] != upper_[d]) return true;
        row.start[d] = lower_[d];
      }
      tile_ += box_.count_;
      if (tile_ >= box_.all_tiles_) return false;
      enter_tile();
      return true;
    }

    /// Lists the first blocks of up to `most` items from `item` on, and returns how many. The list
    /// continues into the next rows and tiles, so that short rows fill the SIMD vectors too.
    template <class Scratch>
    int describe(const FromStreams& source, std::uint64_t item, int most, BlockList& list,
                 Scratch& scratch) const {
      const Streams streams = source.streams;
      Walk ahead = *this;
      auto skipped = static_cast<std::int64_t>(item - row.first_item);
      int size = 0;
      do {
        const auto count =
            static_cast<int>(std::min<std::int64_t>(ahead.length_ - skipped, most - size));
        ahead.list_row(streams, skipped, count, scratch, size, std::make_index_sequence<rank>());
        size += count;
        skipped = 0;
      } while (size < most && ahead.next_row());
      // With two indices every item has the same key, so no list of keys is needed.
      const std::uint64_t* const keys = rank > 2 ? scratch.keys.data() : nullptr;
      list = {streams.key(),      0,      0, first_block(domain_of_indices<rank>), keys,
              scratch.ids.data(), nullptr};
      return size;
    }

    Row<Index, rank> row{};

   private:
    [[gnu::always_inline]] void enter_tile() {
      std::uint64_t rest = tile_;
      KRNG_UNROLL
      for (int k = 0; k < rank; ++k) {
        const int d = dimension(Policy::outer_direction, k);
        const std::uint64_t tiles = box_.tiles_[d];
        const std::uint64_t place = k + 1 == rank ? rest : (tiles == 1 ? 0 : rest % tiles);
        if (tiles != 1) rest /= tiles;
        const std::int64_t lower =
            box_.lower_[d] + static_cast<std::int64_t>(place) * box_.tile_[d];
        const std::int64_t length = std::min(box_.tile_[d], box_.upper_[d] - lower);
        lower_[d] = static_cast<Index>(lower);
        upper_[d] = static_cast<Index>(lower + length);
        if (d == along) length_ = length;
      }
      row.start = lower_;
      row.end = upper_[along];
    }

    template <class Scratch, std::size_t... d>
    [[gnu::always_inline]] void list_row(const Streams& streams, std::int64_t skipped, int count,
                                         Scratch& scratch, int place,
                                         std::index_sequence<d...> /*dimensions*/) const {
      const auto start = row.start;
      for (int k = 0; k < count; ++k) {
        const Streams centred = streams.impl_centred_on(
            (start[d] + (d == along ? static_cast<Index>(skipped + k) : 0))...);
        if constexpr (rank > 2) scratch.keys[place + k] = centred.key();
        scratch.ids[place + k] = centred.mask();
      }
    }

    const BoxPieces& box_;
    std::uint64_t tile_;
    std::array<Index, rank> lower_{};  // the tile's bounds
    std::array<Index, rank> upper_{};
    std::int64_t length_ = 0;  // of its rows
  };

  explicit BoxPieces(const Policy& policy) {
    for (int d = 0; d < rank; ++d) {
      const BoxSide side = side_of(policy, d);
      lower_[d] = side.lower;
      upper_[d] = side.upper;
      tile_[d] = std::max<std::int64_t>(side.tile, 1);
      tiles_[d] = upper_[d] > lower_[d] ? (upper_[d] - lower_[d] - 1) / tile_[d] + 1 : 0;
      all_tiles_ *= tiles_[d];
    }
    const std::uint64_t threads = std::max(policy.space().concurrency(), 1);
    count_ = is_dynamic<Policy> ? all_tiles_ : std::min(all_tiles_, threads);
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }

  [[nodiscard]] Walk walk(std::uint64_t piece) const { return {*this, piece}; }

 private:
  Point lower_{};
  Point upper_{};
  Point tile_{};   // a tile's extents
  Point tiles_{};  // how many there are in each dimension
  std::uint64_t all_tiles_ = 1;
  std::uint64_t count_ = 0;
};

}  // namespace krng::detail

#endif

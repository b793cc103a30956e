// How a host thread in krng::parallel_for gets its items' Philox blocks by SIMD. Nothing here
// changes a value: it only decides which blocks to compute together, and when.
#ifndef KRNG_STREAMS_DETAIL_LOOK_AHEAD_HPP
#define KRNG_STREAMS_DETAIL_LOOK_AHEAD_HPP

#include <array>
#include <cstdint>
#include <krng/engines/detail/block_list.hpp>
#include <krng/engines/philox.hpp>

namespace krng::detail {

/// The blocks of the items that one thread runs in turn, which are numbered from 0. An item's
/// *positions* count words from the start of its first block.
///
/// Nothing is computed before a body draws. When items close together all want their first block,
/// it is computed for a whole *batch* of the coming items, and likewise their second, and so on.
/// Each item of the batch has a *row* for those. An item that goes further than its neighbours gets
/// a *run* of consecutive blocks to itself.
class LookAhead {
 public:
  /// A batch has at most so many items if its rows are short, and half as many if they are long.
  static constexpr int batch_size = 256;

  using Scratch = ListScratch<batch_size>;

  /// Whole blocks of one item that are ready.
  struct Ready {
    const std::uint32_t* words;
    std::uint64_t count;
  };

  LookAhead(const LookAhead&) = delete;
  LookAhead& operator=(const LookAhead&) = delete;

  /// What is ready in the item's row, which may be nothing.
  [[nodiscard, gnu::always_inline]] Ready row_of(std::uint64_t item) const {
    if (__builtin_expect(item >= end_of_ready_, 0)) return {nullptr, 0};
    // Written as a sum so that the compiler sees a whole block, and a first draw needs no test.
    return {rows_.data() + (item - first_item_) * row_length_,
            std::uint64_t{4} + words_after_first_block_};
  }

  /// Returns blocks from the one that holds the word at `position`. They reach at least `count`
  /// words past it, for a count of up to 4, and are valid until the next call. The attributes let
  /// the caller keep its sums in the registers that a call overwrites.
  [[gnu::cold]] Ready fetch(std::uint64_t item, std::uint64_t position, int count) noexcept;

  /// An ordinary engine that stands at the item's word at `position`.
  Philox4x32 engine(std::uint64_t item, std::uint64_t position) noexcept;

 protected:
  explicit LookAhead(const BlockKernels& kernels) : kernels_(kernels) {}
  ~LookAhead() = default;

 private:
  // A long row keeps a block of padding: rows a power of two apart would crowd part of the cache.
  static constexpr std::uint64_t most_depth = BlockKernels::long_row / 4 - 1;
  static constexpr std::uint64_t longest_run = 64;

  /// Lists the first blocks of the current item and of those after it, and returns how many items
  /// that is: from 1 to `most`.
  virtual int describe(std::uint64_t item, int most, BlockList& list, Scratch& scratch) const = 0;

  Ready make_ready(std::uint64_t item, std::uint64_t position, int count) noexcept;
  std::uint64_t enter(std::uint64_t item);
  void deepen(std::uint64_t row);
  [[nodiscard]] bool neighbour_wanted(std::uint64_t depth, std::uint64_t item) const;

  const BlockKernels& kernels_;
  std::uint64_t end_of_ready_ = 0;  // the items before this one have a block in their rows
  std::uint64_t end_of_batch_ = 0;

  // The rest is left uninitialised until a body draws, since a piece may be a single item.
  std::uint64_t first_item_;
  std::uint64_t row_length_;
  std::uint64_t depth_;  // how many blocks are ready in the rows of the items still to come
  std::uint32_t words_after_first_block_;
  std::array<std::uint64_t, most_depth> last_to_want_;  // for each depth, an item
  BlockList list_;
  alignas(64) Scratch scratch_;
  std::array<std::uint32_t, batch_size / 2 * BlockKernels::long_row> rows_;
  std::array<std::uint32_t, 4 * longest_run> run_;
};

}  // namespace krng::detail

#endif

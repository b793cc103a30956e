// Lets a host thread in krng::parallel_for compute the Philox blocks of many work items at once, by
// SIMD. Nothing here changes a value: it only decides which blocks to compute together, and when.
//
// It watches the draws to learn what it should compute:
//
// - If the items draw nothing, nothing. If the compiler can see that, the loop is a plain one.
// - If they mostly use their k-th block, for k up to eight, that block of the next 128 or 256
//   items.
// - If they draw only now and then, one run for each such item, as long as the last one needed.
// - If one draws more than eight blocks, or much more than its neighbours, runs of that item's
//   blocks, which start as long as the last such item needed and double up to 64.
//
// The runs stay although a generator can compute blocks inline, because that needs the user's
// flags.
#ifndef KRNG_STREAMS_DETAIL_LOOK_AHEAD_HPP
#define KRNG_STREAMS_DETAIL_LOOK_AHEAD_HPP

#include <array>
#include <cstdint>
#include <krng/engines/detail/block_list.hpp>
#include <krng/engines/philox.hpp>

namespace krng::detail {

/// Computes and holds the blocks of the items that one thread runs in turn, numbered from 0. It
/// does not know what the body will draw, so it guesses from the recent items, and computes nothing
/// before the first draw. It uses these terms:
///
/// - A *position* counts an item's words from the start of its first block.
/// - A *batch* is a group of coming items. When nearby items all ask for their first block, that
///   block is computed for the whole batch. Their second block is treated likewise, and so on.
/// - A *row* holds those blocks for one item of the batch, and the *depth* is how many it holds.
/// - A *run* is consecutive blocks of one item, computed when it draws more than its neighbours.
class LookAhead {
 public:
  /// The most items in a batch with short rows. A batch with long rows has half as many.
  static constexpr int batch_size = 256;

  using Scratch = ListScratch<batch_size>;

  /// Consecutive words of one item that have been computed. They are always whole blocks.
  struct Ready {
    const std::uint32_t* words;
    std::uint64_t count;
  };

  LookAhead(const LookAhead&) = delete;
  LookAhead& operator=(const LookAhead&) = delete;

  /// Returns the words that are ready in the item's row, which may be none.
  [[nodiscard, gnu::always_inline]] Ready row_of(std::uint64_t item) const {
    if (__builtin_expect(item >= end_of_ready_, 0)) return {nullptr, 0};
    // Writing the count as 4 plus the rest shows the compiler that a whole block is ready, so it
    // drops the test from the item's first draw.
    return {rows_.data() + (item - first_item_) * row_length_,
            std::uint64_t{4} + words_after_first_block_};
  }

  /// Returns the item's blocks, starting with the one that holds the word at `position`. They hold
  /// at least `count` words from that position on, for a count of up to 4, and are valid until the
  /// next call. It is cold and noexcept so that the caller can keep its sums in registers that a
  /// call overwrites, and save them only on this rare path.
  [[gnu::cold]] Ready fetch(std::uint64_t item, std::uint64_t position, int count) noexcept;

  /// Returns an ordinary engine whose next word is the item's word at `position`.
  Philox4x32 engine(std::uint64_t item, std::uint64_t position) noexcept;

 protected:
  explicit LookAhead(const BlockKernels& kernels) : kernels_(kernels) {}
  ~LookAhead() = default;

 private:
  // One block of a long row is padding. Rows that were a power of two apart would all compete for
  // the same few cache sets.
  static constexpr std::uint64_t most_depth = BlockKernels::long_row / 4 - 1;
  static constexpr std::uint64_t longest_run = 64;

  /// Fills `list` with the first block of `item` and of the items after it. Returns how many items
  /// it listed, from 1 to `most`.
  virtual int describe(std::uint64_t item, int most, BlockList& list, Scratch& scratch) const = 0;

  Ready make_ready(std::uint64_t item, std::uint64_t position, int count) noexcept;
  std::uint64_t enter(std::uint64_t item);
  void deepen(std::uint64_t row);
  [[nodiscard]] bool neighbour_wanted(std::uint64_t depth, std::uint64_t item) const;

  const BlockKernels& kernels_;
  std::uint64_t end_of_ready_ = 0;  // the items before this one have a block in their rows
  std::uint64_t end_of_batch_ = 0;

  // The members from here on are left uninitialised until a body draws. A LookAhead may be made for
  // a single item, so making one must be cheap.
  std::uint64_t first_item_;
  std::uint64_t row_length_;
  std::uint64_t depth_;  // how many blocks are ready in the rows of the items still to come
  std::uint32_t words_after_first_block_;
  std::uint32_t streak_;    // see length_of_batch
  std::uint32_t appetite_;  // the blocks computed for the last item that had a run
  std::uint64_t last_to_run_;
  std::array<std::uint64_t, most_depth> last_to_want_;  // the last item to ask for each block
  BlockList list_;
  alignas(64) Scratch scratch_;
  std::array<std::uint32_t, batch_size / 2 * BlockKernels::long_row> rows_;
  std::array<std::uint32_t, 4 * longest_run> run_;
};

}  // namespace krng::detail

#endif

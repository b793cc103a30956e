#include <algorithm>
#include <krng/streams/detail/look_ahead.hpp>

namespace krng::detail {
namespace {

/// The length of a streak after which a batch has its full size.
constexpr std::uint32_t batches_to_trust = 4;

/// A *streak* counts the batches in a row that began right after the one before. While it is short,
/// a batch is one item or a few, since rare draws often come in twos and threes.
///
/// Nobody counts the items that use a batch, so a streak could go on for ever if the only items
/// that drew were those at the start of each. Shortening every fourth batch breaks such a rhythm.
int length_of_batch(std::uint32_t streak, bool has_long_rows) {
  if (streak + 1 < batches_to_trust) return 1;
  if (streak < batches_to_trust) return 16;
  const int full = has_long_rows ? LookAhead::batch_size / 2 : LookAhead::batch_size;
  return streak % 4 == 1 ? full - BlockKernels::group : full;
}

}  // namespace

/// Whether an item shortly before this one also asked for its block at this depth, so that the
/// coming items probably will too. With SIMD, a block in a batch costs a fraction of one computed
/// alone, so a batch pays even if only one item in four uses it. Without SIMD, it pays only if
/// every item does.
inline bool LookAhead::neighbour_wanted(std::uint64_t depth, std::uint64_t item) const {
  const std::uint64_t distance = item - last_to_want_[depth];
  return distance != 0 && distance <= (kernels_.is_wide ? 4 : 1);
}

/// Returns the number of the item's row, and begins a new batch if the item is beyond the current
/// one. The rows are long if a recent item asked for a second block.
inline std::uint64_t LookAhead::enter(std::uint64_t item) {
  if (item < end_of_batch_) return item - first_item_;
  if (end_of_batch_ == 0) {
    // There is no history yet, so pretend that the items before the first asked for every block.
    last_to_want_.fill(~std::uint64_t{0});
    streak_ = batches_to_trust;
    appetite_ = 1;
    last_to_run_ = ~std::uint64_t{0};
  }
  streak_ = neighbour_wanted(0, item) ? streak_ + 1 : 0;
  const bool is_long = item - last_to_want_[1] <= batch_size / 2;
  first_item_ = item;
  end_of_batch_ = item + describe(item, length_of_batch(streak_, is_long), list_, scratch_);
  row_length_ = is_long ? BlockKernels::long_row : BlockKernels::short_row;
  depth_ = 0;
  return 0;
}

/// Computes one more block for this row and for each later row of the batch.
void LookAhead::deepen(std::uint64_t row) {
  const auto rows = static_cast<int>(end_of_batch_ - first_item_);
  for (int k = rows; k % BlockKernels::group != 0; ++k) {
    scratch_.keys[k] = scratch_.ids[k] = scratch_.blocks[k] = 0;  // the kernel reads these too
  }
  list_.first_block += depth_;
  kernels_.list(list_, static_cast<int>(row - row % BlockKernels::group), rows, &rows_[4 * depth_],
                static_cast<int>(row_length_));
  list_.first_block -= depth_;

  // Pretend that the batch's last item asked for this block, so that the next batch computes it for
  // all its items at the first request.
  last_to_want_[depth_] = end_of_batch_ - 1;
  end_of_ready_ = end_of_batch_;
  words_after_first_block_ = static_cast<std::uint32_t>(4 * depth_++);
}

/// Does the work of fetch(). It is a separate function because fetch() is marked cold, and would be
/// optimised for size.
[[gnu::hot, gnu::noinline]] LookAhead::Ready LookAhead::make_ready(std::uint64_t item,
                                                                   std::uint64_t position,
                                                                   int count) noexcept {
  const std::uint64_t row = enter(item);
  // The words lie in the item's blocks from `first` up to `end`.
  const std::uint64_t first = position / 4;
  std::uint64_t end = (position + count + 3) / 4;
  // An item that needs a run is expected to draw as much as the last one that did. Each guess is a
  // little lower, since nobody sees how much of a run is used.
  const std::uint64_t guess =
      item != last_to_run_ && kernels_.is_wide ? appetite_ - 1 - appetite_ / 16 : 0;
  if (end_of_batch_ - first_item_ == 1) end = std::max(end, std::min(guess, most_depth));
  for (std::uint64_t depth = depth_; depth < std::min(end, most_depth); ++depth) {
    const bool has_room = depth == depth_ && 4 * depth < row_length_;
    if (has_room && item + 1 < end_of_batch_ && neighbour_wanted(depth, item)) {
      deepen(row);
    } else {
      last_to_want_[depth] = item;
    }
  }
  if (end <= depth_) return {&rows_[row * row_length_ + 4 * first], 4 * (depth_ - first)};

  // The row does not hold the words, so the item gets a run. The more an item has drawn, the more
  // it is likely to draw, so the run is as long as all the blocks before it. Without SIMD it is an
  // eighth of that, since there an unused block costs as much as a used one.
  const std::uint64_t wanted = guess >= end ? guess - first : kernels_.is_wide ? first : first / 8;
  const std::uint64_t length = std::clamp(wanted, end - first, longest_run);
  appetite_ = static_cast<std::uint32_t>(std::min(first + length, longest_run));
  last_to_run_ = item;
  const BlockList::Entry entry = list_.entry(row);
  kernels_.run(entry.key, entry.stream, entry.block + first, static_cast<int>(length), run_.data());
  return {run_.data(), 4 * length};
}

LookAhead::Ready LookAhead::fetch(std::uint64_t item, std::uint64_t position, int count) noexcept {
  return make_ready(item, position, count);
}

Philox4x32 LookAhead::engine(std::uint64_t item, std::uint64_t position) noexcept {
  const std::uint64_t row = enter(item);
  const BlockList::Entry entry = list_.entry(row);
  Philox4x32 engine = Philox4x32::at_block(entry.key, entry.stream, entry.block);
  engine.discard(position);
  return engine;
}

}  // namespace krng::detail

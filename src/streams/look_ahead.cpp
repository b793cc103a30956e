#include <algorithm>
#include <krng/streams/detail/look_ahead.hpp>

namespace krng::detail {

/// Whether an item shortly before this one also asked for its block at this depth, so that the
/// coming items probably will too. With SIMD, a block in a batch costs a fraction of one computed
/// alone, so a batch pays even if only one item in four uses it. Without SIMD, it pays only if
/// every item does.
inline bool LookAhead::neighbour_wanted(std::uint64_t depth, std::uint64_t item) const {
  const std::uint64_t distance = item - last_to_want_[depth];
  return distance != 0 && distance <= (kernels_.is_wide ? 4 : 1);
}

/// Returns the number of the item's row, and begins a new batch if the item is beyond the current
/// one. If no neighbour has drawn, the new batch is this item alone. The batch after such a single
/// item is small, since two rare draws can be neighbours by chance. The rows are long if a recent
/// item asked for a second block.
inline std::uint64_t LookAhead::enter(std::uint64_t item) {
  if (item < end_of_batch_) return item - first_item_;
  const bool is_first = end_of_batch_ == 0;
  // There is no history yet, so pretend that the item before the first asked for every block.
  if (is_first) last_to_want_.fill(~std::uint64_t{0});
  const bool is_long = item - last_to_want_[1] <= batch_size / 2;
  int most = is_long ? batch_size / 2 : batch_size;
  if (!is_first && end_of_batch_ - first_item_ == 1) most = 16;
  first_item_ = item;
  end_of_batch_ = item + describe(item, neighbour_wanted(0, item) ? most : 1, list_, scratch_);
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
  const std::uint64_t end = (position + count + 3) / 4;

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
  const std::uint64_t length =
      std::clamp(kernels_.is_wide ? first : first / 8, end - first, longest_run);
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

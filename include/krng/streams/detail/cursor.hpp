#ifndef KRNG_STREAMS_DETAIL_CURSOR_HPP
#define KRNG_STREAMS_DETAIL_CURSOR_HPP

#include <cstdint>
#include <cstring>
#include <krng/base/detail/basics.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/look_ahead.hpp>

namespace krng::detail {

/// One work item's position in the words that a LookAhead computes. Every member is inlined, and
/// the LookAhead is passed only numbers, never the cursor's address. So the cursor stays in
/// registers, and the compiler removes it from a body that draws nothing.
class Cursor {
 public:
  /// For a generator that does not use its cursor.
  Cursor() = default;

  /// The cursor starts `skipped` words into the item's first block, since a pool's slot may have
  /// stopped there in an earlier launch.
  [[gnu::always_inline]] Cursor(LookAhead& ahead, std::uint64_t item, std::uint64_t skipped)
      : next_(skipped), ahead_(&ahead), item_(item), position_(skipped) {}

  template <int N>
  [[gnu::always_inline]] Kokkos::Array<std::uint32_t, N> words() {
    if (__builtin_expect(next_ + N > ready_.count, 0)) {
      // The item's row is looked up only at its first draw, so an item that never draws pays
      // nothing for it.
      if (ready_.count == 0) ready_ = ahead_->row_of(item_);
      if (__builtin_expect(next_ + N > ready_.count, 0)) {
        ready_ = ahead_->fetch(item_, position_, N);
        next_ %= 4;
      }
    }
    Kokkos::Array<std::uint32_t, N> result{};
    std::memcpy(result.data(), ready_.words + next_, sizeof(result));
    next_ += N;
    position_ += N;
    return result;
  }

  /// The number of words from the start of the item's first block.
  [[nodiscard, gnu::always_inline]] std::uint64_t position() const { return position_; }

  [[nodiscard, gnu::always_inline]] Philox4x32 engine() const {
    return ahead_->engine(item_, position_);
  }

 private:
  // next_ and position_ are kept apart, or GCC would update both with one slow vector store.
  std::uint64_t next_ = 0;  // an index into the ready words
  LookAhead* ahead_ = nullptr;
  std::uint64_t item_ = 0;
  LookAhead::Ready ready_{nullptr, 0};
  std::uint64_t position_ = 0;
};

}  // namespace krng::detail

#endif

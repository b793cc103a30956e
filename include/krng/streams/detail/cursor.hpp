#ifndef KRNG_STREAMS_DETAIL_CURSOR_HPP
#define KRNG_STREAMS_DETAIL_CURSOR_HPP

#include <Kokkos_Array.hpp>
#include <cstdint>
#include <cstring>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/look_ahead.hpp>

namespace krng::detail {

/// One item's place in the words of a LookAhead. It is all inline and hands the LookAhead only
/// numbers, so that it stays in registers, and vanishes from a body that draws nothing.
class Cursor {
 public:
  /// A cursor into nothing.
  Cursor() = default;

  /// `skipped` words of the item's first block were drawn in a pool's earlier launches.
  [[gnu::always_inline]] Cursor(LookAhead& ahead, std::uint64_t item, std::uint64_t skipped)
      : next_(skipped), ahead_(&ahead), item_(item) {}

  [[nodiscard, gnu::always_inline]] bool is_set() const { return ahead_ != nullptr; }

  template <int N>
  [[gnu::always_inline]] Kokkos::Array<std::uint32_t, N> words() {
    if (__builtin_expect(next_ + N > ready_.count, 0)) {
      // The first draw looks for the item's row, so an item that does not draw pays nothing.
      if (ready_.count == 0) ready_ = ahead_->row_of(item_);
      if (__builtin_expect(next_ + N > ready_.count, 0)) {
        ready_ = ahead_->fetch(item_, position(), N);
        start_ += next_ / 4 * 4;
        next_ %= 4;
      }
    }
    Kokkos::Array<std::uint32_t, N> result{};
    std::memcpy(result.data(), ready_.words + next_, sizeof(result));
    next_ += N;
    drawn_ += N;
    return result;
  }

  /// The number of words that this item has drawn.
  [[nodiscard, gnu::always_inline]] std::uint64_t drawn() const { return drawn_; }

  [[nodiscard, gnu::always_inline]] Philox4x32 engine() const {
    return ahead_->engine(item_, position());
  }

 private:
  [[nodiscard, gnu::always_inline]] std::uint64_t position() const { return start_ + next_; }

  // The two counts lie apart, or GCC updates them with one slow vector store.
  std::uint64_t next_ = 0;  // an index into the ready words
  LookAhead* ahead_ = nullptr;
  std::uint64_t item_ = 0;
  LookAhead::Ready ready_{nullptr, 0};
  std::uint64_t start_ = 0;  // the position of the first ready word
  std::uint64_t drawn_ = 0;  // follows from the others, but like this is a constant for most bodies
};

}  // namespace krng::detail

#endif

// How the drop-in draws from one of the states that slots.hpp describes.
#ifndef KRNG_COMPAT_DETAIL_SLOT_CURSOR_HPP
#define KRNG_COMPAT_DETAIL_SLOT_CURSOR_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/engines/detail/philox_rounds.hpp>
#include <krng/engines/detail/philox_run.hpp>
#include <krng/engines/xoshiro256pp.hpp>
#include <krng/streams/detail/domain.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// This bit is set in the position of a slot that was reseeded.
inline constexpr std::uint64_t reseeded_bit = std::uint64_t{1} << 63;

/// The part of a generator that draws from one slot. It points to the slot's memory.
///
/// One Philox block gives two 64-bit draws, and the second is the *spare*. A CPU stores it in the
/// word after the position, since loading it is cheaper there than computing the block again. A GPU
/// keeps it only while the generator lives.
template <bool stores_spare>
class SlotCursor {
 public:
  SlotCursor() = default;

  KOKKOS_FORCEINLINE_FUNCTION SlotCursor(const Streams& family, std::uint64_t id,
                                         std::uint64_t* drawn, Xoshiro256pp* reseeded)
      : key_(family.key()), stream_(id ^ family.mask()), drawn_(drawn), reseeded_(reseeded) {}

  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t next() {
    const std::uint64_t position = *drawn_;
    const std::uint64_t word = word_at(position);
    *drawn_ = position + 1;  // last, so that the compiler knows it at the next draw
    return word;
  }

  [[nodiscard]] KOKKOS_FUNCTION bool has_same_future(const SlotCursor& other) const {
    if (*drawn_ >= reseeded_bit && *other.drawn_ >= reseeded_bit) {
      return *reseeded_ == *other.reseeded_;
    }
    return key_ == other.key_ && stream_ == other.stream_ && *drawn_ == *other.drawn_;
  }

 private:
  struct Block {
    std::uint64_t even, odd;
  };

  static constexpr int run_size = stores_spare ? 2 * longest_inline_run : 1;

  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t word_at(std::uint64_t position) {
    if constexpr (stores_spare) {
      if (position - first_ >= count_) {
        if (__builtin_expect(position >= reseeded_bit, 0)) return (*reseeded_)();
        if (position % 2 == 1) return drawn_[1];
#ifdef KRNG_HAS_WORD_VECTORS
        store_vector(run_, philox_run(key_, stream_, first_block(Domain::pool) + position / 2));
        first_ = position;
        count_ = 2 * inline_run;
#else
        const auto [even, odd] = block_of(position);
        drawn_[1] = odd;
        return even;
#endif
      }
      const std::uint64_t index = position - first_;
      drawn_[1] = run_[index | 1U];
      return run_[index];
    } else {
      if (position == first_) return run_[0];
      if (__builtin_expect(position >= reseeded_bit, 0)) return (*reseeded_)();
      const auto [even, odd] = block_of(position);
      run_[0] = odd;
      first_ = position | 1U;
      return position == first_ ? odd : even;
    }
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Block block_of(std::uint64_t position) const {
    const auto [w0, w1, w2, w3] =
        philox_block(key_, stream_, first_block(Domain::pool) + position / 2);
    return {w0 | std::uint64_t{w1} << 32, w2 | std::uint64_t{w3} << 32};
  }

  // The draws from position first_ on that are computed. A GPU keeps only its last block's spare.
  std::uint64_t run_[run_size];
  std::uint64_t first_ = ~std::uint64_t{0};
  std::uint64_t count_ = 0;
  std::uint64_t key_ = 0;
  std::uint64_t stream_ = 0;
  std::uint64_t* drawn_ = nullptr;
  Xoshiro256pp* reseeded_ = nullptr;
};

}  // namespace krng::detail

#endif

// The engine that a sampler sees in a SIMD kernel: one Philox stream in each lane, all at the same
// word. <krng/distributions/detail/lockstep.hpp> says how samplers use it.
#ifndef KRNG_SRC_SIMD_DETAIL_WIDE_ENGINE_HPP
#define KRNG_SRC_SIMD_DETAIL_WIDE_ENGINE_HPP

#include <Kokkos_Array.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/engines/detail/block_list.hpp>

#include "vector_kernel.hpp"

namespace krng::detail {

template <class Kernel>
class WideEngine {
 public:
  using wide_lanes = typename Kernel::Lanes;
  static constexpr int lanes = wide_lanes::count;
  static constexpr int most_parameters = 8;

  static constexpr std::uint32_t min() { return 0; }
  static constexpr std::uint32_t max() { return UINT32_MAX; }

  /// Lanes that dropped out together, and the number of the vote that they lost.
  struct Dropout {
    std::uint64_t lanes;
    unsigned turn;
  };

  explicit WideEngine(std::uint64_t key) : keys_(key) {}

  /// Takes the list's entries from k on, of which the first `count` matter.
  KRNG_FORCEINLINE void start(const BlockList& list, typename Kernel::ComputeLanes compute,
                              std::ptrdiff_t k, int count) {
    list_ = &list;
    compute_ = compute;
    first_entry_ = k;
    left_ = ~std::uint64_t{0} >> (64 - count);
    aside_ = 0;
    position_ = ready_ = turn_ = dropout_count_ = 0;
  }

  KRNG_FORCEINLINE void skip(unsigned words) { position_ += words; }

  template <class Bits, int N>
  KRNG_FORCEINLINE Kokkos::Array<InEach<Bits, wide_lanes>, N> take() {
    constexpr unsigned each = sizeof(Bits) / 4;
    const unsigned first = position_;
    position_ += N * each;
    for (; ready_ < position_; ready_ += 4) {
      compute_(*list_, keys_, first_entry_, ready_ / 4, words_ + ready_ % 8);
    }
    Kokkos::Array<InEach<Bits, wide_lanes>, N> result;
    KRNG_UNROLL
    for (unsigned i = 0; i < N; ++i) {
      const auto& word = words_[(first + i * each) % 8];
      if constexpr (each == 1) {
        result[i] = word.packed();
      } else {
        result[i] = word.with(words_[(first + i * each + 1) % 8]);
      }
    }
    return result;
  }

  KRNG_FORCEINLINE bool vote(std::uint64_t in_favour) {
    ++turn_;
    in_favour &= left_;
    if (in_favour == left_) return true;
    // Lanes that leave a loop are nearly done, so it is dearer to drop them than the others.
    const bool result = 3 * __builtin_popcountll(in_favour) >= __builtin_popcountll(left_);
    const std::uint64_t losers = result ? left_ ^ in_favour : in_favour;
    dropouts_[dropout_count_] = {losers, turn_};
    dropout_count_ += losers != 0 ? 1 : 0;
    left_ ^= losers;
    return result;
  }

  KRNG_FORCEINLINE void set_aside(std::uint64_t chosen) {
    aside_ |= chosen & left_;
    left_ &= ~chosen;
  }

  [[nodiscard]] KRNG_FORCEINLINE std::uint64_t lanes_left() const { return left_; }
  [[nodiscard]] KRNG_FORCEINLINE std::uint64_t lanes_aside() const { return aside_; }
  [[nodiscard]] KRNG_FORCEINLINE unsigned position() const { return position_; }
  [[nodiscard]] KRNG_FORCEINLINE unsigned dropout_count() const { return dropout_count_; }
  [[nodiscard]] KRNG_FORCEINLINE const Dropout& dropout(unsigned i) const { return dropouts_[i]; }

  // A kernel's input and output: a plane of `lanes` numbers after the other.
  alignas(64) unsigned char parameters[most_parameters * lanes * 8];
  alignas(64) unsigned char results[most_components * lanes * 8];

 private:
  typename Kernel::LaneWords words_[8];  // the last two blocks
  RoundKeys keys_;
  const BlockList* list_;
  typename Kernel::ComputeLanes compute_;
  std::ptrdiff_t first_entry_;
  std::uint64_t left_;
  std::uint64_t aside_;
  unsigned position_;
  unsigned ready_;
  unsigned turn_;
  unsigned dropout_count_;
  Dropout dropouts_[lanes];
};

}  // namespace krng::detail

#endif

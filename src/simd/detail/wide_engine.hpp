// The engine that a sampler sees in a SIMD kernel: one Philox stream in each lane, all at the same
// word. <krng/distributions/detail/lockstep.hpp> says how samplers use it.
#ifndef KRNG_SRC_SIMD_DETAIL_WIDE_ENGINE_HPP
#define KRNG_SRC_SIMD_DETAIL_WIDE_ENGINE_HPP

#include <cstddef>
#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/engines/detail/block_list.hpp>

#include "vector_kernel.hpp"

namespace krng::detail {

/// Value is the unsigned integer that is as wide as the sampler's scalars.
template <class Kernel, class Value>
class WideEngine {
 public:
  using wide_lanes = typename Kernel::template Lanes<Value>;
  static constexpr int lanes = wide_lanes::count;
  static constexpr int most_parameters = 20;
  using Compute = typename Kernel::template ComputeLanes<lanes>;

  static constexpr std::uint32_t min() { return 0; }
  static constexpr std::uint32_t max() { return UINT32_MAX; }

  /// The lanes that lost one vote, as a bit for each. `kind` tells which vote it was and which way
  /// they voted.
  struct Dropout {
    std::uint64_t lanes;
    unsigned kind;
  };

  WideEngine(std::uint64_t key, int wanted) : keys_(key), scalars_(wanted) {}

  /// Gives the lanes the list's entries from k on. Only the first `count` lanes matter.
  KRNG_FORCEINLINE void start(const BlockList& list, Compute compute, std::ptrdiff_t k, int count) {
    list_ = &list;
    compute_ = compute;
    first_entry_ = k;
    left_ = ~std::uint64_t{0} >> (64 - count);
    aside_ = 0;
    position_ = ready_ = turn_ = dropout_count_ = 0;
  }

  /// Computes the first block of the next vector, before the sampler runs on this one. The sampler
  /// does not need that block, so the processor can overlap the two.
  KRNG_FORCEINLINE void compute_ahead(const BlockList& list, Compute compute, std::ptrdiff_t k) {
    compute(list, keys_, k, 0, rings_[words_ == rings_[0] ? 1 : 0]);
  }

  /// Call this after start() if the vector's first block was computed ahead.
  KRNG_FORCEINLINE void use_block_ahead() {
    words_ = rings_[words_ == rings_[0] ? 1 : 0];
    ready_ = 4;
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
    // A vote in favour leaves a loop. Those lanes are nearly done, and dropping them wastes the
    // most work, so a third of the lanes is enough to win. Before a whole block is drawn no loop
    // has begun, and it takes half.
    const int weight = position_ < 4 ? 2 : 3;
    const bool result = weight * __builtin_popcountll(in_favour) >= __builtin_popcountll(left_);
    const std::uint64_t losers = result ? left_ ^ in_favour : in_favour;
    dropouts_[dropout_count_] = {losers, 2 * turn_ + (result ? 1 : 0)};
    dropout_count_ += losers != 0 ? 1 : 0;
    left_ ^= losers;
    return result;
  }

  KRNG_FORCEINLINE void set_aside(std::uint64_t chosen) {
    aside_ |= chosen & left_;
    left_ &= ~chosen;
  }

  /// How many planes of results are wanted.
  [[nodiscard]] KRNG_FORCEINLINE int scalars() const { return scalars_; }
  [[nodiscard]] KRNG_FORCEINLINE std::uint64_t lanes_left() const { return left_; }
  [[nodiscard]] KRNG_FORCEINLINE std::uint64_t lanes_aside() const { return aside_; }
  [[nodiscard]] KRNG_FORCEINLINE unsigned position() const { return position_; }
  [[nodiscard]] KRNG_FORCEINLINE unsigned dropout_count() const { return dropout_count_; }
  [[nodiscard]] KRNG_FORCEINLINE const Dropout& dropout(unsigned i) const { return dropouts_[i]; }

  // A kernel's input and output. Each is a series of planes, and a plane has one number for each
  // lane.
  alignas(64) Value parameters[most_parameters * lanes];
  alignas(64) Value results[most_components * lanes];

 private:
  using Words = typename Kernel::template LaneWords<lanes>;

  Words rings_[2][8];
  Words* words_ = rings_[0];  // the last two blocks
  RoundKeys keys_;
  const BlockList* list_;
  Compute compute_;
  std::ptrdiff_t first_entry_;
  std::uint64_t left_;
  std::uint64_t aside_;
  int scalars_;
  unsigned position_;
  unsigned ready_;
  unsigned turn_;
  unsigned dropout_count_;
  Dropout dropouts_[lanes];
};

}  // namespace krng::detail

#endif

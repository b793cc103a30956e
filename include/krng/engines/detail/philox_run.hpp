// Computes a *run* of consecutive Philox blocks of one stream inline, as many as fit into a vector
// under the user's flags. That takes about as long as one block does in scalar registers.
#ifndef KRNG_ENGINES_DETAIL_PHILOX_RUN_HPP
#define KRNG_ENGINES_DETAIL_PHILOX_RUN_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/engines/detail/philox_rounds.hpp>

namespace krng::detail {

/// The most blocks in a run under any flags.
inline constexpr std::uint64_t longest_inline_run = 4;

#ifdef KRNG_HAS_WORD_VECTORS

inline constexpr std::uint64_t inline_run = sizeof(WordVector) / 16;

/// A vector that has these two words for each block, in this order or the other.
[[gnu::always_inline]] inline WordVector in_each_block(std::uint64_t a, std::uint64_t b,
                                                       bool is_swapped) {
  const std::uint64_t one = 1;  // nvcc takes no other type of scalar beside a vector
  const WordVector is_a = ((word_numbers() & one) ^ (is_swapped ? one : 0)) - one;
  return (a & is_a) | (b & ~is_a);
}

/// Returns `inline_run` blocks, from number `block` on.
///
/// It is philox_rounds with a block in each 128 bits, so that a round's two products take one
/// instruction. `even` has w0 and w2 in the low halves of its words, and `odd` has w1 and w3, which
/// are just the last round's products. Those lie in the opposite order to their factors. Rather
/// than move them, it changes the order in every second round, and ends in the right one.
[[gnu::always_inline]] inline WordVector philox_run(std::uint64_t key, std::uint64_t stream,
                                                    std::uint64_t block) {
  WordVector even = in_each_block(block, stream, true) +
                    (word_numbers() / 2 & in_each_block(UINT32_MAX, 0, true));
  WordVector odd = even >> 32;
  KRNG_UNROLL
  for (std::uint64_t round = 0; round < philox_round_count; ++round) {
    const bool was_swapped = round / 2 % 2 == 0;
    const bool is_swapped = (round + 1) / 2 % 2 == 0;
    const WordVector factor =
        in_each_block(philox_low_multiplier, philox_high_multiplier, was_swapped);
    WordVector keys =
        in_each_block(key, key >> 32, is_swapped) +
        in_each_block(round * philox_low_key_step, round * philox_high_key_step, is_swapped);
    if (round + 1 == philox_round_count) {
      // The last mix leaves w1 and w3 in the high halves of `even`, so nothing may be added there.
      odd &= UINT32_MAX;
      keys &= UINT32_MAX;
    }
    odd = was_swapped == is_swapped ? multiply_and_mix<3, 2, 1, 0>(even, factor, odd, keys)
                                    : multiply_and_mix<1, 0, 3, 2>(even, factor, odd, keys);
  }
  return even;
}

#endif

}  // namespace krng::detail

#endif

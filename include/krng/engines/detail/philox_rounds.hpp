// The Philox4x32-10 bijection: J. Salmon, M. Moraes, R. Dror and D. Shaw, "Parallel random
// numbers: as easy as 1, 2, 3", SC11, 2011.
#ifndef KRNG_ENGINES_DETAIL_PHILOX_ROUNDS_HPP
#define KRNG_ENGINES_DETAIL_PHILOX_ROUNDS_HPP

#include <cstdint>
#include <krng/base/target/current.hpp>
#include <type_traits>

namespace krng::detail {

inline constexpr int philox_round_count = 10;
inline constexpr std::uint32_t philox_low_multiplier = 0xD2511F53U;
inline constexpr std::uint32_t philox_high_multiplier = 0xCD9E8D57U;
inline constexpr std::uint32_t philox_low_key_step = 0x9E3779B9U;
inline constexpr std::uint32_t philox_high_key_step = 0xBB67AE85U;

/// A counter before the rounds, and a block of four random words after them.
template <class Word>
struct PhiloxBlock {
  Word w0, w1, w2, w3;
};

KRNG_FORCEINLINE Product<std::uint32_t> multiply(std::uint32_t a, std::uint32_t b) {
  return Target::multiply_wide(a, b);
}

/// Turns a counter into a block. A Word is a 32-bit integer, or a SIMD type with its own `multiply`
/// and `^`. The halves of the key are 32-bit integers, or Words if each lane has its own key.
///
/// The first round multiplies the low word of the stream, and that product is the same for all of
/// the stream's blocks. With `movable` it is written in plain C++ and not with the target's
/// primitive, so that nvcc can move it out of a loop even if only some turns compute a block.
template <class Word, bool movable = false, class Key>
KRNG_FORCEINLINE PhiloxBlock<Word> philox_rounds(PhiloxBlock<Word> x, Key key0, Key key1) {
  KRNG_UNROLL
  for (int round = 0; round < philox_round_count; ++round) {
    const Product<Word> first = multiply(x.w0, philox_low_multiplier);
    Product<Word> second = multiply(x.w2, philox_high_multiplier);
    if constexpr (movable) {
      const std::uint64_t product = std::uint64_t{x.w2} * philox_high_multiplier;
      if (round == 0) second = {static_cast<Word>(product >> 32), static_cast<Word>(product)};
    }
    x = {second.high ^ (x.w1 ^ key0), second.low, first.high ^ (x.w3 ^ key1), first.low};
    key0 = key0 + philox_low_key_step;
    key1 = key1 + philox_high_key_step;
  }
  return x;
}

template <class Word, bool movable = false>
KRNG_FORCEINLINE PhiloxBlock<Word> philox_rounds(PhiloxBlock<Word> x, std::uint64_t key) {
  if constexpr (std::is_integral_v<Word>) key = Target::localise_key(key, x.w0, x.w2);
  return philox_rounds<Word, movable>(x, static_cast<std::uint32_t>(key),
                                      static_cast<std::uint32_t>(key >> 32));
}

/// Block number `block` of a stream, with the counter laid out as in cuRAND and rocRAND.
KRNG_FORCEINLINE PhiloxBlock<std::uint32_t> philox_block(std::uint64_t key, std::uint64_t stream,
                                                         std::uint64_t block) {
  return philox_rounds<std::uint32_t>(
      {static_cast<std::uint32_t>(block), static_cast<std::uint32_t>(block >> 32),
       static_cast<std::uint32_t>(stream), static_cast<std::uint32_t>(stream >> 32)},
      key);
}

KRNG_FORCEINLINE void store_philox_block(std::uint64_t key, std::uint64_t stream,
                                         std::uint64_t block, std::uint32_t* out) {
  const auto [w0, w1, w2, w3] = philox_block(key, stream, block);
  out[0] = w0;
  out[1] = w1;
  out[2] = w2;
  out[3] = w3;
}

}  // namespace krng::detail

#endif

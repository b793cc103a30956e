// The hash of one word, from which digests, traces and the audit are made. docs/specification.md
// defines it.
#ifndef KRNG_BASE_DETAIL_MIX_HPP
#define KRNG_BASE_DETAIL_MIX_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>

namespace krng::detail {

/// The two operations of a round, on a plain word. The SIMD kernels have their own.
struct PlainMixing {
  KRNG_FORCEINLINE static std::uint64_t multiply_low(std::uint64_t x, std::uint32_t factor) {
    return std::uint64_t{static_cast<std::uint32_t>(x)} * factor;
  }
  KRNG_FORCEINLINE static std::uint64_t swap_halves(std::uint64_t x) { return x << 32 | x >> 32; }
};

/// A one-to-one function that leaves 0 as it is. It multiplies only halves, as every vector unit
/// and GPU can do in one instruction. The factor is the even number next above 2^32 over the golden
/// ratio, and being even is what makes a round one-to-one.
template <class Mixing = PlainMixing, class Word>
KRNG_FORCEINLINE Word mix(Word x) {
  constexpr std::uint32_t factor = 0x9E3779BA;
  x = Mixing::swap_halves(x ^ Mixing::multiply_low(x, factor));
  x = Mixing::swap_halves(x ^ Mixing::multiply_low(x, factor));
  x = Mixing::swap_halves(x ^ Mixing::multiply_low(x, factor));
  return x ^ Mixing::multiply_low(x, factor);
}

/// Word k of an array is hashed as mix(word ^ key_of(k + 1)). The factor is the fraction of the
/// square root of 2, made odd.
KRNG_FORCEINLINE constexpr std::uint64_t key_of(std::uint64_t place) {
  return place * 0x6A09E667F3BCC909;
}

}  // namespace krng::detail

#endif

// The Philox4x32-10 bijection: J. Salmon, M. Moraes, R. Dror and D. Shaw, "Parallel random
// numbers: as easy as 1, 2, 3", SC11, 2011.
#ifndef KRNG_ENGINES_DETAIL_PHILOX_ROUNDS_HPP
#define KRNG_ENGINES_DETAIL_PHILOX_ROUNDS_HPP

#include <cstdint>
#include <krng/base/detail/annotations.hpp>

namespace krng::detail {

/// A counter before the rounds, and a block of four random words after them.
template <class Word>
struct PhiloxBlock {
  Word w0, w1, w2, w3;
};

template <class Word>
struct Product {
  Word high, low;
};

KRNG_FORCEINLINE Product<std::uint32_t> multiply(std::uint32_t a, std::uint32_t b) {
#ifdef __CUDA_ARCH__
  // From the C++ below, nvcc leaves an addition of zero after each product.
  std::uint32_t high;
  std::uint32_t low;
  asm("{ .reg .u64 p; mul.wide.u32 p, %2, %3; mov.b64 {%0, %1}, p; }"
      : "=r"(low), "=r"(high)
      : "r"(a), "r"(b));
  return {high, low};
#else
  const std::uint64_t product = std::uint64_t{a} * b;
  return {static_cast<std::uint32_t>(product >> 32), static_cast<std::uint32_t>(product)};
#endif
}

/// A Word is a 32-bit integer, or a SIMD type with its own `multiply` and `^`.
template <class Word>
KRNG_FORCEINLINE PhiloxBlock<Word> philox_rounds(PhiloxBlock<Word> x, std::uint64_t key) {
  auto key0 = static_cast<std::uint32_t>(key);
  auto key1 = static_cast<std::uint32_t>(key >> 32);
  KRNG_UNROLL
  for (int round = 0; round < 10; ++round) {
    const Product<Word> first = multiply(x.w0, 0xD2511F53U);
    const Product<Word> second = multiply(x.w2, 0xCD9E8D57U);
    x = {second.high ^ (x.w1 ^ key0), second.low, first.high ^ (x.w3 ^ key1), first.low};
    key0 += 0x9E3779B9U;
    key1 += 0xBB67AE85U;
  }
  return x;
}

/// Block number `block` of a stream, with the counter laid out as in cuRAND and rocRAND.
KRNG_FORCEINLINE PhiloxBlock<std::uint32_t> philox_block(std::uint64_t key, std::uint64_t stream,
                                                         std::uint64_t block) {
  return philox_rounds<std::uint32_t>(
      {static_cast<std::uint32_t>(block), static_cast<std::uint32_t>(block >> 32),
       static_cast<std::uint32_t>(stream), static_cast<std::uint32_t>(stream >> 32)},
      key);
}

}  // namespace krng::detail

#endif

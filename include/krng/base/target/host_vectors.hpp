// The few vector operations that inline code uses, if the user's flags allow them. They are written
// in assembly because <immintrin.h> would slow the compiler in each of the user's files.
//
// KRNG_HAS_WORD_VECTORS says that there is a WordVector, and KRNG_HAS_REAL_VECTORS that there is
// also a RealVector. Files with different flags may share an object, so no layout depends on them.
#ifndef KRNG_BASE_TARGET_HOST_VECTORS_HPP
#define KRNG_BASE_TARGET_HOST_VECTORS_HPP

#include <cstdint>

// The audit must see each draw, so it has none of this.
#if defined(__x86_64__) && defined(__AVX2__) && !defined(KRNG_AUDIT)
#define KRNG_HAS_WORD_VECTORS

namespace krng::detail {

// Only AMD's processors get 512 bits. On a Xeon such instructions slow the scalar arithmetic around
// them, so that a loop of normal values takes over twice as long.
#if defined(__AVX512VL__) && \
    (defined(__tune_znver3__) || defined(__tune_znver4__) || defined(__tune_znver5__))
using WordVector = std::uint64_t __attribute__((vector_size(64)));

[[gnu::always_inline]] inline WordVector word_numbers() {
  return WordVector{0, 1, 2, 3, 4, 5, 6, 7};
}
#else
using WordVector = std::uint64_t __attribute__((vector_size(32)));

[[gnu::always_inline]] inline WordVector word_numbers() { return WordVector{0, 1, 2, 3}; }
#endif

#if defined(__AVX512VL__) && defined(__AVX512DQ__)
#define KRNG_HAS_REAL_VECTORS

using RealVector = double __attribute__((vector_size(sizeof(WordVector))));

[[gnu::always_inline]] inline RealVector to_reals(WordVector words) {
  RealVector reals;
  asm("vcvtuqq2pd {%1, %0|%0, %1}" : "=v"(reals) : "v"(words));
  return reals;
}
#endif

/// A vector at any address. Unlike memcpy, it lets GCC keep the rest of an object in registers.
template <class Vector>
struct [[gnu::packed, gnu::may_alias]] Unaligned {
  Vector value;
};

template <class Vector>
[[gnu::always_inline]] inline void store_vector(void* to, Vector x) {
  static_cast<Unaligned<Vector>*>(to)->value = x;
}

[[gnu::always_inline]] inline WordVector load_vector(const void* from) {
  return static_cast<const Unaligned<WordVector>*>(from)->value;
}

/// Returns an index into a vector that was just stored. If the compiler knew it, it would take the
/// element from the register, which is slower than loading it.
[[gnu::always_inline]] inline std::uint64_t hide_index(std::uint64_t index) {
  if (__builtin_constant_p(index) != 0) asm("" : "+r"(index));
  return index;
}

/// Multiplies the low halves of the words of x and `factor`, and returns the products. It sets x to
/// a ^ b ^ the products, with the 32-bit quarters of each 128 bits taken in the given order.
///
/// It is one statement because GCC counts statements when it decides to unroll a loop of draws.
template <int first, int second, int third, int fourth>
[[gnu::always_inline]] inline WordVector multiply_and_mix(WordVector& x, WordVector factor,
                                                          WordVector a, WordVector b) {
  constexpr int order = first + 4 * second + 16 * third + 64 * fourth;
  WordVector products;
#define KRNG_MULTIPLY "vpmuludq {%3, %0, %1|%1, %0, %3}; vpshufd {%5, %1, %0|%0, %1, %5};"
#ifdef __AVX512VL__
  asm inline(KRNG_MULTIPLY "vpternlogq {$0x96, %4, %2, %0|%0, %2, %4, 0x96}"
             : "+&v"(x), "=&v"(products)
             : "v"(a), "v"(factor), "v"(b), "n"(order));
#else
  asm inline(KRNG_MULTIPLY "vpxor {%4, %2, %2|%2, %2, %4}; vpxor {%2, %0, %0|%0, %0, %2}"
             : "+&x"(x), "=&x"(products), "+&x"(a)
             : "x"(factor), "x"(b), "n"(order));
#endif
#undef KRNG_MULTIPLY
  return products;
}

}  // namespace krng::detail

#endif

#endif

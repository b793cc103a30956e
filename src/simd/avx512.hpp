// The instruction set AVX-512.
#ifndef KRNG_SRC_SIMD_AVX512_HPP
#define KRNG_SRC_SIMD_AVX512_HPP

// GCC 12 warns of the undefined vector that its own intrinsics pass as an unused argument.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <immintrin.h>

#include "detail/one_group.hpp"
#include "detail/quiet_sse.hpp"
#include "detail/vector_kernel.hpp"

namespace krng::detail::avx512 {

struct Isa {
  using F32 = float __attribute__((vector_size(64)));
  using F64 = double __attribute__((vector_size(64)));
  using U32 = std::uint32_t __attribute__((vector_size(64)));
  using U64 = std::uint64_t __attribute__((vector_size(64)));
  using QuietArithmetic = QuietSse;

  static U64 to_block_order(U64 x) { return U64{x[0], x[4], x[1], x[5], x[2], x[6], x[3], x[7]}; }

  static U64 multiply(U64 a, U64 b) { return U64(_mm512_mul_epu32(__m512i(a), __m512i(b))); }
  static U64 high_halves(U64 x) { return U64(_mm512_shuffle_epi32(__m512i(x), _MM_PERM_CDAB)); }

  /// Does what high_halves does, but with a load from memory, which needs no arithmetic unit.
  /// Intel's processors have only two such units for 512-bit registers, and there this makes a
  /// uniform fill 7% faster. AMD's have four.
  static U64 high_halves_by_load(U64 x) {
    U64 result;
    asm("vmovshdup {%1, %0|%0, %1}" : "=v"(result) : "m"(x));
    return result;
  }
  static bool has_few_arithmetic_units() { return __builtin_cpu_is("intel"); }

  static U64 join(U64 low, U64 high) {
    return U64(_mm512_mask_shuffle_epi32(__m512i(low), 0xAAAA, __m512i(high), _MM_PERM_CDAB));
  }
  static U32 low_halves(U64 a, U64 b) {
    const U32 even{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    return U32(_mm512_permutex2var_epi32(__m512i(a), __m512i(even), __m512i(b)));
  }

  /// `stream` stores to an aligned address and bypasses the caches. Call `end_streaming`
  /// afterwards.
  static void stream(void* to, U32 x) {
    _mm512_stream_si512(static_cast<__m512i*>(to), __m512i(x));
  }
  static void end_streaming() { _mm_sfence(); }

  /// Reverses the order of the bytes, and then reverses each half of a byte with a table.
  static U32 reverse_bits(U32 w) {
    const __m512i order = _mm512_set4_epi32(0x0C0D0E0F, 0x08090A0B, 0x04050607, 0x00010203);
    const U32 nibbles = U32(_mm512_set4_epi32(0x0F070B03, 0x0D050901, 0x0E060A02, 0x0C040800));
    const U32 bytes = U32(_mm512_shuffle_epi8(__m512i(w), order));
    return U32(_mm512_shuffle_epi8(__m512i(nibbles << 4), __m512i(bytes & 0x0F0F0F0FU)) |
               _mm512_shuffle_epi8(__m512i(nibbles), __m512i(bytes >> 4 & 0x0F0F0F0FU)));
  }

  static U32 interleave_low(U32 a, U32 b) {
    return U32(_mm512_unpacklo_epi32(__m512i(a), __m512i(b)));
  }
  static U32 interleave_high(U32 a, U32 b) {
    return U32(_mm512_unpackhi_epi32(__m512i(a), __m512i(b)));
  }
  static U64 interleave_low(U64 a, U64 b) {
    return U64(_mm512_unpacklo_epi64(__m512i(a), __m512i(b)));
  }
  static U64 interleave_high(U64 a, U64 b) {
    return U64(_mm512_unpackhi_epi64(__m512i(a), __m512i(b)));
  }

  static F32 fma(F32 a, F32 b, F32 c) { return _mm512_fmadd_ps(a, b, c); }
  static F64 fma(F64 a, F64 b, F64 c) { return _mm512_fmadd_pd(a, b, c); }
  static F32 sqrt(F32 x) { return _mm512_sqrt_ps(x); }
  static F64 sqrt(F64 x) { return _mm512_sqrt_pd(x); }

  /// Gives the bits of sqrt(x) for x in [2^-100, 2^100], without the divider, which is slow for
  /// doubles.
  ///
  /// One cubic step takes the estimate's 14 correct bits to 40. The true root then lies between
  /// `one` and `other` before they are rounded, so if they are equal, they are the rounded root.
  /// They differ for about one x in a million, and then the divider is used after all.
  static F64 sqrt_by_fma(F64 x) {
    F64 reciprocal = _mm512_rsqrt14_pd(x);
    F64 root = x * reciprocal;
    const F64 error = fma(-root, reciprocal, F64{} + 1);
    const F64 step = error * fma(error, F64{} + 0.375, F64{} + 0.5);
    root = fma(root, step, root);
    reciprocal = fma(reciprocal, step, reciprocal);
    const F64 residual = fma(-root, root, x);
    const F64 one = fma(residual, reciprocal * (0.5 + 0x1p-36), root);
    const F64 other = fma(residual, reciprocal * (0.5 - 0x1p-36), root);
    return __builtin_expect(_mm512_cmp_pd_mask(one, other, _CMP_NEQ_UQ) == 0, 1) ? one : sqrt(x);
  }

  static F32 min(F32 a, F32 b) { return _mm512_min_ps(a, b); }
  static F64 min(F64 a, F64 b) { return _mm512_min_pd(a, b); }
  static F32 pick(U32 sign, F32 a, F32 b) {
    return _mm512_mask_blend_ps(_mm512_movepi32_mask(__m512i(sign)), a, b);
  }
  static F64 pick(U64 sign, F64 a, F64 b) {
    return _mm512_mask_blend_pd(_mm512_movepi64_mask(__m512i(sign)), a, b);
  }

  static std::uint64_t sign_bits(U32 w) { return _mm512_movepi32_mask(__m512i(w)); }
  static std::uint64_t sign_bits(U64 w) { return _mm512_movepi64_mask(__m512i(w)); }

  static U32 gather(const void* table, U32 index) {
    return U32(_mm512_i32gather_epi32(__m512i(index), table, 4));
  }
  static U64 gather(const void* table, U64 index) {
    return U64(_mm512_i64gather_epi64(__m512i(index), table, 8));
  }

  template <class Place>
  KRNG_FORCEINLINE static U64 load_groups(const Place& place) {
    __m512i x = _mm512_castsi128_si512(__m128i(OneGroup::load_groups(place)));
    x = _mm512_inserti32x4(x, _mm_loadu_si128(reinterpret_cast<const __m128i*>(place(1))), 1);
    x = _mm512_inserti32x4(x, _mm_loadu_si128(reinterpret_cast<const __m128i*>(place(2))), 2);
    x = _mm512_inserti32x4(x, _mm_loadu_si128(reinterpret_cast<const __m128i*>(place(3))), 3);
    return U64(x);
  }
  static void store_pairs(U64 a, U64 b, std::uint32_t* out) {
    const auto pairs = [=](U64 order) {
      return _mm512_permutex2var_epi64(__m512i(a), __m512i(order), __m512i(b));
    };
    _mm512_storeu_si512(out, pairs(U64{0, 8, 1, 9, 2, 10, 3, 11}));
    _mm512_storeu_si512(out + 16, pairs(U64{4, 12, 5, 13, 6, 14, 7, 15}));
  }
  static void store_groups(U64 x, std::uint32_t* out, std::ptrdiff_t stride) {
    const auto place = [=](int group) { return reinterpret_cast<__m128i*>(out + group * stride); };
    _mm_storeu_si128(place(0), _mm512_castsi512_si128(__m512i(x)));
    _mm_storeu_si128(place(1), _mm512_extracti32x4_epi32(__m512i(x), 1));
    _mm_storeu_si128(place(2), _mm512_extracti32x4_epi32(__m512i(x), 2));
    _mm_storeu_si128(place(3), _mm512_extracti32x4_epi32(__m512i(x), 3));
  }

  static F32 to_floats(F64 a, F64 b) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(a)), _mm512_cvtpd_ps(b), 1);
  }
  static U32 to_signed(F32 x) { return U32(_mm512_cvttps_epi32(x)); }
  static U64 to_signed(F64 x) { return U64(_mm512_cvttpd_epi64(x)); }
  static F32 from_signed(U32 w) { return _mm512_cvtepi32_ps(__m512i(w)); }
  static F64 from_signed(U64 w) { return _mm512_cvtepi64_pd(__m512i(w)); }
  static F32 from_unsigned(U32 w) { return _mm512_cvtepu32_ps(__m512i(w)); }
  static F64 from_unsigned(U64 w) { return _mm512_cvtepu64_pd(__m512i(w)); }
};

using Kernel = VectorKernel<Isa, 4>;

}  // namespace krng::detail::avx512

#endif

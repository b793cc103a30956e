// The instruction set AVX2 with FMA.
#ifndef KRNG_SRC_SIMD_AVX2_HPP
#define KRNG_SRC_SIMD_AVX2_HPP

#include <immintrin.h>

#include "detail/quiet_sse.hpp"
#include "detail/vector_kernel.hpp"

namespace krng::detail::avx2 {

struct Isa {
  using F32 = float __attribute__((vector_size(32)));
  using F64 = double __attribute__((vector_size(32)));
  using U32 = std::uint32_t __attribute__((vector_size(32)));
  using U64 = std::uint64_t __attribute__((vector_size(32)));
  using QuietArithmetic = QuietSse;

  static U64 to_block_order(U64 x) { return U64{x[0], x[2], x[1], x[3]}; }

  static U64 multiply(U64 a, U64 b) { return U64(_mm256_mul_epu32(__m256i(a), __m256i(b))); }
  static U64 high_halves(U64 x) { return x >> 32; }
  static U64 join(U64 low, U64 high) {
    return U64(_mm256_blend_epi32(__m256i(low), __m256i(high << 32), 0xAA));
  }
  static U32 low_halves(U64 a, U64 b) {
    const F32 in_groups = _mm256_shuffle_ps(F32(a), F32(b), 0x88);
    return U32(_mm256_permute4x64_epi64(__m256i(in_groups), 0xD8));
  }

  /// `stream` stores to an aligned address and bypasses the caches. Call `end_streaming`
  /// afterwards.
  static void stream(void* to, U32 x) {
    _mm256_stream_si256(static_cast<__m256i*>(to), __m256i(x));
  }
  static void end_streaming() { _mm_sfence(); }

  /// Reverses the order of the bytes, and then reverses each half of a byte with a table.
  static U32 reverse_bits(U32 w) {
    const U32 order{0x00010203, 0x04050607, 0x08090A0B, 0x0C0D0E0F,
                    0x00010203, 0x04050607, 0x08090A0B, 0x0C0D0E0F};
    const U32 nibbles{0x0C040800, 0x0E060A02, 0x0D050901, 0x0F070B03,
                      0x0C040800, 0x0E060A02, 0x0D050901, 0x0F070B03};
    const U32 bytes = U32(_mm256_shuffle_epi8(__m256i(w), __m256i(order)));
    return U32(_mm256_shuffle_epi8(__m256i(nibbles << 4), __m256i(bytes & 0x0F0F0F0FU)) |
               _mm256_shuffle_epi8(__m256i(nibbles), __m256i(bytes >> 4 & 0x0F0F0F0FU)));
  }

  static U32 interleave_low(U32 a, U32 b) {
    return U32(_mm256_unpacklo_epi32(__m256i(a), __m256i(b)));
  }
  static U32 interleave_high(U32 a, U32 b) {
    return U32(_mm256_unpackhi_epi32(__m256i(a), __m256i(b)));
  }
  static U64 interleave_low(U64 a, U64 b) {
    return U64(_mm256_unpacklo_epi64(__m256i(a), __m256i(b)));
  }
  static U64 interleave_high(U64 a, U64 b) {
    return U64(_mm256_unpackhi_epi64(__m256i(a), __m256i(b)));
  }

  static F32 fma(F32 a, F32 b, F32 c) { return _mm256_fmadd_ps(a, b, c); }
  static F64 fma(F64 a, F64 b, F64 c) { return _mm256_fmadd_pd(a, b, c); }
  static F32 sqrt(F32 x) { return _mm256_sqrt_ps(x); }
  static F64 sqrt(F64 x) { return _mm256_sqrt_pd(x); }
  static F32 min(F32 a, F32 b) { return _mm256_min_ps(a, b); }
  static F64 min(F64 a, F64 b) { return _mm256_min_pd(a, b); }
  static F32 pick(U32 sign, F32 a, F32 b) { return _mm256_blendv_ps(a, b, F32(sign)); }
  static F64 pick(U64 sign, F64 a, F64 b) { return _mm256_blendv_pd(a, b, F64(sign)); }

  static std::uint64_t sign_bits(U32 w) {
    return static_cast<unsigned>(_mm256_movemask_ps(F32(w)));
  }
  static std::uint64_t sign_bits(U64 w) {
    return static_cast<unsigned>(_mm256_movemask_pd(F64(w)));
  }

  static U32 gather(const void* table, U32 index) {
    return U32(_mm256_i32gather_epi32(static_cast<const int*>(table), __m256i(index), 4));
  }
  static U64 gather(const void* table, U64 index) {
    return U64(_mm256_i64gather_epi64(static_cast<const long long*>(table), __m256i(index), 8));
  }

  template <class Place>
  KRNG_FORCEINLINE static U64 load_groups(const Place& place) {
    const __m128i low = _mm_loadu_si128(reinterpret_cast<const __m128i*>(place(0)));
    const __m128i high = _mm_loadu_si128(reinterpret_cast<const __m128i*>(place(1)));
    return U64(_mm256_set_m128i(high, low));
  }
  static void store_pairs(U64 a, U64 b, std::uint32_t* out) {
    store_groups(interleave_low(a, b), out, 8);
    store_groups(interleave_high(a, b), out + 4, 8);
  }
  static void store_groups(U64 x, std::uint32_t* out, std::ptrdiff_t stride) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out), _mm256_castsi256_si128(__m256i(x)));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out + stride),
                     _mm256_extracti128_si256(__m256i(x), 1));
  }

  static F32 to_floats(F64 a, F64 b) {
    return _mm256_set_m128(_mm256_cvtpd_ps(b), _mm256_cvtpd_ps(a));
  }

  // AVX2 converts only signed 32-bit integers to reals. Any other integer is split into two halves,
  // which are converted exactly and added with one rounding. A half becomes a double by being
  // placed in the fraction bits of 2^84 or 2^52.
  static F32 from_signed(U32 w) { return _mm256_cvtepi32_ps(__m256i(w)); }
  static F32 from_unsigned(U32 w) {
    return fma(from_signed(w >> 16), F32{} + 0x1p16F, from_signed(w & 0xFFFFU));
  }
  static F64 from_unsigned(U64 w) { return from_halves(w, 0, 0x1p84 + 0x1p52); }
  static F64 from_signed(U64 w) { return from_halves(w, 0x80000000U, 0x1p84 + 0x1p63 + 0x1p52); }

  static U32 to_signed(F32 x) { return U32(_mm256_cvttps_epi32(x)); }
  static U64 to_signed(F64 x) {
    const F64 whole = _mm256_round_pd(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
    const F64 high = _mm256_floor_pd(whole * 0x1p-32);
    return join(U64(fma(high, F64{} - 0x1p32, whole) + 0x1p52), U64(high + 0x1.8p52));
  }

  static F64 from_halves(U64 w, std::uint64_t flip, double excess) {
    const U64 high = (w >> 32) ^ (power_of_two_bits<double, 84> | flip);
    const U64 low = join(w, U64{} + (power_of_two_bits<double, 52> >> 32));
    return (F64(high) - excess) + F64(low);
  }
};

using Kernel = VectorKernel<Isa, 3>;

}  // namespace krng::detail::avx2

#endif

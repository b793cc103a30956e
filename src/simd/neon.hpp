// The instruction set NEON, which every 64-bit Arm processor has.
#ifndef KRNG_SRC_SIMD_NEON_HPP
#define KRNG_SRC_SIMD_NEON_HPP

#include <arm_neon.h>

#include <cfenv>
#include <cstddef>
#include <cstring>

#include "detail/one_group.hpp"
#include "detail/vector_kernel.hpp"

namespace krng::detail::neon {

/// While this object lives, no floating-point exception traps. Afterwards the exception flags are
/// as they were.
class QuietArithmetic {
 public:
  QuietArithmetic() { std::feholdexcept(&before_); }
  QuietArithmetic(const QuietArithmetic&) = delete;
  QuietArithmetic& operator=(const QuietArithmetic&) = delete;
  ~QuietArithmetic() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_;
};

struct Isa : OneGroup {
  using F32 = float __attribute__((vector_size(16)));
  using F64 = double __attribute__((vector_size(16)));
  using QuietArithmetic = neon::QuietArithmetic;

  static U64 to_block_order(U64 x) { return x; }

  static U64 multiply(U64 a, U64 b) {
    return U64(vmull_u32(vmovn_u64(uint64x2_t(a)), vmovn_u64(uint64x2_t(b))));
  }
  static U64 high_halves(U64 x) { return x >> 32; }
  static U64 join(U64 low, U64 high) { return U64(vtrn1q_u32(uint32x4_t(low), uint32x4_t(high))); }
  static U32 reverse_bits(U32 w) { return U32(vrev32q_u8(vrbitq_u8(uint8x16_t(w)))); }
  static U32 low_halves(U64 a, U64 b) { return U32(vuzp1q_u32(uint32x4_t(a), uint32x4_t(b))); }

  static F32 fma(F32 a, F32 b, F32 c) { return vfmaq_f32(c, a, b); }
  static F64 fma(F64 a, F64 b, F64 c) { return vfmaq_f64(c, a, b); }
  static F32 sqrt(F32 x) { return vsqrtq_f32(x); }
  static F64 sqrt(F64 x) { return vsqrtq_f64(x); }
  static F32 min(F32 a, F32 b) { return vminq_f32(a, b); }
  static F64 min(F64 a, F64 b) { return vminq_f64(a, b); }
  static F32 pick(U32 sign, F32 a, F32 b) { return vbslq_f32(vcltzq_s32(int32x4_t(sign)), b, a); }
  static F64 pick(U64 sign, F64 a, F64 b) { return vbslq_f64(vcltzq_s64(int64x2_t(sign)), b, a); }

  static std::uint64_t sign_bits(U32 w) {
    return vaddvq_u32(uint32x4_t((w >> 31) << U32{0, 1, 2, 3}));
  }
  static std::uint64_t sign_bits(U64 w) { return vaddvq_u64(uint64x2_t((w >> 63) << U64{0, 1})); }

  /// NEON has no gather instruction, so this loads one lane at a time.
  template <class Words>
  static Words gather(const void* table, Words index) {
    Words result{};
    for (std::size_t i = 0; i < sizeof(Words) / sizeof(index[0]); ++i) {
      auto word = index[i];
      std::memcpy(&word, static_cast<const char*>(table) + index[i] * sizeof(word), sizeof(word));
      result[i] = word;
    }
    return result;
  }

  static void store_pairs(U64 a, U64 b, std::uint32_t* out) {
    store_groups(interleave_low(a, b), out, 0);
    store_groups(interleave_high(a, b), out + 4, 0);
  }
  static void store_groups(U64 x, std::uint32_t* out, std::ptrdiff_t /*stride*/) {
    vst1q_u32(out, uint32x4_t(x));
  }

  static F32 to_floats(F64 a, F64 b) { return vcvt_high_f32_f64(vcvt_f32_f64(a), b); }
  static U32 to_signed(F32 x) { return U32(vcvtq_s32_f32(x)); }
  static U64 to_signed(F64 x) { return U64(vcvtq_s64_f64(x)); }
  static F32 from_signed(U32 w) { return vcvtq_f32_s32(int32x4_t(w)); }
  static F64 from_signed(U64 w) { return vcvtq_f64_s64(int64x2_t(w)); }
  static F32 from_unsigned(U32 w) { return vcvtq_f32_u32(uint32x4_t(w)); }
  static F64 from_unsigned(U64 w) { return vcvtq_f64_u64(uint64x2_t(w)); }
};

using Kernel = VectorKernel<Isa, 4>;

}  // namespace krng::detail::neon

#endif

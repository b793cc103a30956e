// The exactly rounded primitives in CUDA device code. The _rn intrinsics are neither contracted
// nor approximated, whatever the flags.
#ifndef KRNG_MATH_PRIMITIVES_CUDA_HPP
#define KRNG_MATH_PRIMITIVES_CUDA_HPP

#include <krng/math/bits.hpp>

#ifdef __CUDA_ARCH__
namespace krng::detail::cuda {

struct Primitives {
  template <class T>
  static __device__ __forceinline__ T hide(T x) { return x; }

  static __device__ __forceinline__ float add(float a, float b) { return __fadd_rn(a, b); }
  static __device__ __forceinline__ float sub(float a, float b) { return __fsub_rn(a, b); }
  static __device__ __forceinline__ float mul(float a, float b) { return __fmul_rn(a, b); }
  static __device__ __forceinline__ float div(float a, float b) { return __fdiv_rn(a, b); }
  static __device__ __forceinline__ float sqrt(float x) { return __fsqrt_rn(x); }
  static __device__ __forceinline__ float fma(float a, float b, float c) {
    return __fmaf_rn(a, b, c);
  }

  static __device__ __forceinline__ double add(double a, double b) { return __dadd_rn(a, b); }
  static __device__ __forceinline__ double sub(double a, double b) { return __dsub_rn(a, b); }
  static __device__ __forceinline__ double mul(double a, double b) { return __dmul_rn(a, b); }
  static __device__ __forceinline__ double div(double a, double b) { return __ddiv_rn(a, b); }
  static __device__ __forceinline__ double sqrt(double x) { return __dsqrt_rn(x); }
  static __device__ __forceinline__ double fma(double a, double b, double c) {
    return __fma_rn(a, b, c);
  }

  static __device__ __forceinline__ bool has_native_fma() { return true; }
  template <class T>
  static __device__ __forceinline__ T native_fma(T a, T b, T c) { return fma(a, b, c); }

  /// Markstein's correction of an approximate root, without the branch for zeros, subnormals and
  /// infinities. The unit tests compare it with sqrt on every float in its range.
  static __device__ __forceinline__ float sqrt_in_range(float x) {
    float reciprocal;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(x));
    const float root = mul(x, reciprocal);
    return fma(fma(-root, root, x), mul(reciprocal, 0.5F), root);
  }
  static __device__ __forceinline__ double sqrt_in_range(double x) { return sqrt(x); }

  static __device__ __forceinline__ float from_unsigned(std::uint32_t w) {
    return __uint2float_rn(w);
  }
  static __device__ __forceinline__ double from_unsigned(std::uint64_t w) {
    return __ull2double_rn(w);
  }
};

}  // namespace krng::detail::cuda
#endif

#endif

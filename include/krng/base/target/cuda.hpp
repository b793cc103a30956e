// The exactly rounded primitives in CUDA device code. The _rn intrinsics are neither contracted
// nor approximated, whatever the flags.
#ifndef KRNG_BASE_TARGET_CUDA_HPP
#define KRNG_BASE_TARGET_CUDA_HPP

#include <krng/base/detail/bits.hpp>

#ifdef __CUDA_ARCH__
namespace krng::detail::cuda {

struct Primitives {
  template <class T>
  static __device__ __forceinline__ T hide(T x) {
    return x;
  }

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

  static __device__ __forceinline__ float fusable_mul(float a, float b) {
    asm("mul.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
  }
  static __device__ __forceinline__ double fusable_mul(double a, double b) {
    asm("mul.f64 %0, %0, %1;" : "+d"(a) : "d"(b));
    return a;
  }

  static __device__ __forceinline__ bool has_native_fma() { return true; }
  template <class T>
  static __device__ __forceinline__ T native_fma(T a, T b, T c) {
    return fma(a, b, c);
  }

  /// Markstein's correction of an approximate root, without the branch for zeros, subnormals and
  /// infinities. The unit tests compare it with sqrt on every float in its range.
  static __device__ __forceinline__ float sqrt_in_range(float x) {
    float reciprocal;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(x));
    const float root = mul(x, reciprocal);
    return fma(fma(-root, root, x), mul(reciprocal, 0.5F), root);
  }

  /// The same after one cubic step on the reciprocal root. The unit tests try the roots that lie
  /// closest to a rounding boundary.
  static __device__ __forceinline__ double sqrt_in_range(double x) {
    double reciprocal;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(reciprocal) : "d"(x));
    const double error = fma(x, -mul(reciprocal, reciprocal), 1.0);
    reciprocal = fma(fma(error, 0.375, 0.5), mul(reciprocal, error), reciprocal);
    const double root = mul(x, reciprocal);
    return fma(fma(-root, root, x), mul(reciprocal, 0.5), root);
  }

  static __device__ __forceinline__ float min(float a, float b) { return fminf(a, b); }
  static __device__ __forceinline__ double min(double a, double b) {
    // Left to itself, nvcc makes a longer sequence that also handles NaN.
    double result;
    asm("{ .reg .pred p; setp.lt.f64 p, %1, %2; selp.f64 %0, %1, %2, p; }"
        : "=d"(result)
        : "d"(a), "d"(b));
    return result;
  }

  template <int bit, class T>
  static __device__ __forceinline__ void swap_if_set(BitsOf<T> w, T& a, T& b) {
    // One instruction, where nvcc would shift, mask and compare.
    std::uint32_t set;
    asm("and.b32 %0, %1, %2;"
        : "=r"(set)
        : "r"(static_cast<std::uint32_t>(w >> (bit / 32 * 32))), "n"(1U << bit % 32));
    const T old_a = a;
    a = set != 0 ? b : a;
    b = set != 0 ? old_a : b;
  }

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

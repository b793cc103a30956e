// The operations of the CUDA target that round, for each of the two compilers.
#ifndef KRNG_BASE_TARGET_CUDA_OPERATIONS_HPP
#define KRNG_BASE_TARGET_CUDA_OPERATIONS_HPP

#ifdef __CUDA_ARCH__
#include <cstdint>

namespace krng::detail::cuda {

#ifdef __NVCC__
/// nvcc never fuses or approximates the _rn (round to nearest) intrinsics, under any flags, and it
/// can fold their constants.
struct Operations {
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
};
#else
/// Clang may turn those intrinsics into plain operations, which it then fuses or approximates. So
/// it gets their instructions as assembly.
struct Operations {
  template <class T>
  static __device__ __forceinline__ T hide(T x) {
    if constexpr (sizeof(T) == 4) {
      asm("" : "+r"(x));
    } else {
      asm("" : "+l"(x));
    }
    return x;
  }

#define KRNG_BINARY(name, T, type, r)                        \
  static __device__ __forceinline__ T name(T a, T b) {       \
    asm(#name ".rn." type " %0, %0, %1;" : "+" r(a) : r(b)); \
    return a;                                                \
  }
#define KRNG_OPERATIONS(T, type, r)                                 \
  KRNG_BINARY(add, T, type, r)                                      \
  KRNG_BINARY(sub, T, type, r)                                      \
  KRNG_BINARY(mul, T, type, r)                                      \
  KRNG_BINARY(div, T, type, r)                                      \
  static __device__ __forceinline__ T sqrt(T x) {                   \
    asm("sqrt.rn." type " %0, %0;" : "+" r(x));                     \
    return x;                                                       \
  }                                                                 \
  static __device__ __forceinline__ T fma(T a, T b, T c) {          \
    asm("fma.rn." type " %0, %0, %1, %2;" : "+" r(a) : r(b), r(c)); \
    return a;                                                       \
  }
  KRNG_OPERATIONS(float, "f32", "f")
  KRNG_OPERATIONS(double, "f64", "d")
#undef KRNG_OPERATIONS
#undef KRNG_BINARY
};
#endif

}  // namespace krng::detail::cuda
#endif

#endif

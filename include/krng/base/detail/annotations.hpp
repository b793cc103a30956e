// Function annotations for the headers that the host SIMD kernels share with Kokkos code.
#ifndef KRNG_BASE_DETAIL_ANNOTATIONS_HPP
#define KRNG_BASE_DETAIL_ANNOTATIONS_HPP

// The SIMD kernels are built by the plain host compiler, which a GPU build of Kokkos refuses.
// Inlining is forced so that they leave no AVX copy of a shared function for the linker to pick.
#ifdef KRNG_WITHOUT_KOKKOS
#define KRNG_FORCEINLINE inline __attribute__((always_inline))
#else
#include <Kokkos_Macros.hpp>
#define KRNG_FORCEINLINE KOKKOS_FORCEINLINE_FUNCTION
#endif

// For loops with a constant count over arrays that must stay in registers.
#if defined(__CUDA_ARCH__) || (defined(__clang__) && !defined(__NVCC__))
#define KRNG_UNROLL _Pragma("unroll")
#elif defined(__NVCC__)
#define KRNG_UNROLL
#else
#define KRNG_UNROLL _Pragma("GCC unroll 16")
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define KRNG_DO_NOT_UNROLL _Pragma("unroll 1")
#else
#define KRNG_DO_NOT_UNROLL
#endif

// Put before a function template that may be given a host-only type, such as std::mt19937.
#ifdef __NVCC__
#define KRNG_MAY_CALL_HOST_CODE _Pragma("nv_exec_check_disable")
#else
#define KRNG_MAY_CALL_HOST_CODE
#endif

#endif

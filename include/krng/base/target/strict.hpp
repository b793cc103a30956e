// The target krng::strict puts this file before every source file. It refuses the flags under which
// plain arithmetic could still differ between backends.
#ifndef KRNG_BASE_TARGET_STRICT_HPP
#define KRNG_BASE_TARGET_STRICT_HPP

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0)
#error \
    "krng::strict: fast-math flags let the compiler reorder and approximate arithmetic; remove -ffast-math, -Ofast and their parts, or link krng::krng and compute in krng::Exact"
#endif

#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "krng::strict: x87 arithmetic does not round after each operation; use -mfpmath=sse"
#endif

#if defined(KRNG_STRICT_LACKS_FLAGS) || (defined(__NVCC__) && !defined(KRNG_STRICT_NVCC))
#error \
    "krng::strict: it does not know this compiler's flags; link krng::krng and compute in krng::Exact"
#endif

// Clang takes the root of a float from CUDA's library, which then approximates it. This
// definition takes that one's place, since Clang links only the functions that are still undefined.
#if defined(__clang__) && defined(__CUDA__) && defined(__CUDA_ARCH__)
extern "C" inline __device__ float __nv_sqrtf(float x) { return __nvvm_sqrt_rn_f(x); }
#endif

#endif

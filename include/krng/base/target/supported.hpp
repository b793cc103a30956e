// Refuses the compilers, backends and systems on which krng cannot keep its bits.
// cmake/supported.cmake does so earlier, and checks versions too.
#ifndef KRNG_BASE_TARGET_SUPPORTED_HPP
#define KRNG_BASE_TARGET_SUPPORTED_HPP

#include <cfloat>
#include <cstdint>

#if defined(_WIN32)
#error "krng needs a POSIX system, so on Windows build it inside WSL"
#elif !defined(__GNUC__) || defined(__NVCOMPILER) || defined(__INTEL_COMPILER)
#error "krng keeps its arithmetic exact only with GCC or a compiler that is based on Clang"
#elif defined(KOKKOS_ENABLE_OPENACC) || defined(KOKKOS_ENABLE_OPENMPTARGET) || \
    defined(KOKKOS_ENABLE_NEXTSILICON)
#error "krng keeps its arithmetic exact on a device only with Kokkos' CUDA, HIP or SYCL backend"
#elif UINTPTR_MAX != UINT64_MAX
#error "krng needs a 64-bit processor"
// Some versions of Clang report -1 under -ffast-math on any target.
#elif FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || (FLT_EVAL_METHOD < 0 && !defined(__clang__))
#error "krng needs float and double rounded after each operation; x87 does not (use -mfpmath=sse)"
#endif

#endif

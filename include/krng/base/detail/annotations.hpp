// Function annotations for the headers that are compiled both in Kokkos code and in the host SIMD
// kernels.
#ifndef KRNG_BASE_DETAIL_ANNOTATIONS_HPP
#define KRNG_BASE_DETAIL_ANNOTATIONS_HPP

// The SIMD kernels define KRNG_WITHOUT_KOKKOS. They are built by the plain host compiler, and the
// headers of a GPU build of Kokkos refuse that compiler.
//
// KRNG_FORCEINLINE always inlines. Otherwise a kernel could leave an AVX copy of a shared function,
// and the linker could pick that copy for a processor without AVX.
//
// KRNG_INLINE_IN_ONE_LANE is for long functions that are templates on their lanes. It inlines them
// in Kokkos code, but lets the SIMD kernels of an instruction set share one copy.
#ifdef KRNG_WITHOUT_KOKKOS
#define KRNG_FORCEINLINE inline __attribute__((always_inline))
#define KRNG_INLINE_IN_ONE_LANE __attribute__((noinline))
#else
#include <Kokkos_Macros.hpp>
#define KRNG_FORCEINLINE KOKKOS_FORCEINLINE_FUNCTION
#define KRNG_INLINE_IN_ONE_LANE KOKKOS_FORCEINLINE_FUNCTION
#endif

#endif

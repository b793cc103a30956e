// The function annotations of the headers that the host SIMD kernels share with Kokkos code.
#ifndef KRNG_BASE_DETAIL_ANNOTATIONS_HPP
#define KRNG_BASE_DETAIL_ANNOTATIONS_HPP

// The SIMD kernels are built by the plain host compiler, which a GPU build of Kokkos refuses.
// Inlining is forced so that they leave no AVX copy of a shared function for the linker to pick.
// The second macro is for long templates on lanes, of which the kernels can share one copy.
#ifdef KRNG_WITHOUT_KOKKOS
#define KRNG_FORCEINLINE inline __attribute__((always_inline))
#define KRNG_INLINE_IN_ONE_LANE __attribute__((noinline))
#else
#include <Kokkos_Macros.hpp>
#define KRNG_FORCEINLINE KOKKOS_FORCEINLINE_FUNCTION
#define KRNG_INLINE_IN_ONE_LANE KOKKOS_FORCEINLINE_FUNCTION
#endif

#endif

// The function annotation of the headers that the host SIMD kernels share with Kokkos code.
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

#endif

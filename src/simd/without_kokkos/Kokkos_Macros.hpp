// The SIMD kernels are built from the distributions' own headers by the plain host compiler, which
// a GPU build of Kokkos refuses. This folder stands in for the little of Kokkos that those use.
#ifndef KRNG_SRC_SIMD_WITHOUT_KOKKOS_KOKKOS_MACROS_HPP
#define KRNG_SRC_SIMD_WITHOUT_KOKKOS_KOKKOS_MACROS_HPP

#define KOKKOS_FUNCTION
#define KOKKOS_DEDUCTION_GUIDE
#define KOKKOS_INLINE_FUNCTION inline
#define KOKKOS_FORCEINLINE_FUNCTION inline __attribute__((always_inline))

#define KRNG_WITHOUT_PARENTHESES(...) __VA_ARGS__
#define KOKKOS_IF_ON_HOST(code) {KRNG_WITHOUT_PARENTHESES code}
#define KOKKOS_IF_ON_DEVICE(code) \
  {                               \
  }

#endif

// The plain host compiler builds the SIMD kernels from the distributions' own headers. The headers
// of a GPU build of Kokkos refuse that compiler, so this folder stands in for the small part of
// Kokkos that the distributions use.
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

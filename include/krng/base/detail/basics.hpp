// The little of Kokkos that the core is written in: its function annotations, and its Array.
//
// The core's own sources and the Python module define KRNG_WITHOUT_KOKKOS, and get plain ones. That
// lets them build where there is no Kokkos, and with the host compiler, which the headers of a GPU
// build of Kokkos refuse.
//
// KRNG_FORCEINLINE always inlines. Otherwise a SIMD kernel could leave an AVX copy of a shared
// function, and the linker could pick that copy for a processor without AVX.
//
// KRNG_INLINE_IN_ONE_LANE is for long functions that are templates on their lanes. It inlines them
// in Kokkos code, but lets the SIMD kernels of an instruction set share one copy.
#ifndef KRNG_BASE_DETAIL_BASICS_HPP
#define KRNG_BASE_DETAIL_BASICS_HPP

#define KRNG_FORCEINLINE KOKKOS_FORCEINLINE_FUNCTION

#ifndef KRNG_WITHOUT_KOKKOS
#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>

#define KRNG_INLINE_IN_ONE_LANE KOKKOS_FORCEINLINE_FUNCTION
#else
#include <cstddef>

#define KRNG_INLINE_IN_ONE_LANE __attribute__((noinline))
#define KRNG_WITHOUT_PARENTHESES(...) __VA_ARGS__

#define KOKKOS_FUNCTION
#define KOKKOS_DEDUCTION_GUIDE
#define KOKKOS_INLINE_FUNCTION inline
#define KOKKOS_FORCEINLINE_FUNCTION inline __attribute__((always_inline))
#define KOKKOS_IF_ON_HOST(code) {KRNG_WITHOUT_PARENTHESES code}
#define KOKKOS_IF_ON_DEVICE(code) {KRNG_WITHOUT_PARENTHESES()}

// Inside krng, Kokkos::Array then names this class, which has the layout of the real one.
namespace krng::Kokkos {  // NOLINT(readability-identifier-naming)

template <class T, std::size_t N>
struct Array {
  using value_type = T;

  [[gnu::always_inline]] T& operator[](std::size_t i) { return elements[i]; }
  [[gnu::always_inline]] const T& operator[](std::size_t i) const { return elements[i]; }
  [[gnu::always_inline]] T* data() { return elements; }
  [[nodiscard, gnu::always_inline]] const T* data() const { return elements; }
  [[gnu::always_inline]] static constexpr std::size_t size() { return N; }

  T elements[N];
};

}  // namespace krng::Kokkos
#endif

// This comes last, since it reads Kokkos' macros.
#include <krng/base/target/supported.hpp>

#endif

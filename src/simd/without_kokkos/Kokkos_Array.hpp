// A stand-in with the layout of Kokkos::Array; see Kokkos_Macros.hpp here.
#ifndef KRNG_SRC_SIMD_WITHOUT_KOKKOS_KOKKOS_ARRAY_HPP
#define KRNG_SRC_SIMD_WITHOUT_KOKKOS_KOKKOS_ARRAY_HPP

#include <cstddef>

namespace Kokkos {  // NOLINT(readability-identifier-naming)
inline namespace krng_stand_in {

template <class T, std::size_t N>
struct Array {
  [[gnu::always_inline]] T& operator[](std::size_t i) { return elements[i]; }
  [[gnu::always_inline]] const T& operator[](std::size_t i) const { return elements[i]; }
  [[gnu::always_inline]] T* data() { return elements; }
  [[nodiscard, gnu::always_inline]] const T* data() const { return elements; }
  [[gnu::always_inline]] static constexpr std::size_t size() { return N; }

  T elements[N];
};

}  // namespace krng_stand_in
}  // namespace Kokkos

#endif

// An array of any rank and strides as a list of rows. It needs no Kokkos runtime.
#ifndef KRNG_ALGORITHMS_DETAIL_STRIDED_ROWS_HPP
#define KRNG_ALGORITHMS_DETAIL_STRIDED_ROWS_HPP

#include <cstddef>
#include <cstdint>
#include <krng/base/detail/basics.hpp>

namespace krng::detail {

template <class T, std::size_t Rank>
struct Rows {
  T* data;
  Kokkos::Array<std::int64_t, Rank> extents;
  Kokkos::Array<std::int64_t, Rank> strides;

  [[nodiscard]] KOKKOS_FUNCTION std::int64_t count() const { return extents[0]; }

  /// The number of elements in a row.
  [[nodiscard]] KOKKOS_FUNCTION std::int64_t width() const {
    std::int64_t product = 1;
    for (std::size_t d = 1; d < Rank; ++d) product *= extents[d];
    return product;
  }

  /// `column` is the row-major index within the row.
  KOKKOS_FUNCTION T& operator()(std::int64_t row, std::int64_t column) const {
    std::int64_t offset = row * strides[0];
    if constexpr (Rank > 1) {
      for (std::size_t d = Rank - 1; d > 1; --d) {
        offset += column % extents[d] * strides[d];
        column /= extents[d];
      }
      offset += column * strides[1];
    }
    return data[offset];
  }

  /// Rows of the same shape at another address, stored in row-major order without gaps.
  [[nodiscard]] Rows packed_at(T* address) const {
    Rows packed{address, extents, {}};
    std::int64_t stride = 1;
    for (std::size_t d = Rank; d-- > 0; stride *= extents[d]) packed.strides[d] = stride;
    return packed;
  }
};

template <class T>
Rows<T, 1> rows_at(T* array, std::int64_t count) {
  return {array, {count}, {1}};
}

}  // namespace krng::detail

#endif

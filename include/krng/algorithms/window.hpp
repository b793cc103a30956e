#ifndef KRNG_ALGORITHMS_WINDOW_HPP
#define KRNG_ALGORITHMS_WINDOW_HPP

#include <Kokkos_Array.hpp>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace krng {

/// One integer a dimension, from a braced list or an array of any integer type.
template <std::size_t Rank>
struct Coordinates : Kokkos::Array<std::int64_t, Rank> {
  // NOLINTBEGIN(google-explicit-constructor)
  Coordinates() : Kokkos::Array<std::int64_t, Rank>{} {}

  template <class... Ints,
            std::enable_if_t<sizeof...(Ints) == Rank && (std::is_integral_v<Ints> && ...), int> = 0>
  Coordinates(Ints... values)
      : Kokkos::Array<std::int64_t, Rank>{static_cast<std::int64_t>(values)...} {}

  template <class Int>
  Coordinates(const Kokkos::Array<Int, Rank>& values) : Coordinates() {
    for (std::size_t d = 0; d < Rank; ++d) (*this)[d] = static_cast<std::int64_t>(values[d]);
  }

  template <class Int>
  Coordinates(const std::array<Int, Rank>& values) : Coordinates() {
    for (std::size_t d = 0; d < Rank; ++d) (*this)[d] = static_cast<std::int64_t>(values[d]);
  }
  // NOLINTEND(google-explicit-constructor)
};

/// The place of a View inside a larger array, which need not exist anywhere.
template <std::size_t Rank>
struct Window {
  Coordinates<Rank> origin;
  Coordinates<Rank> global_extents;
};

}  // namespace krng

#endif

/// @file
/// `Window` lets `fill` write one part of a larger array, such as one rank's part of a field.
#ifndef KRNG_ALGORITHMS_WINDOW_HPP
#define KRNG_ALGORITHMS_WINDOW_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <type_traits>

namespace krng {

/// One integer for each dimension of a Window. It converts from a braced list or an array of any
/// integer type, so you seldom need to name it.
template <std::size_t Rank>
struct Coordinates : Kokkos::Array<std::int64_t, Rank> {
  // NOLINTBEGIN(google-explicit-constructor)
  /// Sets every coordinate to 0.
  Coordinates() : Kokkos::Array<std::int64_t, Rank>{} {}

  /// Takes one integer for each dimension.
  template <class... Ints,
            std::enable_if_t<sizeof...(Ints) == Rank && (std::is_integral_v<Ints> && ...), int> = 0>
  Coordinates(Ints... values)
      : Kokkos::Array<std::int64_t, Rank>{static_cast<std::int64_t>(values)...} {}

  /// Copies a `Kokkos::Array` of integers.
  template <class Int>
  Coordinates(const Kokkos::Array<Int, Rank>& values) : Coordinates() {
    for (std::size_t d = 0; d < Rank; ++d) (*this)[d] = detail::CoordinateParameter(values[d]);
  }

  /// Copies a `std::array` of integers.
  template <class Int>
  Coordinates(const std::array<Int, Rank>& values) : Coordinates() {
    for (std::size_t d = 0; d < Rank; ++d) (*this)[d] = detail::CoordinateParameter(values[d]);
  }
  // NOLINTEND(google-explicit-constructor)
};

/// The place of a View inside a larger array, which need not exist in memory anywhere.
///
/// Given a window, `fill` writes the values that one fill of the whole array would put at that
/// place. So the array's values do not depend on how it is divided among ranks or tiles.
///
/// @requires `Rank` is the View's rank. The fill of each part gets the same Streams and the same
/// global extents.
/// @cost The time of the fill depends on the View's size, and not on the size of the whole array.
/// @fails `fill` throws `std::invalid_argument` if the View would stick out of the array, if the
/// global extents multiply to 2^64 or more, or if a DynRankView has another rank.
///
/// ```cpp
/// const krng::Streams streams = krng::Source(42).next();
/// const Kokkos::View<double*> whole("whole", 100);
/// const Kokkos::View<double*> part("part", 40);
/// krng::fill(whole, streams, krng::Normal<double>{});
/// krng::fill(part, streams, krng::Normal<double>{}, krng::Window<1>{{60}, {100}});
/// assert(krng::compare(part, Kokkos::subview(whole, Kokkos::make_pair(60, 100))).equal());
/// ```
template <std::size_t Rank>
struct Window {
  /// The indices that the View's first element has in the whole array.
  Coordinates<Rank> origin;
  /// The extents of the whole array.
  Coordinates<Rank> global_extents;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

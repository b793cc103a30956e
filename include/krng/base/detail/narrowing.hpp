// Whether a number survives its conversion to another type.
#ifndef KRNG_BASE_DETAIL_NARROWING_HPP
#define KRNG_BASE_DETAIL_NARROWING_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/bits.hpp>
#include <limits>
#include <type_traits>
#include <utility>

namespace krng::detail {

/// The built-in number type that `Given` converts to, as an enumeration or a std::atomic does, or
/// `Otherwise` if there is none.
template <class Given, class Otherwise, class = void>
struct NumberIn {
  using type = Otherwise;
};
template <class Given, class Otherwise>
struct NumberIn<Given, Otherwise,
                std::enable_if_t<std::is_arithmetic_v<decltype(+std::declval<Given>())>>> {
  using type = decltype(+std::declval<Given>());
};

/// Enables an overload for the classes, or for the other types, that convert to Int.
template <class Int, class Given, bool is_class>
using IfConvertsTo = std::enable_if_t<
    std::is_convertible_v<Given, Int> && std::is_class_v<std::decay_t<Given>> == is_class, int>;

/// The integers that a type holds without a gap.
struct WholeRange {
  std::int64_t lowest;
  std::uint64_t highest;

  template <class Int>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION constexpr bool contains(Int x) const {
    if constexpr (std::is_signed_v<Int>) {
      if (x < 0) return x >= lowest;
    }
    return static_cast<std::uint64_t>(x) <= highest;
  }
};

/// The WholeRange of a type with this many binary digits. It is cut off at the limits of 64-bit
/// integers.
template <int digits, bool is_signed, bool is_real>
KOKKOS_FORCEINLINE_FUNCTION constexpr WholeRange whole_range() {
  constexpr std::uint64_t ones = UINT64_MAX >> (digits < 64 ? 64 - digits : 0);
  constexpr std::int64_t lowest = digits < 63 ? -static_cast<std::int64_t>(ones) - 1 : INT64_MIN;
  return {is_signed ? lowest : 0, is_real && digits < 64 ? ones + 1 : ones};
}

template <class Int>
KOKKOS_FORCEINLINE_FUNCTION constexpr WholeRange range_of_integer() {
  return whole_range<std::numeric_limits<Int>::digits, std::is_signed_v<Int>, false>();
}

/// Whether an integer or a real is one of Int's values.
template <class Int, class Number>
KOKKOS_FORCEINLINE_FUNCTION bool is_value_of(Number x) {
  constexpr WholeRange range = range_of_integer<Int>();
  if constexpr (std::is_floating_point_v<Number>) {
    // Both limits are powers of two, so that they are exact.
    constexpr std::uint64_t half_of_end = range.highest / 2 + 1;
    return is_finite(static_cast<double>(x)) && x >= static_cast<Number>(range.lowest) &&
           x < 2 * static_cast<Number>(half_of_end) &&
           static_cast<Number>(static_cast<Int>(x)) == x;
  } else if constexpr (sizeof(Number) > sizeof(std::uint64_t)) {
    return static_cast<Number>(static_cast<Int>(x)) == x && (x > 0) == (static_cast<Int>(x) > 0);
  } else {
    return range.contains(x);
  }
}

}  // namespace krng::detail

#endif

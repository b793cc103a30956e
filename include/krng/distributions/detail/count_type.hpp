// What the distributions of counts need to know of their integer type.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_COUNT_TYPE_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_COUNT_TYPE_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/bits.hpp>
#include <type_traits>

namespace krng::detail {

template <class Int>
inline constexpr bool is_count_type =
    std::is_integral_v<Int> && sizeof(Int) >= 2 && sizeof(Int) <= 8;

/// The largest Int, but no more than an int64_t holds.
template <class Int>
inline constexpr std::int64_t largest_count = sizeof(Int) >= 8
                                                  ? INT64_MAX
                                                  : INT64_MAX >> (63 - 8 * sizeof(Int) +
                                                                  std::is_signed_v<Int>);

/// The limit on a mean or a number of trials. It is far enough below 2^53 that every count that can
/// be drawn is exact as a double.
inline constexpr double largest_mean_of_any_type = 9e15;

/// The largest Poisson mean that leaves 12 standard deviations of room in an Int.
template <class Int>
inline constexpr double largest_mean =
    sizeof(Int) == 2   ? (std::is_signed_v<Int> ? 30000 : 62000)
    : sizeof(Int) == 4 ? (std::is_signed_v<Int> ? 2.146e9 : 4.294e9)
                       : largest_mean_of_any_type;

/// The whole part of a real from 0 to 2^63, as a word.
template <class X>
KOKKOS_FORCEINLINE_FUNCTION typename X::Bits count_word(X count) {
  return X::lanes_type::to_signed(count.value());
}

/// Whether x is from 0 to a positive bound. NaN is not, and -0 counts as zero.
KOKKOS_FORCEINLINE_FUNCTION bool is_from_zero_to(double x, double bound) {
  const std::uint64_t bits = untrusted_bits(x);
  return bits <= bit_cast<std::uint64_t>(bound) || bits == Ieee<double>::sign_mask;
}

/// Whether n is from 0 to 9e15.
template <class Int>
KOKKOS_FORCEINLINE_FUNCTION bool is_number_of_trials(Int n) {
  return static_cast<std::uint64_t>(n) <= static_cast<std::uint64_t>(largest_mean_of_any_type);
}

}  // namespace krng::detail

#endif

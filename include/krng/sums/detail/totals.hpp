// The code that ReproducibleSum and Tally share. Both keep a total as a long integer, because
// integers give the same sum in any order, and round it once when it is read.
#ifndef KRNG_SUMS_DETAIL_TOTALS_HPP
#define KRNG_SUMS_DETAIL_TOTALS_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

/// Says which all_reduce a total has been through, or is 0 if none. Two ranks with one mark hold
/// the same earlier total, which another all_reduce over them would count twice.
using ReductionMark = std::uint32_t;
inline constexpr int reduction_mark_bits = 20;

/// Records which infinities were added to a total: bit 0 for +inf, bit 1 for -inf, both for a NaN.
using Infinities = std::uint32_t;

template <class T>
KOKKOS_FORCEINLINE_FUNCTION Infinities infinities_of(T not_finite) {
  if (is_nan(not_finite)) return 3;
  return has_sign_bit(not_finite) ? 2 : 1;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T total_of(Infinities infinities) {
  if (infinities == 3) return not_a_number<T>();
  return times_sign_of<T>(infinities == 1 ? 1 : -1, infinite<T>());
}

/// Returns word / 2^shift, with the lowest bit set if any bit was shifted out (a sticky bit). If
/// two or more bits are rounded off later, the result is that of rounding the exact quotient.
KOKKOS_FORCEINLINE_FUNCTION std::uint64_t shift_and_stick(std::uint64_t word, int shift) {
  return word >> shift | (word << (64 - shift) != 0 ? 1 : 0);
}

/// The T nearest to the sum of word(k) 2^(origin + width k), for k below `count`. The words have
/// signs and may have more than `width` bits. The sum must be a multiple of T's smallest value.
template <class T, int width, class Word>
KOKKOS_FORCEINLINE_FUNCTION T nearest_to_digits(int count, int origin, const Word& word) {
  constexpr std::int64_t mask = (std::int64_t{1} << width) - 1;
  std::int64_t carry = 0;
  for (int k = 0; k < count; ++k)
    carry = (word(k) >> width) + (((word(k) & mask) + carry) >> width);
  const std::int64_t sign = carry < 0 ? -1 : 1;

  // Finds the magnitude's highest digit that is not zero, and keeps the digits below it as a
  // fraction of that digit's unit.
  std::uint64_t top = 0;
  std::uint64_t below_top = 0;
  std::uint64_t fraction = 0;
  int exponent = 0;
  carry = 0;
  for (int k = 0; k <= count; ++k) {
    const std::int64_t next = k < count ? word(k) : 0;
    const std::int64_t sum = sign * (next & mask) + carry;
    const auto digit = static_cast<std::uint64_t>(sum & mask);
    carry = sign * (next >> width) + (sum >> width);
    if (digit != 0) {
      top = digit;
      below_top = fraction;
      exponent = origin + width * k;
    }
    fraction = digit << (64 - width) | shift_and_stick(fraction, width);
  }
  if (top == 0) return real_from_bits<T>(0);

  int length = 1;
  for (int step = 32; step > 0; step /= 2) length += top >> (length - 1) >> step != 0 ? step : 0;
  const std::uint64_t leading = top << (64 - length) | shift_and_stick(below_top, length);
  constexpr int kept = Ieee<T>::width - 1;
  const auto size =
      Real<T>::from_unsigned(static_cast<BitsOf<T>>(shift_and_stick(leading, 64 - kept)));
  return Scaled<T>{size * sign, exponent + length - kept}.rounded();
}

}  // namespace krng::detail

#endif

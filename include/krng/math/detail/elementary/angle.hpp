// Reduces an angle to a whole number of quarter turns and a rest of at most pi/4.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_ANGLE_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_ANGLE_HPP

#include <cstdint>
#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/tables.hpp>

namespace krng::detail::elementary {

template <class T>
struct Angle {
  TwoParts<T> rest;
  std::uint32_t quarters;  // only the last two bits matter
};

template <class T>
inline constexpr double least_huge_angle = Ieee<T>::is_float ? 0x1p10 : 0x1p20;

/// Reduces an angle with |x| below least_huge_angle, by Cody and Waite's method.
template <class T>
KRNG_FORCEINLINE Angle<T> reduce_angle(Real<T> x) {
  // The second part of pi/2 is short, so that its product with k is exact.
  constexpr T second = for_type<T>(-0x1.7778p-25, 0x1.1a626p-54);
  constexpr T third = for_type<T>(-0x1.2e7b96p-40, 0x1.98a2e03707345p-77);
  const NearestWhole<T> k(x, 0x1.45f306dc9c883p-1);
  const Real<T> first = fma(k.real, -half_pi<T>().high, x);  // exact
  const Real<T> high = fma(k.real, -second, first);
  return {{high, fma(k.real, -third, fma(k.real, -second, first - high))},
          static_cast<std::uint32_t>(k.integer)};
}

/// Reduces any finite angle from least_huge_angle up (M. Payne and R. Hanek, SIGNUM Newsletter
/// 18(1), 1983). It multiplies the significand by a window of 192 bits of 2/pi. The bits above that
/// window would only add whole turns, so they are skipped.
KRNG_FORCEINLINE Angle<double> reduce_huge_angle(double x) {
  using F = Ieee<double>;
  using X = Real<double>;
  const auto bits = bit_cast<std::uint64_t>(x);
  const std::uint64_t significand = (bits & F::fraction_mask) | (F::fraction_mask + 1);
  const auto start =
      static_cast<unsigned>(bits >> F::fraction_bits) - (F::bias + F::fraction_bits - 62);
  const auto window = [&](unsigned i) {
    const unsigned word = start / 64 + i;
    return two_over_pi_word(word) << start % 64 |
           two_over_pi_word(word + 1) >> 1 >> (63 - start % 64);
  };
  const std::uint64_t carried = Target::multiply_high(significand, window(2));
  const std::uint64_t low = significand * window(1) + carried;
  const std::uint64_t high = significand * window(0) +
                             Target::multiply_high(significand, window(1)) +
                             (low < carried ? 1 : 0);

  // The product's top two bits count the quarter turns. The 126 bits below them are a signed
  // fraction, which is converted in three exact pieces. That is enough bits, since no double is
  // closer than 2^-62 to a whole number of quarter turns.
  constexpr std::uint64_t piece = (std::uint64_t{1} << 42) - 1;
  const X first = X::from_signed(high << 2 & ~(piece >> 20)) * 0x1p-64;
  const X second = X::from_signed((high << 22 | low >> 42) & piece) * 0x1p-84;
  const X third = X::from_signed(low & piece) * 0x1p-126;
  const TwoParts<double> leading = ordered_sum(first, second);
  const TwoParts<double> fraction = ordered_sum(leading.high, leading.low + third);
  const TwoParts<double> quarter = half_pi<double>();
  const TwoParts<double> rest = full_product(fraction.high, quarter.high);
  return {{rest.high, fma(fraction.low, quarter.high, fma(fraction.high, quarter.low, rest.low))},
          static_cast<std::uint32_t>((high + (std::uint64_t{1} << 61)) >> 62)};
}

}  // namespace krng::detail::elementary

#endif

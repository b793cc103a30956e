// Rounds a float to a 16-bit format. A uniform value is rounded down, since rounding to nearest
// could turn a value below 1 into 1.
#ifndef KRNG_MATH_DETAIL_ROUND_TO_HALF_HPP
#define KRNG_MATH_DETAIL_ROUND_TO_HALF_HPP

#include <cstdint>
#include <krng/math/detail/real.hpp>

namespace krng::detail {

/// The largest value not above x among floats whose lowest `dropped` bits are zero.
template <int dropped>
KRNG_FORCEINLINE float round_down_bits(float x) {
  constexpr std::uint32_t mask = (1U << dropped) - 1;
  const auto bits = bit_cast<std::uint32_t>(x);
  return bit_cast<float>((bits >= Ieee<float>::sign_mask ? bits + mask : bits) & ~mask);
}

KRNG_FORCEINLINE float round_down_to_bfloat16(float x) { return round_down_bits<16>(x); }

/// For x within the range of IEEE binary16.
KRNG_FORCEINLINE float round_down_to_binary16(float x) {
  using X = Real<float>;
  if (abs(X(x)) >= 0x1p-14F) return round_down_bits<13>(x);
  // Binary16's subnormal numbers are the multiples of 2^-24. So are the floats around 0.75, so
  // adding 0.75 rounds x to one of them.
  const X nearest = (X(x) + 0.75F) - 0.75F;
  return (nearest > x ? nearest - 0x1p-24F : nearest).value();
}

/// Rounds to nearest, with ties to even.
template <bool is_bfloat>
KRNG_FORCEINLINE float round_to_half(float x) {
  using X = Real<float>;
  const std::uint32_t bits = X(x).bits();
  // Binary16's subnormals are the multiples of 2^-24, as are the floats from 0.5 to 1.
  if (!is_bfloat && abs(X(x)) < 0x1p-14F) return flip_sign((abs(X(x)) + 0.5F) - 0.5F, bits).value();
  constexpr int dropped = is_bfloat ? 16 : 13;
  const std::uint32_t below_half = (1U << (dropped - 1)) - 1;
  return X::from_bits((bits + below_half + (bits >> dropped & 1U)) >> dropped << dropped).value();
}

/// The 16 bits of a value that has been rounded already. One that is too large becomes infinite.
template <bool is_bfloat>
KRNG_FORCEINLINE std::uint16_t half_bits(float x) {
  using X = Real<float>;
  std::uint32_t bits = X(x).bits() >> 16;
  if constexpr (!is_bfloat) {
    const X size = min(abs(X(x)), 0x1p16F);
    const std::uint32_t normal = (size.bits() >> 13) - ((127 - 15) << 10);
    bits = (bits & 0x8000U) | (size < 0x1p-14F ? (size + 0.5F).bits() & 0x7FFU : normal);
  }
  return static_cast<std::uint16_t>(bits);
}

}  // namespace krng::detail

#endif

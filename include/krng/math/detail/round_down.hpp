// Rounds a float down to a 16-bit format. Rounding to nearest could turn a value below 1 into 1.
#ifndef KRNG_MATH_DETAIL_ROUND_DOWN_HPP
#define KRNG_MATH_DETAIL_ROUND_DOWN_HPP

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

}  // namespace krng::detail

#endif

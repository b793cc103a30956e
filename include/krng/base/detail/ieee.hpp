// The layout of float and double, and casts between them and their bits.
#ifndef KRNG_BASE_DETAIL_IEEE_HPP
#define KRNG_BASE_DETAIL_IEEE_HPP

#include <cfloat>
#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <type_traits>

namespace krng::detail {

template <class T>
inline constexpr bool is_real = std::is_same_v<T, float> || std::is_same_v<T, double>;

/// The IEEE 754 layout of float or double.
template <class T>
struct Ieee {
  static_assert(is_real<T>, "krng: the real type must be float or double");
  static constexpr bool is_float = std::is_same_v<T, float>;

  using Bits = std::conditional_t<is_float, std::uint32_t, std::uint64_t>;
  static constexpr int width = is_float ? 32 : 64;
  static constexpr int fraction_bits = is_float ? 23 : 52;
  static constexpr int bias = is_float ? 127 : 1023;

  static constexpr Bits sign_mask = Bits{1} << (width - 1);
  static constexpr Bits fraction_mask = (Bits{1} << fraction_bits) - 1;
  static constexpr Bits exponent_mask = ~sign_mask & ~fraction_mask;

  static constexpr T smallest_normal = T(is_float ? double{FLT_MIN} : DBL_MIN);
  static constexpr T largest = T(is_float ? double{FLT_MAX} : DBL_MAX);
  static constexpr T below_one = T(is_float ? 1 - 0x1p-24 : 1 - 0x1p-53);
};

template <class T>
using BitsOf = typename Ieee<T>::Bits;

template <class To, class From>
KRNG_FORCEINLINE To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  __builtin_memcpy(&to, &from, sizeof(To));  // HIP's own memcpy is a loop over bytes
  return to;
}

/// The bits of 2^n, for n in the normal range.
template <class T, int n>
inline constexpr BitsOf<T> power_of_two_bits =
    BitsOf<T>{n + Ieee<T>::bias} << Ieee<T>::fraction_bits;

template <class T, int n>
KRNG_FORCEINLINE T power_of_two() {
  return bit_cast<T>(BitsOf<T>{power_of_two_bits<T, n>});
}

/// The two halves of a product of words, which is twice as wide as they are.
template <class Word>
struct Product {
  Word high, low;
};

}  // namespace krng::detail

#endif

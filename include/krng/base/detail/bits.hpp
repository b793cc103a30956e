// Floating-point values as bits. Tests made here survive -ffast-math, where std::isnan is false.
#ifndef KRNG_BASE_DETAIL_BITS_HPP
#define KRNG_BASE_DETAIL_BITS_HPP

#include <cfloat>
#include <cstdint>
#include <cstring>
#include <krng/base/detail/annotations.hpp>
#include <type_traits>

// Some versions of Clang report -1 under -ffast-math on any target.
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || \
    (FLT_EVAL_METHOD < 0 && !defined(__clang__)) || (defined(__i386__) && !defined(__SSE2_MATH__))
#error "krng needs float and double rounded after each operation; x87 does not (use -mfpmath=sse)"
#endif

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
  memcpy(&to, &from, sizeof(To));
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

/// The same word. In HIP device code the compiler cannot see where it came from.
template <class Word>
KRNG_FORCEINLINE Word hide_on_hip(Word word) {
#ifdef __HIP_DEVICE_COMPILE__
  asm("" : "+v"(word));
#endif
  return word;
}

/// The bits of a value that may be infinite or NaN. Clang's -ffast-math recognises a class test
/// written on the bits and removes it, unless their origin is hidden.
template <class T>
KRNG_FORCEINLINE BitsOf<T> untrusted_bits(T x) {
  auto bits = bit_cast<BitsOf<T>>(x);
#if __FINITE_MATH_ONLY__ && !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
  asm("" : "+r"(bits));
#endif
  return hide_on_hip(bits);
}

template <class T>
KRNG_FORCEINLINE bool is_finite(T x) {
  return (untrusted_bits(x) & Ieee<T>::exponent_mask) != Ieee<T>::exponent_mask;
}

template <class T>
KRNG_FORCEINLINE bool is_nan(T x) {
  return (untrusted_bits(x) & ~Ieee<T>::sign_mask) > Ieee<T>::exponent_mask;
}

/// Finite and above zero.
template <class T>
KRNG_FORCEINLINE bool is_positive(T x) {
  return untrusted_bits(x) - 1 < Ieee<T>::exponent_mask - 1;
}

/// Finite and not below zero; -0 counts as zero.
template <class T>
KRNG_FORCEINLINE bool is_non_negative(T x) {
  const auto bits = untrusted_bits(x);
  return bits < Ieee<T>::exponent_mask || bits == Ieee<T>::sign_mask;
}

/// The next value below a finite x.
template <class T>
KRNG_FORCEINLINE T next_below(T x) {
  const auto bits = bit_cast<BitsOf<T>>(x);
  if (bits == 0) return bit_cast<T>(BitsOf<T>{Ieee<T>::sign_mask + 1});
  return bit_cast<T>(BitsOf<T>{bits >= Ieee<T>::sign_mask ? bits + 1 : bits - 1});
}

/// The high half of the full product.
KRNG_FORCEINLINE std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
#if defined(__CUDA_ARCH__)
  return __umul64hi(a, b);
#else
  __extension__ using Wide = unsigned __int128;
  return static_cast<std::uint64_t>((static_cast<Wide>(a) * b) >> 64);
#endif
}

KRNG_FORCEINLINE std::uint32_t multiply_high(std::uint32_t a, std::uint32_t b) {
#if defined(__CUDA_ARCH__)
  return __umulhi(a, b);  // from a 64-bit product, nvcc leaves an addition of zero
#else
  return static_cast<std::uint32_t>((std::uint64_t{a} * b) >> 32);
#endif
}

}  // namespace krng::detail

#endif

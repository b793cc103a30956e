// Classifies floating-point values by their bits. These tests still work under -ffast-math, where
// std::isnan always returns false.
#ifndef KRNG_BASE_DETAIL_BITS_HPP
#define KRNG_BASE_DETAIL_BITS_HPP

#include <krng/base/detail/ieee.hpp>
#include <krng/base/target/current.hpp>

namespace krng::detail {

/// Returns the bits of a value that may be infinite or NaN. Under -ffast-math, Clang recognises a
/// test for those even on the bits and removes it, so this hides where the bits came from.
template <class T>
KRNG_FORCEINLINE BitsOf<T> untrusted_bits(T x) {
  return Target::hide_word(bit_cast<BitsOf<T>>(x));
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

}  // namespace krng::detail

#endif

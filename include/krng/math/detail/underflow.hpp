// Results near the bottom of a type's range that do not depend on the flush-to-zero mode.
#ifndef KRNG_MATH_DETAIL_UNDERFLOW_HPP
#define KRNG_MATH_DETAIL_UNDERFLOW_HPP

#include <krng/math/detail/exact.hpp>
#include <krng/math/detail/exp.hpp>

namespace krng::detail {

/// +0 in place of a subnormal x. The smallest normal number goes too, since processors disagree on
/// whether to flush a result that was rounded up to it.
template <class T>
KRNG_FORCEINLINE Exact<T> flush(Exact<T> x) {
  const BitsOf<T> bits = x.bits();
  const bool tiny = (bits & ~Ieee<T>::sign_mask) <= Ieee<T>::fraction_mask + 1;
  return Exact<T>::from_bits(tiny ? 0 : bits);
}

/// scale exp(x), flushed. Where exp(x) alone could leave the range, it is applied in two halves.
template <class T>
KRNG_FORCEINLINE Exact<T> scaled_exp(Exact<T> scale, Exact<T> x) {
  if (abs(x) < 80) return flush(scale * exp(x));
  const Exact<T> half = exp(x * 0.5);
  return flush(scale * half * half);
}

/// Whether scaled_exp(scale, x) is finite, for x >= 0. It takes no exponential in common cases.
template <class T>
KRNG_FORCEINLINE bool scaled_exp_is_finite(Exact<T> scale, Exact<T> x) {
  return (scale < 0x1p32 && x < 64) || is_finite(scaled_exp(scale, x).value());
}

}  // namespace krng::detail

#endif

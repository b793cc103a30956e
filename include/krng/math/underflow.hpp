// Results near the bottom of a type's range that do not depend on the flush-to-zero mode.
#ifndef KRNG_MATH_UNDERFLOW_HPP
#define KRNG_MATH_UNDERFLOW_HPP

#include <krng/math/exact.hpp>
#include <krng/math/exp.hpp>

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

}  // namespace krng::detail

#endif

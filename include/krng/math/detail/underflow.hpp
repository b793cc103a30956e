// Flushes tiny results to zero explicitly, so that they are the same whether or not the processor
// is in flush-to-zero mode.
#ifndef KRNG_MATH_DETAIL_UNDERFLOW_HPP
#define KRNG_MATH_DETAIL_UNDERFLOW_HPP

#include <krng/math/detail/fast_exp.hpp>
#include <krng/math/detail/real.hpp>

namespace krng::detail {

/// Returns +0 if x is subnormal, and otherwise x. It flushes the smallest normal number too, since
/// processors disagree on whether to flush a result that was rounded up to that number.
template <class T, class Lanes>
KRNG_FORCEINLINE Real<T, Lanes> flush(Real<T, Lanes> x) {
  const auto bits = x.bits();
  const auto tiny = (bits & ~Ieee<T>::sign_mask) <= Ieee<T>::fraction_mask + 1;
  return Real<T, Lanes>::from_bits(Lanes::choose(tiny, Lanes::broadcast(BitsOf<T>{0}), bits));
}

/// Returns flush(scale * exp(x)). Where exp(x) alone could overflow or underflow, it multiplies by
/// exp(x / 2) twice.
template <class X>
KRNG_INLINE_IN_ONE_LANE X scaled_exp(X scale, X x) {
  const auto is_near = abs(x) < 80;
  if (X::lanes_type::all(is_near)) return flush(scale * exp_in_range(x));
  const X factor = fast_exp(choose(is_near, x, x * 0.5));
  const X product = scale * factor;
  return flush(choose(is_near, product, product * factor));
}

/// Whether nothing overflows in scaled_exp(scale, x), for x >= 0. That includes exp(x / 2), which a
/// subnormal scale would hide. It takes no exponential in common cases.
template <class T>
KRNG_FORCEINLINE bool scaled_exp_is_finite(Real<T> scale, Real<T> x) {
  if ((scale < 0x1p32 && x < 64) || scale == 0) return true;
  return x * 0.5 <= ExpConstants<T>::highest && is_finite(scaled_exp(scale, x).value());
}

}  // namespace krng::detail

#endif

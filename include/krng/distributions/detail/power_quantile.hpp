#ifndef KRNG_DISTRIBUTIONS_DETAIL_POWER_QUANTILE_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_POWER_QUANTILE_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/elementary/pow.hpp>

namespace krng::detail {

/// Returns scale x^(1 / degree), for a positive normal x. The rounding error of 1 / degree is
/// multiplied by log(x), which can be 700, so that quotient is held as the sum of two doubles.
template <class T>
KRNG_SAMPLER_FUNCTION T scaled_root(T scale, Real<double> x, double degree) {
  using X = Real<double>;
  const X bounded = flip_sign(min(max(abs(X(degree)), 0x1p-100), 0x1p100), X(degree).bits());
  const X inverse = 1 / bounded;
  elementary::TwoParts<double> logarithm = elementary::times_log<double>(inverse.value(), {x, 0});
  logarithm.low = fma(logarithm.high, fma(-inverse, bounded, 1), logarithm.low);
  // Beyond this, no scale brings the result back into range.
  if (abs(logarithm.high) > 1500) logarithm = {flip_sign(X(1500), logarithm.high.bits()), 0};
  return stretch_scaled<T>(elementary::exp_of_parts<double>(logarithm), scale, 0);
}

}  // namespace krng::detail

#endif

// How far the samplers' words reach, for the checks that no value can overflow.
#ifndef KRNG_MATH_DETAIL_REACH_HPP
#define KRNG_MATH_DETAIL_REACH_HPP

#include <krng/math/detail/exact.hpp>

namespace krng::detail {

/// A bound on minus the logarithm of a uniform, whose largest value is 33 log(2) or 65 log(2).
template <class T>
inline constexpr T exponential_reach = T(Ieee<T>::is_float ? 22.88 : 45.06);

/// A bound on the radius of a normal pair, which is the root of twice that.
template <class T>
inline constexpr T normal_reach = T(Ieee<T>::is_float ? 6.77 : 9.5);

/// Whether location + scale x is finite for every |x| up to `reach`.
template <class T>
KRNG_FORCEINLINE bool stays_finite(Exact<T> location, Exact<T> scale, Exact<T> reach) {
  return is_finite((scale * reach + abs(location)).value());
}

}  // namespace krng::detail

#endif

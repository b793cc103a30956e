// Bounds on the largest magnitude that a sampler can produce from any word, which the names here
// call its "reach". Constructors use them to check that no value can overflow.
#ifndef KRNG_MATH_DETAIL_REACH_HPP
#define KRNG_MATH_DETAIL_REACH_HPP

#include <krng/math/detail/real.hpp>

namespace krng::detail {

/// A bound on -log(u) for a uniform u. The largest value is 33 log(2) for float and 65 log(2) for
/// double.
template <class T>
inline constexpr T exponential_reach = T(Ieee<T>::is_float ? 22.88 : 45.06);

/// A bound on the radius of a pair of normal values, which is sqrt(-2 log(u)).
template <class T>
inline constexpr T normal_reach = T(Ieee<T>::is_float ? 6.77 : 9.5);

/// Whether location + scale x is finite for every |x| up to `reach`.
template <class T>
KRNG_FORCEINLINE bool stays_finite(Real<T> location, Real<T> scale, Real<T> reach) {
  return is_finite((scale * reach + abs(location)).value());
}

}  // namespace krng::detail

#endif

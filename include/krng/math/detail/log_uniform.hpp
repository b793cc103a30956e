#ifndef KRNG_MATH_DETAIL_LOG_UNIFORM_HPP
#define KRNG_MATH_DETAIL_LOG_UNIFORM_HPP

#include <krng/math/detail/exact.hpp>
#include <krng/math/detail/log1p.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng::detail {

/// Returns log(u) for the uniform u = (w + 1/2) / 2^width, which is minus an exponential value. It
/// uses every bit of the word where u is near 1, as well as where u is near 0. Some samplers need
/// that, because they magnify results near zero by a second logarithm or a division.
template <class T, class Lanes = OneLane>
KRNG_FORCEINLINE Exact<T, Lanes> log_uniform(typename Exact<T, Lanes>::Bits w) {
  const auto one_if_upper_half = (0 - (w >> (Ieee<T>::width - 1))) & power_of_two_bits<T, 0>;
  return log_of_sum(Exact<T, Lanes>::from_bits(one_if_upper_half), unit_two_tails<T, Lanes>(w));
}

}  // namespace krng::detail

#endif

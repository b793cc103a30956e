// The samplers' natural logarithm, which is within 2 ulp and gives the same bits everywhere. The
// one in krng::math is separate; see elementary/logarithms.hpp.
#ifndef KRNG_MATH_DETAIL_LOG_HPP
#define KRNG_MATH_DETAIL_LOG_HPP

#include <krng/math/detail/exact.hpp>
#include <krng/math/detail/series.hpp>

namespace krng::detail {

/// log(x) for a positive, finite x that is not subnormal. It writes x = 2^e (1 + f), with 1 + f
/// within a factor of about sqrt(2) of 1, and returns e log(2) + f + f^2 Q(f), where Q is
/// log_series. That needs no division, table or branch.
template <class T, class Lanes>
KRNG_FORCEINLINE Exact<T, Lanes> log(Exact<T, Lanes> x) {
  using X = Exact<T, Lanes>;
  using F = Ieee<T>;
  // The lowest 1 + f is 0x1.6ap-1, just below sqrt(1/2). Its low 32 bits as a double are zero, so
  // the subtraction below leaves that half of x alone.
  constexpr BitsOf<T> lowest =
      power_of_two_bits<T, -1> + (BitsOf<T>{0x6a} << (F::fraction_bits - 8));
  constexpr double log2_per_unit = 0x1.62e42fefa39efp-1 / static_cast<double>(F::fraction_mask + 1);

  const auto e = (x.bits() - lowest) & ~F::fraction_mask;  // in units of 2^-fraction_bits
  const X f = X::from_bits(x.bits() - e) - 1;
  return fma(X::from_signed(e), log2_per_unit, fma(f * f, log_series(f), f));
}

}  // namespace krng::detail

#endif

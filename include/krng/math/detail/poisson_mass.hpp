// Poisson probabilities whose relative error does not grow with the mean. The usual
// x log(mean) - mean - log(x!) has no correct digit left at a mean of 1e15. The form used here is
// from C. Loader, "Fast and accurate computation of binomial probabilities", 2000.
#ifndef KRNG_MATH_DETAIL_POISSON_MASS_HPP
#define KRNG_MATH_DETAIL_POISSON_MASS_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/math/detail/fast_exp.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/real.hpp>
#include <krng/math/detail/series.hpp>

namespace krng::detail {

inline constexpr double circle_in_radians = 0x1.921fb54442d18p+2;

/// x log(x / mean) - d, for a whole number x >= 0 and d = x - mean.
///
/// With t = d / mean and log(1 + t) = t + t^2 Q(t), it is d t (1 + (1 + t) Q(t)), in which nothing
/// cancels.
template <class X>
KRNG_INLINE_IN_ONE_LANE X deviance(X x, X d, X inverse_mean) {
  using Lanes = typename X::lanes_type;
  const X t = d * inverse_mean;
  const auto is_near = t > -0.29 && t < 0.41;
  const X near = Lanes::any(is_near) ? (d * t) * fma(1 + t, log_series(t), 1) : t;
  if (Lanes::all(is_near)) return near;
  return choose(is_near, near, fma(x, fast_log(max(x, 0.5) * inverse_mean), -d));
}

/// log(x!) - log(sqrt(2 pi x) (x / e)^x) for x >= 20, where Stirling's series is within 1e-17
/// after five terms.
KRNG_FORCEINLINE Real<double> stirling_error(Real<double> x) {
  const Real<double> r = 1 / x;
  return r * polynomial(r * r, 1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188);
}

/// exp(-mean) mean^x / x!, for a mean from 1 to 2^53. The caller passes d = x - mean, because for a
/// large mean it knows d more precisely than a subtraction here could give it.
KRNG_SAMPLER_FUNCTION inline Real<double> poisson_mass(Real<double> x, Real<double> d,
                                                       Real<double> mean) {
  using X = Real<double>;
  if (x >= 20) {
    return fast_exp(-(deviance(x, d, 1 / mean) + stirling_error(x))) / sqrt(x * circle_in_radians);
  }
  X power = fast_exp(-mean);
  X factorial = 1;
  for (X k = 1; k <= x; k += 1) {
    power *= mean;
    factorial *= k;
  }
  return power / factorial;
}

}  // namespace krng::detail

#endif

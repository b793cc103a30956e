#ifndef KRNG_DISTRIBUTIONS_DETAIL_NORMAL_QUANTILE_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_NORMAL_QUANTILE_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/elementary/quantile_series.hpp>

namespace krng::detail {

/// The standard normal's quantile, for 0 < p < 1. One polynomial in w = -log(4 p (1 - p)) serves
/// all but 0.6% of the unit interval, so a GPU's threads seldom take different branches. The idea
/// is from M. Giles, "Approximating the erfinv function", GPU Computing Gems Jade Edition, 2011.
KOKKOS_FORCEINLINE_FUNCTION Real<double> normal_quantile(Probability p) {
  using X = Real<double>;
  const X four_p = p.value() * 4;
  const X w = -close_log(fma(-four_p, p.value(), four_p));
  if (w < 4.5) return (p.value() - 0.5) * elementary::central_deviate(w - 2);
  const X v = -close_log(p.tail());
  const X root = sqrt_in_range(v + v);
  return p.outwards(fma(root, elementary::outer_deviate(close_log(v) - 4), root));
}

}  // namespace krng::detail

#endif

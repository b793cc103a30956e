// Poisson and binomial values of a small mean, by inversion of one 64-bit word.
//
// The caller gives P(0), which must be above 2^-100, and a Law whose growth(k) is (k + 1) P(k + 1)
// / P(k).
#ifndef KRNG_DISTRIBUTIONS_DETAIL_COUNT_INVERSION_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_COUNT_INVERSION_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng::detail {

/// Inversion is used for means below this. At about this mean, rejection becomes cheaper.
inline constexpr double inversion_limit = 32;

/// Finds the smallest k with P(value > k) < u, for a tiny u; `mass` is P(0). The tail is summed
/// from its far end, so that it keeps its relative precision.
template <class Law>
KRNG_SAMPLER_FUNCTION Real<double> search_downwards(const Law& law, Real<double> mass,
                                                    Real<double> u) {
  using X = Real<double>;
  X k = 0;
  for (X next = mass * law.growth(k); next > 0x1p-100; next = mass * law.growth(k) / (k + 1)) {
    mass = next;
    k += 1;
  }
  for (X tail = mass; tail < u && k > 0; tail += mass) {
    mass = mass * k / law.growth(k - 1);
    k -= 1;
  }
  return k;
}

/// Finds the smallest k with P(value > k) < u, by counting up from 0; `mass` is P(0).
///
/// `excess` is P(value <= k) - (1 - u). Both it and `mass` are kept multiplied by k!, which saves a
/// division at each step. Their rounding errors are far below u, so the search ends within the
/// support. A positive excess stays positive, so a lane that has found its value keeps it while the
/// other lanes go on.
template <class Law, class P, class X, class Engine>
KOKKOS_FORCEINLINE_FUNCTION X search_upwards(const Law& law, P mass, X u_minus_one,
                                             Engine& engine) {
  Real<double> k = 0;
  X value = k;
  for (X excess = u_minus_one + mass; any_left(engine, excess <= 0);) {
    mass *= law.growth(k);
    k += 1;
    value = choose(excess <= 0, k, value);
    excess = fma(excess, k, mass);
  }
  return value;
}

/// Draws a count by inverting u = (word + 1/2) / 2^64, with every bit of the word used in both
/// tails. A u below 2^-16 is searched for from the far end.
template <class Law, class P, class Engine>
KOKKOS_FORCEINLINE_FUNCTION RealIn<double, Engine> invert_count(const Law& law, P mass_of_zero,
                                                                Engine& engine) {
  using X = RealIn<double, Engine>;
  const auto word = next_word<std::uint64_t>(engine);
  const X t = unit_two_tails<double, LanesOf<Engine>>(word);
  const auto is_far = word >> 48 == 0;
  if constexpr (is_wide<Engine>) {
    set_aside(engine, is_far);
  } else if (is_far) {
    return search_downwards(law, mass_of_zero, t);
  }
  return search_upwards(law, mass_of_zero, t - X::from_signed(~word >> 63), engine);
}

}  // namespace krng::detail

#endif

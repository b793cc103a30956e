// The distributions' quantile functions as one kernel, and the arguments whose results are frozen.
// This file needs no Kokkos runtime.
#ifndef KRNG_TOOLS_CATALOG_QUANTILES_HPP
#define KRNG_TOOLS_CATALOG_QUANTILES_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/distributions/detail/list.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <string>
#include <vector>

namespace krng::catalog {

// clang-format off
#define KRNG_FOR_EACH_LAW(visit)                                                            \
  visit(uniform) visit(normal) visit(log_normal) visit(truncated_normal) visit(exponential) \
  visit(cauchy) visit(laplace) visit(logistic) visit(gumbel) visit(weibull) visit(pareto)   \
  visit(rayleigh) visit(power_law) visit(henyey_greenstein) visit(triangular)               \
  visit(bernoulli) visit(geometric) visit(uniform_int)
// clang-format on

#define KRNG_ENUMERATOR(name) name,
enum class Law : std::uint8_t { KRNG_FOR_EACH_LAW(KRNG_ENUMERATOR) };
#undef KRNG_ENUMERATOR

/// Calls visit(name, law) for each distribution that has a quantile function.
template <class Visitor>
void for_each_law(const Visitor& visit) {
#define KRNG_VISIT(name) visit(std::string(#name), Law::name);
  KRNG_FOR_EACH_LAW(KRNG_VISIT)
#undef KRNG_VISIT
}

/// Each law takes the parameters that it needs. The bounds are for the truncated normal.
template <class T>
struct QuantileCase {
  T p;
  T location;
  T scale;
  T shape;
  T lo;
  T hi;
};

/// A kernel that writes the bits of each case's quantile.
template <class T>
struct Quantiles {
  Law law;
  const QuantileCase<T>* cases;
  std::uint64_t* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    const auto [p, location, scale, shape, lo, hi] = cases[i];
    const auto keep = [&](T x) { out[i] = detail::untrusted_bits(x); };
    const auto chance = (detail::Real<double>(shape) * 0.25).value();
    const auto end = (detail::Real<T>(location) + scale).value();
    const T mode = fma(detail::Real<T>(chance), scale, location).value();
    switch (law) {
      case Law::uniform: return keep(Uniform<T>(location, end).quantile(p));
      case Law::normal: return keep(Normal<T>(location, scale).quantile(p));
      case Law::log_normal: return keep(LogNormal<T>(location, scale).quantile(p));
      case Law::truncated_normal:
        return keep(TruncatedNormal<T>(location, scale, lo, hi).quantile(p));
      case Law::exponential: return keep(Exponential<T>(scale).quantile(p));
      case Law::cauchy: return keep(Cauchy<T>(location, scale).quantile(p));
      case Law::laplace: return keep(Laplace<T>(location, scale).quantile(p));
      case Law::logistic: return keep(Logistic<T>(location, scale).quantile(p));
      case Law::gumbel: return keep(Gumbel<T>(location, scale).quantile(p));
      case Law::weibull: return keep(Weibull<T>(shape, scale).quantile(p));
      case Law::pareto: return keep(Pareto<T>(shape, scale).quantile(p));
      case Law::rayleigh: return keep(Rayleigh<T>(scale).quantile(p));
      case Law::triangular: return keep(Triangular<T>(location, mode, end).quantile(p));
      case Law::power_law:
        return keep(
            PowerLaw<T>(location, scale, (detail::Real<T>(scale) + shape).value()).quantile(p));
      case Law::henyey_greenstein:
        return keep(HenyeyGreenstein<T>(fma(detail::Real<T>(shape), 0.5, -1).value()).quantile(p));
      case Law::bernoulli: out[i] = Bernoulli(chance).quantile(p) ? 1 : 0; return;
      case Law::geometric: out[i] = Geometric<std::int64_t>(chance).quantile(p); return;
      case Law::uniform_int:
        out[i] = UniformInt<std::uint64_t>(0, UINT64_MAX >> i % 64).quantile(p);
        return;
    }
  }
};

/// Some special values of p and 500 random ones of every size, with each of 8 sets of parameters.
/// They are built from integers, so that no compiler flag can change them.
template <class T>
std::vector<QuantileCase<T>> quantile_arguments() {
  using F = detail::Ieee<T>;
  using Bits = detail::BitsOf<T>;
  constexpr Bits unit = F::fraction_mask + 1;  // adds one to the exponent
  constexpr Bits one = F::bias * unit;
  std::vector<Bits> probabilities{
      0,          F::sign_mask,   1,       unit, one - 2 * unit, one - unit - 1,
      one - unit, one - unit + 1, one - 1, one};
  Philox4x32 random(5);
  for (int i = 0; i < 500; ++i) {
    const Bits word = detail::next_word<Bits>(random);
    const Bits kinds[] = {one - word % (2 * unit), one - word % (12 * unit), word % one,
                          one - (word % unit >> random() % F::fraction_bits)};
    probabilities.push_back(kinds[i % 4]);
  }

  const T infinity = detail::infinite<T>();
  const QuantileCase<T> sets[] = {{0, 0, 1, 1, 0, infinity},
                                  {0, 0, 0.375, 0.5, -1, 1},
                                  {0, -3, 2.5, 1.75, -4, 30},
                                  {0, 0, 1, 3, 40, 41},
                                  {0, -1, 0.125, 2, -0x1p-20, 0},
                                  {0, 0, 7, 2.5, -F::largest, -3},
                                  {0, -2, 0x1p-20, 4, 0x1p30, infinity},
                                  {0, 0, 1, 0.375, 0.25, 0.5}};
  std::vector<QuantileCase<T>> cases;
  for (QuantileCase<T> each : sets) {
    for (const Bits p : probabilities) {
      __builtin_memcpy(&each.p, &p, sizeof(p));
      cases.push_back(each);
    }
  }
  return cases;
}

}  // namespace krng::catalog

#endif

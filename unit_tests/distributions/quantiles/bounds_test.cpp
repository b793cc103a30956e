// The quantiles of the continuous distributions are within the bounds of distributions.hpp.
#include <algorithm>
#include <catalog/buffer.hpp>
#include <catalog/quantiles.hpp>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <krng/streams/streams.hpp>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "laws.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using catalog::Law;
using catalog::QuantileCase;

/// The bound in double, and in float, in the units of unit_of.
double quantile_bound(Law law, bool is_float) {
  if (is_float) return 1.5;
  if (law == Law::truncated_normal) return 10;
  return law == Law::cauchy || law == Law::gumbel ? 6 : 4;
}

/// One unit in the last place of the size that a law's bound refers to.
template <class T>
double unit_of(Law law, const QuantileCase<T>& c, double x) {
  double size = std::abs(x);
  double factor = 1;
  if (law == Law::truncated_normal) {
    const double peak = std::clamp(c.location, c.lo, c.hi);
    const double far = std::abs(x - c.location) / c.scale;
    size = std::max(size, std::abs(x - peak));
    if (c.lo < peak && peak < c.hi && peak - c.lo != c.hi - peak) {
      size = std::max(size, std::min<double>(c.scale, c.hi - c.lo));
    }
    // Next to an end at 0, the bound is also relative to x itself.
    const double growth = peak == 0 ? 1 : 1 + far * far;
    if ((c.p < 0.25 ? c.lo : c.hi) == 0 && std::min<double>(c.p, 1 - c.p) < 0.25)
      size = std::min(size, std::abs(x) * growth);
  } else if (law == Law::log_normal) {
    factor = 1 + std::abs(std::log(x) - c.location) + std::abs(c.location);
  } else if (law == Law::weibull || law == Law::pareto) {
    factor = std::max(1.0, 1.0 / c.shape);
  } else if (law == Law::power_law) {
    factor = 1 + std::abs(std::log(x) - std::log(c.location > -1 ? c.scale + c.shape : c.scale));
  } else if (law == Law::henyey_greenstein) {
    size = 0.5;
  } else if (law == Law::triangular) {
    size = std::max(size, std::abs(x - (c.p > 0.5 ? c.location + c.scale : c.location)));
  } else if (law != Law::exponential && law != Law::rayleigh) {
    size = std::max(size, std::abs(x - c.location));
  }
  using Limits = std::numeric_limits<T>;
  const int exponent = std::ilogb(std::max<double>(size, Limits::min()));
  return std::ldexp(Limits::digits < 53 || x == 0 ? 1 : factor, exponent + 1 - Limits::digits);
}

template <class T>
bool is_within(Law law, const QuantileCase<T>& c, T x, double units) {
  if (std::isnan(x)) return false;
  // Next to an end, a difference of two masses cancels as many bits as p has leading zeros. A
  // truncated normal's parameters may also differ by the whole range of a double.
  const bool is_extreme = law == Law::truncated_normal &&
                          (c.hi - c.lo < 1e-20 || c.scale < 1e-20 || std::abs(c.location) > 1e20);
  mpfr_set_default_prec(256 - std::ilogb(c.p) + (x == 0 || is_extreme ? 2200 : 0));
  mpfr_set_emin(mpfr_get_emin_min());
  if (std::isinf(x)) {
    const Big edge = distribution_function(law, c, std::copysign(std::numeric_limits<T>::max(), x));
    return x > 0 ? edge <= c.p : c.p <= edge;
  }
  const Big distance = Big(unit_of(law, c, x)) * units;
  return distribution_function(law, c, x - distance) <= c.p &&
         c.p <= distribution_function(law, c, x + distance);
}

/// The fixed ones are the ends of the range, and the places where a formula changes or passes zero.
template <class T>
std::vector<T> probabilities(int count) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> result{Limits::min(), 1 - Limits::epsilon() / 2};
  for (const double seam : {0.5, 0.25, 0.75, 0.36787944117144233, 0.0027849985}) {
    const auto p = static_cast<T>(seam);
    result.insert(result.end(), {p, std::nextafter(p, T{0}), std::nextafter(p, T{1})});
  }
  Generator gen = Streams(1)(0);
  for (int i = 0; i < count; ++i) {
    const double u = uniform_open<double>(gen);
    const double near = std::exp2(-1 - u * (Limits::digits - 2));
    const double kinds[] = {u, std::pow(Limits::min(), u), near, 1 - near, 0.5 - near / 2};
    result.push_back(std::min(static_cast<T>(kinds[i % 5]), result[1]));
  }
  return result;
}

template <class T>
std::vector<QuantileCase<T>> parameters_of(Law law) {
  const T inf = std::numeric_limits<T>::infinity();
  const auto huge = static_cast<T>(sizeof(T) == 4 ? 1e18 : 1e250);
  const auto tenth = static_cast<T>(0.1);
  if (law == Law::truncated_normal) {
    return {{0, 0, 1, 1, -inf, inf}, {0, 0, 1, 1, 0, inf},     {0, 0, 3, 1, -inf, 0},
            {0, 0, 1, 1, -1, 1},     {0, 1, tenth, 1, 0, 5},   {0, 0, 1, 1, -tenth, 9},
            {0, -2, 1, 1, 0, tenth}, {0, 5, 1, 1, 0, 2},       {0, -40, 1, 1, 0, inf},
            {0, 0, 1, 1, 40, 41},    {0, 30, 1, 1, 0, 29},     {0, -1e9, 1, 1, 0, 1},
            {0, 0, 1, 1, 0, 1},      {0, 3, 1, 1, 0, 0x1p-40}, {0, 1, 1, 1, 0, 1 / huge},
            {0, 0, huge, 1, 0, inf}, {0, 1, 2, 1, -3, -tenth}, {0, -tenth, 1, 1, 0, 1.5}};
  }
  const T step = std::numeric_limits<T>::epsilon();
  if (law == Law::power_law) {
    return {{0, -1, 1, 1, 0, 0},
            {0, -1, 1 / huge, huge, 0, 0},
            {0, -1 - step, tenth, 99, 0, 0},
            {0, step - 1, tenth, 99, 0, 0},
            {0, -23 * tenth, 1, 99, 0, 0},
            {0, 15 * tenth, 0, 3, 0, 0},
            {0, 1, 1, 4 * tenth, 0, 0},
            {0, 50, 2, 1, 0, 0},
            {0, -50, 7, tenth, 0, 0}};
  }
  if (law == Law::henyey_greenstein) {
    std::vector<QuantileCase<T>> sets;
    for (const T g : {step - 1, -7 * tenth, T{0}, 2 * step, tenth, 9 * tenth, 1 - 2 * step}) {
      sets.push_back({0, 0, 0, 2 * g + 2, 0, 0});
    }
    return sets;
  }
  if (law == Law::log_normal)
    return {{0, 0, 1, 1, 0, 0}, {0, -3, tenth, 1, 0, 0}, {0, 1, 12, 1, 0, 0}};
  std::vector<QuantileCase<T>> sets{{0, 0, 1, 1, 0, 0},
                                    {0, -3, 7 * tenth, 3, 0, 0},
                                    {0, 0, huge, 7 * tenth, 0, 0},
                                    {0, -1, 1, 4, 0, 0},
                                    {0, 0, tenth, 3 * tenth, 0, 0}};
  if (law == Law::triangular) sets.push_back({0, 0, 3, 0, 0, 0});
  return sets;
}

/// Calls visit(case, quantile) for quantiles that the default execution space computes.
template <class T, class Visitor>
void for_each_quantile(Law law, const std::vector<QuantileCase<T>>& sets, const std::vector<T>& ps,
                       const Visitor& visit) {
  using Space = Kokkos::DefaultExecutionSpace;
  std::vector<QuantileCase<T>> cases;
  for (QuantileCase<T> each : sets) {
    for (const T p : ps) cases.push_back((each.p = p, each));
  }
  const catalog::Buffer<Space> arguments(cases);
  const auto words = catalog::written_by<Space>(
      catalog::Quantiles<T>{law, arguments.template as<QuantileCase<T>>(), nullptr}, cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    visit(cases[i], detail::bit_cast<T>(static_cast<detail::BitsOf<T>>(words[i])));
  }
}

TEMPLATE_TEST_CASE("quantiles are within their bounds", "", float, double) {
  catalog::for_each_law([](const std::string& name, Law law) {
    if (law > Law::triangular) return;
    int loose = 0;
    for_each_quantile<TestType>(
        law, parameters_of<TestType>(law),
        probabilities<TestType>(law == Law::truncated_normal ? 15 : 60),
        [&](const auto& c, TestType x) {
          CAPTURE(name, c.p, c.location, c.scale, c.shape, c.lo, c.hi, x);
          REQUIRE(is_within(law, c, x, quantile_bound(law, sizeof(TestType) == 4)));
          if (loose == 0) loose += is_within(law, c, x, 0.01) ? 0 : 1;
        });
    CHECK(loose > 0);  // so the check can fail
  });
}

/// Whether the law's constructor accepts the parameters, and they make more than a single point.
template <class T>
bool is_usable(Law law, const QuantileCase<T>& c) {
  try {
    std::uint64_t ignored = 0;
    catalog::Quantiles<T>{law, &c, &ignored}(0);
  } catch (const std::invalid_argument&) {
    return false;
  }
  return c.location + c.scale > c.location || (law != Law::uniform && law != Law::triangular);
}

template <class T>
std::vector<QuantileCase<T>> extreme_parameters_of(Law law) {
  using Limits = std::numeric_limits<T>;
  const T top = Limits::max();
  const T least = Limits::min();
  const auto limit = static_cast<T>(sizeof(T) == 4 ? 1e30 : 1e300);
  if (law == Law::truncated_normal) {
    const T inf = Limits::infinity();
    return {{0, limit, limit, 1, -inf, inf}, {0, -limit, limit, 1, limit, top},
            {0, limit, 9, 1, -limit, 0},     {0, -1, least * 3, 1, least, 1},
            {0, 0, least * 3, 1, 0, inf},    {0, 0x1p-33, limit, 1, 0, inf}};
  }
  if (law == Law::power_law) {
    return {{0, -1, least, top, 0, 0},
            {0, -1.25, least, top, 0, 0},
            {0, -0.75, least, top, 0, 0},
            {0, 1e9, 1, limit, 0, 0},
            {0, -1e9, limit, limit, 0, 0}};
  }
  if (law == Law::henyey_greenstein) return parameters_of<T>(law);
  const bool has_shape = law == Law::weibull || law == Law::pareto || law == Law::triangular;
  const std::vector<T> shapes =
      has_shape ? std::vector<T>{least, 0x1p-8, 0.125, 4, top} : std::vector<T>{1};
  std::vector<QuantileCase<T>> sets;
  for (const T scale : {least / 999, least * 3, T{9}, limit, top / 450, top / 46, top / 10, top}) {
    for (const T location : {T{0}, least * 5, T{80}, top / 9 * 4, top / -4 * 3}) {
      for (const T shape : shapes) {
        const QuantileCase<T> c{0, location, scale, shape, 0, 0};
        if (is_usable(law, c)) sets.push_back(c);
      }
      const bool has_location = law != Law::weibull && law != Law::pareto && law != Law::rayleigh &&
                                law != Law::exponential;
      if (!has_location) break;
    }
  }
  return sets;
}

TEMPLATE_TEST_CASE("quantiles are within their bounds at extreme parameters", "", float, double) {
  using T = TestType;
  using Limits = std::numeric_limits<T>;
  const std::vector<T> ps{Limits::min() * 7, std::pow(Limits::min(), T{0.625}), 0.3125, 0.75,
                          1 - Limits::epsilon() / 2};
  catalog::for_each_law([&](const std::string& name, Law law) {
    if (law > Law::triangular) return;
    for_each_quantile(law, extreme_parameters_of<T>(law), ps, [&](const auto& c, T x) {
      CAPTURE(name, c.p, c.location, c.scale, c.shape, c.lo, c.hi, x);
      CHECK(is_within(law, c, x, quantile_bound(law, sizeof(T) == 4)));
    });
  });
}

TEMPLATE_TEST_CASE("print the quantiles' largest errors", "[.][measure]", float, double) {
  catalog::for_each_law([](const std::string& name, Law law) {
    if (law > Law::triangular) return;
    double worst = 0;
    for_each_quantile<TestType>(
        law, parameters_of<TestType>(law),
        probabilities<TestType>(law == Law::truncated_normal ? 2000 : 10000),
        [&](const auto& c, TestType x) {
          while (worst < 100 && !is_within(law, c, x, worst)) worst += 0.1;
        });
    std::printf("%-17s %s %.1f\n", name.c_str(), sizeof(TestType) == 4 ? "float " : "double",
                worst);
    CHECK(worst <= quantile_bound(law, sizeof(TestType) == 4));
  });
}

}  // namespace
}  // namespace krng::test

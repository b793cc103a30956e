// Computes the weights of the Poisson, binomial and piecewise linear tables.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/alias_table.hpp>
#include <krng/distributions/detail/triangle_area.hpp>
#include <krng/math/detail/real.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <utility>
#include <vector>

namespace krng::detail {
namespace {

using X = Real<double>;

/// Limits a table to 4 million columns, or 48 MiB. A larger one would gain nothing, since a table
/// is faster only while it stays in the cache.
void check_variance(X variance) {
  require(variance <= 1e10, "krng::tabulate: the variance must be at most 1e10", variance.value());
}

/// Computes weights outwards in both directions from `mode`, until they are too small for a table
/// to hold. `mode` may be off by one. ratio(k) is P(k + 1) / P(k), as a numerator and a
/// denominator.
template <class Ratio>
AliasTable table_from_ratios(std::int64_t mode, const Ratio& ratio) {
  constexpr double negligible = 0x1p-97;
  std::vector<double> weights;
  std::int64_t first = mode;
  for (X weight = 1; first > 0; --first) {
    const Pair<X> step = ratio(first - 1);
    weight = weight * step.second / step.first;
    if (weight < negligible) break;
    weights.push_back(weight.value());
  }
  std::reverse(weights.begin(), weights.end());
  X weight = 1;
  for (std::int64_t k = mode; weight >= negligible; ++k) {
    weights.push_back(weight.value());
    const Pair<X> step = ratio(k);
    if (step.first == 0) break;
    weight = weight * step.first / step.second;
  }
  AliasTable table = make_alias_table(std::move(weights));
  table.first = first;
  return table;
}

/// The products of each width with the heights at its two ends, times the power of two that brings
/// the largest near 1. Only a negligible one can underflow.
std::vector<double> triangle_areas(const std::vector<double>& widths,
                                   const std::vector<double>& heights) {
  std::vector<Scaled<double>> products(2 * widths.size());
  int top = no_area / 2;
  for (std::size_t i = 0; i < products.size(); ++i) {
    products[i] = triangle_area(X(widths[i / 2]), heights[(i + 1) / 2]);
    top = std::max(top, products[i].exponent);
  }
  std::vector<double> areas;
  areas.reserve(products.size());
  for (const auto& [value, exponent] : products) {
    areas.push_back(Scaled<double>{value, exponent - top}.rounded());
  }
  return areas;
}

}  // namespace

AliasTable make_poisson_table(double mean) {
  check_variance(mean);
  const auto ratio = [=](std::int64_t k) { return Pair<X>{mean, k + 1}; };
  return table_from_ratios(static_cast<std::int64_t>(mean), ratio);
}

AliasTable make_binomial_table(std::int64_t n, double p) {
  const X q = 1 - X(p);
  check_variance(X(n) * p * q);
  const auto ratio = [=](std::int64_t k) { return Pair<X>{X(n - k) * p, X(k + 1) * q}; };
  return table_from_ratios(std::min(n, static_cast<std::int64_t>((X(n + 1) * p).value())), ratio);
}

AliasTable make_triangle_table(const std::vector<double>& knots,
                               const std::vector<double>& densities, double widest) {
  require(knots.size() >= 2 && knots.size() <= std::size_t{1} << 30,
          "krng::PiecewiseLinear: there must be from 2 to 2^30 knots", knots.size());
  require(densities.size() == knots.size(),
          "krng::PiecewiseLinear: there must be as many densities as knots", densities.size());
  std::vector<double> widths;
  for (std::size_t i = 0; i < knots.size(); ++i) {
    require(is_finite(knots[i]), "krng::PiecewiseLinear: knots must be finite", knots[i]);
    require(is_non_negative(densities[i]),
            "krng::PiecewiseLinear: densities must be finite and not negative", densities[i]);
    if (i == 0) continue;
    require(X(knots[i]) >= knots[i - 1], "krng::PiecewiseLinear: knots must not decrease",
            knots[i]);
    const X width = X(knots[i]) - knots[i - 1];
    require(is_finite(width.value()) && width <= widest,
            "krng::PiecewiseLinear: knots are so far apart that their difference overflows",
            knots[i]);
    widths.push_back(width.value());
  }

  const std::vector<double> areas = triangle_areas(widths, densities);
  require(std::any_of(areas.begin(), areas.end(), [](double area) { return area > 0; }),
          "krng::PiecewiseLinear: the area under the densities must not be zero");
  AliasTable table = make_alias_table(areas);
  table.weights = densities;
  return table;
}

}  // namespace krng::detail

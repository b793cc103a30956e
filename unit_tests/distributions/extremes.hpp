// The range of a distribution's values when its words are extreme.
#ifndef KRNG_UNIT_TESTS_DISTRIBUTIONS_EXTREMES_HPP
#define KRNG_UNIT_TESTS_DISTRIBUTIONS_EXTREMES_HPP

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>
#include <vector>
#include "support/scripted_engine.hpp"

namespace krng::test {

template <class T>
using Sampler = std::function<T(ScriptedEngine&)>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// The least and the greatest value when each of the first four words is extreme; NaN if any value
/// is not finite.
template <class T>
std::pair<double, double> extremes(const Sampler<T>& sampler) {
  constexpr std::uint64_t top = std::uint64_t{1} << 63;
  const std::vector<std::uint64_t> edges{0,       UINT64_MAX,  top,          top - 1,
                                         top / 2, top / 2 - 1, top + top / 2};
  std::pair<double, double> range{infinity, -infinity};
  for (std::size_t choice = 0; choice < 2401; ++choice) {
    std::vector<std::uint32_t> script;
    for (const std::size_t k : {choice % 7, choice / 7 % 7, choice / 49 % 7, choice / 343}) {
      if (sizeof(T) == 8) script.push_back(static_cast<std::uint32_t>(edges[k]));
      script.push_back(static_cast<std::uint32_t>(edges[k] >> 32));
    }
    ScriptedEngine engine(script);
    const double value = sampler(engine);
    if (!std::isfinite(value)) return {not_a_number, not_a_number};
    range = {std::min(range.first, value), std::max(range.second, value)};
  }
  return range;
}

template <class T>
bool stays_in(double lo, double hi, const Sampler<T>& sampler) {
  const auto [least, greatest] = extremes(sampler);
  return least >= lo && greatest <= hi;
}

}  // namespace krng::test

#endif

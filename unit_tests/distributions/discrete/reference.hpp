// Probabilities from the C library, and engines that give chosen words.
#ifndef KRNG_UNIT_TESTS_DISTRIBUTIONS_DISCRETE_REFERENCE_HPP
#define KRNG_UNIT_TESTS_DISTRIBUTIONS_DISCRETE_REFERENCE_HPP

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <support/scripted_engine.hpp>
#include <vector>

namespace krng::test {

/// For means up to about 1e6, beyond which the terms cancel.
inline long double poisson_probability(long double mean, long double k) {
  return std::exp(k * std::log(mean) - mean - std::lgamma(k + 1));
}

inline long double binomial_probability(long double n, long double p, long double k) {
  if (k > n) return 0;
  return std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) +
                  k * std::log(p) + (n - k) * std::log1p(-p));
}

/// Gives these 64-bit words first.
inline ScriptedEngine with_long_words(std::initializer_list<std::uint64_t> words) {
  std::vector<std::uint32_t> script;
  for (const std::uint64_t word : words) {
    script.push_back(static_cast<std::uint32_t>(word));
    script.push_back(static_cast<std::uint32_t>(word >> 32));
  }
  return ScriptedEngine(script);
}

}  // namespace krng::test

#endif

#ifndef KRNG_DISTRIBUTIONS_DETAIL_LEADING_WORD_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_LEADING_WORD_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/engines/detail/next_bits.hpp>

namespace krng::detail {

/// What a 32-bit word decides: a value, unless it equals the leading bits of a threshold.
template <class T>
struct Verdict {
  T value;
  bool is_tie;
};

/// N values of a distribution that compares a uniform of many bits with a threshold, and draws the
/// bits after the first 32 only if they matter. The rule has
///
///     Verdict<T> decide(std::uint32_t word) const;
///     T break_tie(std::uint32_t word, Engine&) const;
///
/// It takes `taken` words, one for each value, and then the ties draw in turn.
template <int N, int taken, class Rule, class Engine>
KOKKOS_FORCEINLINE_FUNCTION auto by_leading_words(const Rule& rule, Engine& engine) {
  const auto words = next_bits<std::uint32_t, taken>(engine);
  Kokkos::Array<decltype(rule.decide(0).value), N> values{};
  bool any_tie = false;
  KRNG_UNROLL
  for (int i = 0; i < N; ++i) {
    const auto verdict = rule.decide(words[i]);
    values[i] = verdict.value;
    any_tie |= verdict.is_tie;
  }
  if (!any_tie) return values;

  // One place that draws, and no indexed array, which a GPU would keep in local memory.
  for (unsigned turn = 1; turn != 1U << N; turn <<= 1) {
    std::uint32_t word = 0;
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) word = turn == 1U << i ? words[i] : word;
    if (!rule.decide(word).is_tie) continue;
    const auto value = rule.break_tie(word, engine);
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) values[i] = turn == 1U << i ? value : values[i];
  }
  return values;
}

}  // namespace krng::detail

#endif

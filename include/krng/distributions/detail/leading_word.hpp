#ifndef KRNG_DISTRIBUTIONS_DETAIL_LEADING_WORD_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_LEADING_WORD_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/sampler.hpp>

namespace krng::detail {

/// The value that a 32-bit word decides. If the word equals the leading bits of a threshold, it is
/// a tie, and more bits must decide instead.
template <class Lanes>
struct Verdict {
  InEach<std::uint32_t, Lanes> value;
  typename Lanes::template Mask<std::uint32_t> is_tie;
};

/// Draws N values of a distribution that compares a long uniform number with a threshold. The
/// number's first 32 bits nearly always decide, so the later bits are drawn only on a tie. The rule
/// has
///
///     template <class Lanes> Verdict<Lanes> decide(word) const;
///     std::uint32_t break_tie(std::uint32_t word, Engine&) const;
///
/// It first takes `taken` words, of which each value uses one. Then each value that tied draws its
/// further bits, in order.
template <int N, int taken, class Rule, class Engine>
KOKKOS_FORCEINLINE_FUNCTION auto by_leading_words(const Rule& rule, Engine& engine) {
  using Lanes = LanesOf<Engine>;
  const auto words = next_bits<std::uint32_t, taken>(engine);
  Kokkos::Array<Drawn<std::uint32_t, Engine>, N> values{};
  typename Lanes::template Mask<std::uint32_t> any_tie{};
  KRNG_UNROLL
  for (int i = 0; i < N; ++i) {
    auto verdict = rule.template decide<Lanes>(words[i]);  // GCC keeps a const one in memory
    values[i] = verdict.value;
    any_tie |= verdict.is_tie;
  }
  if constexpr (is_wide<Engine>) {
    set_aside(engine, any_tie);
  } else if (any_tie) {
    // The loop is written so that it calls break_tie in one place and never indexes an array by a
    // variable, since a GPU would keep such an array in slow local memory.
    for (unsigned turn = 1; turn != 1U << N; turn <<= 1) {
      std::uint32_t word = 0;
      KRNG_UNROLL
      for (int i = 0; i < N; ++i) word = turn == 1U << i ? words[i] : word;
      if (!rule.template decide<Lanes>(word).is_tie) continue;
      const std::uint32_t value = rule.break_tie(word, engine);
      KRNG_UNROLL
      for (int i = 0; i < N; ++i) values[i] = turn == 1U << i ? value : values[i];
    }
  }
  return values;
}

/// The sampler that draws by_leading_words with a given rule.
template <class Rule>
struct RuleSampler {
  using block_distribution = RuleSampler;
  static constexpr int values_per_block = 4;
  static constexpr int values_together = 1;

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<std::uint32_t, Engine> operator()(Engine& engine) const {
    return by_leading_words<1, 1>(rule, engine)[0];
  }

  /// It takes all four words whatever N is, so that ties are settled by the same later words.
  template <int N, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION auto block(Engine& engine) const {
    return by_leading_words<N, values_per_block>(rule, engine);
  }

  Rule rule;
};

}  // namespace krng::detail

#endif

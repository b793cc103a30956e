// Bodies that draw in the patterns that a CPU's look-ahead treats differently. Each gives a hash of
// its words, which a test compares with that of a generator made the plain way.
#ifndef KRNG_UNIT_TESTS_ALGORITHMS_APPETITES_HPP
#define KRNG_UNIT_TESTS_ALGORITHMS_APPETITES_HPP

#include <Kokkos_Core.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/simd.hpp>

namespace krng::test {

enum class Appetite { one_word, one_block, three_blocks, rare, ragged, long_runs, growing };

inline constexpr Appetite appetites[] = {
    Appetite::one_word, Appetite::one_block, Appetite::three_blocks, Appetite::rare,
    Appetite::ragged,   Appetite::long_runs, Appetite::growing};

template <int N, class Engine>
KOKKOS_FUNCTION void fold(std::uint64_t& hash, Engine& engine) {
  const auto words = engine.template words<N>();
  for (int k = 0; k < N; ++k) hash = hash * 0x100000001B3 + words[k];
}

/// `item` may be any number that tells items apart.
template <class Engine>
KOKKOS_FUNCTION std::uint64_t feed(Appetite appetite, std::uint64_t item, Engine& engine) {
  const std::uint64_t chance =
      item * 0x9E3779B97F4A7C15 >> 40 ^ item * item * 0xBF58476D1CE4E5B9 >> 45;
  std::uint64_t hash = 1;
  std::uint64_t calls = 0;  // each of one to four words, so that they straddle blocks
  switch (appetite) {
    case Appetite::one_word: fold<1>(hash, engine); break;
    case Appetite::one_block: fold<4>(hash, engine); break;
    case Appetite::three_blocks: calls = 4; break;
    case Appetite::rare: calls = chance % 13 == 0 ? 3 : 0; break;
    case Appetite::ragged: calls = chance % 20; break;
    case Appetite::long_runs: calls = chance % 50 == 0 ? 600 : 1; break;
    case Appetite::growing: calls = item / 150 % 6 * 3; break;
  }
  for (std::uint64_t call = 0; call < calls; ++call) {
    switch ((call + chance) % 4) {
      case 0: fold<1>(hash, engine); break;
      case 1: fold<2>(hash, engine); break;
      case 2: fold<3>(hash, engine); break;
      default: fold<4>(hash, engine);
    }
  }
  return hash;
}

/// A hash of all the bits, so that one type of View serves every test.
template <class Values>
KOKKOS_FUNCTION std::uint64_t hash_of(const Values& values) {
  unsigned char bytes[sizeof(Values)];
  __builtin_memcpy(bytes, &values, sizeof(Values));
  std::uint64_t hash = 1;
  for (std::size_t k = 0; k < sizeof(Values); ++k) hash = (hash ^ bytes[k]) * 0x100000001B3;
  return hash;
}

/// Calls check() under each SIMD path that this processor has.
template <class Check>
void on_each_simd_path(const Check& check) {
  const SimdPath usual = simd_path();
  for (const SimdPath path : simd_paths) {
    if (!is_available(path)) continue;
    INFO(name(path));
    set_simd_path(path);
    check();
  }
  set_simd_path(usual);
}

}  // namespace krng::test

#endif

// A generator computes its blocks in vectors as wide as the flags allow. Code with any flags may
// take turns with one generator, and must get the words of a plain Philox4x32.
#include "turns.hpp"

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <compiled_sets.hpp>
#include <cstdint>
#include <krng/streams/streams.hpp>
#include <random>
#include <utility>
#include <vector>

namespace krng::test {
namespace {

template <class Engine>
using Taker = void (*)(Turn, Engine&, std::uint64_t*);

/// The code of each set that this processor has.
template <class Engine>
std::vector<Taker<Engine>> takers() {
  std::vector<Taker<Engine>> all;
#define KRNG_ADD_TAKER(set, is_present) \
  if (is_available(SimdPath::set))      \
    all.insert(all.end(),               \
               {take_turn<SimdPath::set, false, Engine>, take_turn<SimdPath::set, true, Engine>});
  KRNG_FOR_EACH_COMPILED_SET(KRNG_ADD_TAKER)
  return all;
}

/// Takes random turns, mostly several in a row with the same flags, and at times skips some words.
template <class Engine>
void check_turns(Engine& engine, Philox4x32& plain, std::mt19937& chance) {
  const auto all = takers<Engine>();
  Taker<Engine> taker = all[chance() % all.size()];
  for (auto turns = chance() % 30; turns > 0; --turns) {
    if (chance() % 6 == 0) taker = all[chance() % all.size()];
    if (chance() % 20 == 0) {
      const std::uint64_t count = chance() % 40;
      engine.discard(count);
      plain.discard(count);
    }
    const auto turn = static_cast<Turn>(1 + chance() % 9);
    std::array<std::uint64_t, most_results> got{};
    std::array<std::uint64_t, most_results> wanted{};
    taker(turn, engine, got.data());
    take_turn<SimdPath::portable, false>(turn, plain, wanted.data());
    REQUIRE(got == wanted);
  }
}

TEST_CASE("a Generator gives its engine's words under any flags, and after a move or a clone") {
  std::mt19937 chance(1);
  for (int trial = 0; trial < 3000; ++trial) {
    CAPTURE(trial);
    // Some runs of blocks cross a multiple of 2^32.
    Philox4x32 plain(trial * 0x9E3779B97F4A7C15, trial * 0xBF58476D1CE4E5B9,
                     (std::uint64_t{1} << 34) - chance() % 60);
    Generator first(plain);
    check_turns(first, plain, chance);
    Generator second = trial % 2 == 0 ? first.clone() : std::move(first);
    check_turns(second, plain, chance);
  }
}

TEST_CASE("a state counts its leases' words under any flags") {
  std::mt19937 chance(2);
  GeneratorState state = Streams(3).state(4);
  Philox4x32 plain = Streams(3)(4).impl_engine();
  for (int trial = 0; trial < 3000; ++trial) {
    CAPTURE(trial);
    auto lease = state.acquire();
    check_turns(lease, plain, chance);
  }
}

TEST_CASE("two generators of one state of the drop-in share its words under any flags") {
  using Cursor = detail::SlotCursor<true>;
  std::vector<std::uint64_t (*)(Cursor&)> all;
#define KRNG_ADD_DRAW(set, is_present) \
  if (is_available(SimdPath::set))     \
    all.insert(all.end(), {next_of_slot<SimdPath::set, false>, next_of_slot<SimdPath::set, true>});
  KRNG_FOR_EACH_COMPILED_SET(KRNG_ADD_DRAW)
  std::mt19937 chance(3);
  std::array<std::uint64_t, 2> slot{};
  Philox4x32 plain = Streams(6).impl_engine(detail::Domain::pool, 7);
  for (int trial = 0; trial < 1000; ++trial) {
    std::array<Cursor, 2> cursors;
    for (Cursor& cursor : cursors) cursor = {Streams(6), 7, slot.data(), nullptr};
    for (auto turns = chance() % 20; turns > 0; --turns) {
      Cursor& cursor = cursors[chance() % 2];
      REQUIRE(all[chance() % all.size()](cursor) == detail::next_word<std::uint64_t>(plain));
    }
  }
}

TEST_CASE("a pair's generator goes on after the words that it computes alone") {
  Philox4x32 plain = Streams(5).pair(3, 7).impl_engine();
  std::array<std::uint64_t, 6> wanted{};
  for (std::uint64_t& word : wanted) word = plain();
#define KRNG_CHECK_PAIR(set, is_present)                    \
  if (is_available(SimdPath::set)) {                        \
    std::array<std::uint64_t, 6> got{};                     \
    take_turns_of_pair<SimdPath::set, true>(5, got.data()); \
    CHECK(got == wanted);                                   \
  }
  KRNG_FOR_EACH_COMPILED_SET(KRNG_CHECK_PAIR)
}

}  // namespace
}  // namespace krng::test

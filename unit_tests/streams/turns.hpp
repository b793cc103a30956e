// One turn with a generator, in code that is compiled with the flags of one instruction set.
#ifndef KRNG_UNIT_TESTS_STREAMS_TURNS_HPP
#define KRNG_UNIT_TESTS_STREAMS_TURNS_HPP

#include <cstdint>
#include <krng/algorithms/simd.hpp>
#include <krng/compat/detail/slot_cursor.hpp>
#include <krng/streams/generator.hpp>
#include <krng/streams/generator_state.hpp>

namespace krng::test {

/// The first four draw that many words.
enum class Turn : std::uint8_t {
  one = 1,
  two,
  three,
  four,
  word,
  three_floats,
  uniform,
  five_uniforms,
  stretched
};

inline constexpr int most_results = 5;

/// Writes the turn's words, or the bits of its reals.
template <SimdPath path, bool for_zen, class Engine>
void take_turn(Turn turn, Engine& engine, std::uint64_t* out);

/// Draws the next word of one of the drop-in's states.
template <SimdPath path, bool for_zen>
std::uint64_t next_of_slot(detail::SlotCursor<true>& cursor);

/// Draws six words from a new pair(7, 3), where the compiler sees every draw.
template <SimdPath path, bool for_zen>
void take_turns_of_pair(std::uint64_t seed, std::uint64_t* out);

}  // namespace krng::test

#endif

// Compiled once for each instruction set, which the generated instruction_set.hpp names.
#include <cstdint>
#include <instruction_set.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/streams/streams.hpp>

#include "turns.hpp"

namespace krng::test {
namespace {

template <int N, class Engine>
KRNG_FORCEINLINE void write_words(Engine& engine, std::uint64_t* out) {
  const auto words = engine.template words<N>();
  for (int k = 0; k < N; ++k) out[k] = words[k];
}

template <class Engine>
KRNG_FORCEINLINE void write_turn(Turn turn, Engine& engine, std::uint64_t* out) {
  using detail::bit_cast;
  switch (turn) {
    case Turn::one: return write_words<1>(engine, out);
    case Turn::two: return write_words<2>(engine, out);
    case Turn::three: return write_words<3>(engine, out);
    case Turn::four: return write_words<4>(engine, out);
    case Turn::word: *out = engine(); break;
    case Turn::three_floats: {
      const auto values = draw<3>(Uniform<float>{}, engine);
      for (int k = 0; k < 3; ++k) out[k] = bit_cast<std::uint32_t>(values[k]);
      break;
    }
    case Turn::uniform: *out = bit_cast<std::uint64_t>(uniform<double>(engine)); break;
    case Turn::five_uniforms:
      for (int k = 0; k < 5; ++k) out[k] = bit_cast<std::uint64_t>(uniform<double>(engine));
      break;
    case Turn::stretched:
      out[0] = bit_cast<std::uint64_t>(Uniform<double>(-3, 5.1)(engine));
      out[1] = bit_cast<std::uint64_t>(Uniform<double>(-1e308, 1.1e308)(engine));
  }
}

}  // namespace

template <SimdPath path, bool for_zen, class Engine>
void take_turn(Turn turn, Engine& engine, std::uint64_t* out) {
  write_turn(turn, engine, out);
}

template <SimdPath path, bool for_zen>
void take_turns_of_pair(std::uint64_t seed, std::uint64_t* out) {
  Generator generator = Streams(seed).pair(7, 3);
  out[0] = generator();
  write_turn(Turn::two, generator, out + 1);
  out[3] = generator();
  out[4] = generator();
  write_turn(Turn::one, generator, out + 5);
}

template <SimdPath path, bool for_zen>
std::uint64_t next_of_slot(detail::SlotCursor<true>& cursor) {
  return cursor.next();
}

template std::uint64_t next_of_slot<detail::this_path, KRNG_FOR_ZEN>(detail::SlotCursor<true>&);
template void take_turn<detail::this_path, KRNG_FOR_ZEN>(Turn, Philox4x32&, std::uint64_t*);
template void take_turn<detail::this_path, KRNG_FOR_ZEN>(Turn, Generator&, std::uint64_t*);
template void take_turn<detail::this_path, KRNG_FOR_ZEN>(Turn, GeneratorState::Lease&,
                                                         std::uint64_t*);
template void take_turns_of_pair<detail::this_path, KRNG_FOR_ZEN>(std::uint64_t, std::uint64_t*);

}  // namespace krng::test

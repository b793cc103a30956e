// How samplers take words from any engine.
//
// From a 32-bit engine a 64-bit word is two outputs, the first in the low half. From a 64-bit
// engine a 32-bit word is the high half of one output.
#ifndef KRNG_ENGINES_DETAIL_NEXT_BITS_HPP
#define KRNG_ENGINES_DETAIL_NEXT_BITS_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/lanes.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

/// The model of lanes that an engine draws in. An ordinary engine has one lane. The library's SIMD
/// kernels use a wide engine, which has a stream in each lane and names its model as `wide_lanes`.
template <class Engine, class = void>
struct EngineLanes {
  using type = OneLane;
};
template <class Engine>
struct EngineLanes<Engine, std::void_t<typename Engine::wide_lanes>> {
  using type = typename Engine::wide_lanes;
};

template <class Engine>
using LanesOf = typename EngineLanes<std::remove_reference_t<Engine>>::type;

template <class Engine>
inline constexpr bool is_wide = LanesOf<Engine>::count > 1;

/// A T for each of the engine's lanes. For an ordinary engine it is T itself.
template <class T, class Engine>
using Drawn = typename LanesOf<Engine>::template Register<T>;

/// 32 or 64 for an engine whose output fills that many bits, else 0.
template <class Engine>
inline constexpr int engine_width = Engine::min() != 0            ? 0
                                    : Engine::max() == UINT32_MAX ? 32
                                    : Engine::max() == UINT64_MAX ? 64
                                                                  : 0;

/// Whether an engine has Philox4x32's `words<N>()`.
template <class Engine, class = void>
inline constexpr bool has_words = false;
template <class Engine>
inline constexpr bool
    has_words<Engine, std::void_t<decltype(std::declval<Engine&>().template words<4>())>> = true;

/// Whether an engine can give its words in runs, as buffered_philox.hpp describes.
template <class Engine, class = void>
inline constexpr bool has_runs = false;
#ifdef KRNG_HAS_WORD_VECTORS
template <class Engine>
inline constexpr bool
    has_runs<Engine, std::void_t<decltype(std::declval<Engine&>().impl_in_runs())>> = true;
#endif

/// Whether an engine has the `impl_unit()` of such runs.
template <class Engine, class = void>
inline constexpr bool has_units = false;
template <class Engine>
inline constexpr bool
    has_units<Engine, std::void_t<decltype(std::declval<Engine&>().impl_unit())>> = true;

KRNG_MAY_CALL_HOST_CODE
template <class Engine>
KOKKOS_FORCEINLINE_FUNCTION std::uint64_t next_output(Engine& engine) {
  return static_cast<std::uint64_t>(engine());
}

/// The next N words of type Bits (std::uint32_t or std::uint64_t), 16 bytes at most.
template <class Bits, int N, class Engine>
KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<Drawn<Bits, Engine>, N> next_bits(Engine& engine) {
  static_assert(!std::is_const_v<Engine>,
                "krng: drawing changes the engine, so it cannot be const or captured by value");
  static_assert(engine_width<Engine> != 0,
                "krng: the engine's output must cover all 32 or all 64 bits");
  constexpr int width = 8 * sizeof(Bits);
  Kokkos::Array<Drawn<Bits, Engine>, N> result{};
  if constexpr (is_wide<Engine>) {
    result = engine.template take<Bits, N>();
  } else if constexpr (engine_width<Engine> == 64) {
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) result[i] = static_cast<Bits>(next_output(engine) >> (64 - width));
  } else if constexpr (width == 64) {
    const auto halves = next_bits<std::uint32_t, 2 * N>(engine);
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) result[i] = halves[2 * i] | (Bits{halves[2 * i + 1]} << 32);
  } else if constexpr (has_words<Engine>) {
    result = engine.template words<N>();
  } else {
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) result[i] = static_cast<Bits>(next_output(engine));
  }
  return result;
}

template <class Bits, class Engine>
KOKKOS_FORCEINLINE_FUNCTION Drawn<Bits, Engine> next_word(Engine& engine) {
  return next_bits<Bits, 1>(engine)[0];
}

}  // namespace krng::detail

#endif

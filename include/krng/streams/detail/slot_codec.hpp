// A pool's slots as the 32-bit words of a checkpoint, which mean the same on every backend.
#ifndef KRNG_STREAMS_DETAIL_SLOT_CODEC_HPP
#define KRNG_STREAMS_DETAIL_SLOT_CODEC_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/checkpoint_format.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

template <class Engine, class = void>
inline constexpr bool has_state = false;
template <class Engine>
inline constexpr bool has_state<
    Engine, std::void_t<decltype(Engine::name),
                        decltype(Engine::from_state(std::declval<const Engine&>().state())),
                        decltype(Engine::is_valid_state(std::declval<const Engine&>().state()))>> =
    true;

/// Turns a slot into the words of a checkpoint and back. In general those are the engine's state().
template <class Engine>
struct SlotCodec {
  static_assert(has_state<Engine>,
                "krng::save, krng::load: the pool's engine needs name, state(), from_state() and "
                "is_valid_state(); see krng::save_bytes");
  using State = std::decay_t<decltype(std::declval<const Engine&>().state())>;
  static_assert(std::is_same_v<typename State::value_type, std::uint32_t>,
                "krng::save, krng::load: state() must give a Kokkos::Array<std::uint32_t, N>");

  static constexpr const char* name = Engine::name;
  static constexpr int words = State::size();

  KOKKOS_FUNCTION static State gather(const std::uint32_t* from) {
    State state{};
    for (int w = 0; w < words; ++w) state[w] = from[w];
    return state;
  }

  static bool is_valid(const std::uint32_t* from) { return Engine::is_valid_state(gather(from)); }

  /// The engine of a saved slot, given the one that the slot started as.
  static Engine resume(const Engine& /*start*/, const std::uint32_t* from) {
    return Engine::from_state(gather(from));
  }

  template <class Storage>
  KOKKOS_FUNCTION static void pack(const Storage& storage, std::int64_t i, std::uint32_t* to) {
    const State state = storage.load(i).state();
    for (int w = 0; w < words; ++w) to[w] = state[w];
  }

  template <class Storage>
  KOKKOS_FUNCTION static void unpack(const Storage& storage, std::int64_t i,
                                     const std::uint32_t* from) {
    storage.slot(i).store(Engine::from_state(gather(from)));
  }
};

/// A slot that is stored as the number of words that it has given, low half first.
struct CountedSlot {
  static constexpr int words = 2;

  KOKKOS_FUNCTION static std::uint64_t count_in(const std::uint32_t* from) {
    return from[0] | std::uint64_t{from[1]} << 32;
  }

  template <class Engine>
  static Engine resume(Engine start, const std::uint32_t* from) {
    start.discard(count_in(from));
    return start;
  }
};

template <>
struct SlotCodec<Philox4x32> : CountedSlot {
  static constexpr const char* name = "philox4x32";

  static bool is_valid(const std::uint32_t* from) { return count_in(from) >> 63 == 0; }

  template <class Storage>
  KOKKOS_FUNCTION static void pack(const Storage& storage, std::int64_t i, std::uint32_t* to) {
    to[0] = static_cast<std::uint32_t>(storage.drawn(i));
    to[1] = static_cast<std::uint32_t>(storage.drawn(i) >> 32);
  }

  template <class Storage>
  KOKKOS_FUNCTION static void unpack(const Storage& storage, std::int64_t i,
                                     const std::uint32_t* from) {
    storage.set_drawn(i, count_in(from));
  }
};

template <class Engine>
SlotFormat slot_format() {
  return {SlotCodec<Engine>::name, SlotCodec<Engine>::words, &SlotCodec<Engine>::is_valid};
}

}  // namespace krng::detail

#endif

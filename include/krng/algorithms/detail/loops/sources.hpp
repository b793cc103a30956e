// Where the items of krng::parallel_for and krng::parallel_reduce get their generators. In this
// folder a *source* is one of the classes below, and not a krng::Source.
//
// A source's item(i...) returns an object whose member `given` is passed to the body. A source
// whose blocks can be computed in advance (`is_philox`) has two more functions: list(...) tells a
// look-ahead which blocks to compute, and item_ahead(ahead, number, i...) reads from it.
// It also has peek(i, blocks), an engine that starts that many blocks' words after the item's next.
// particles.hpp has two more sources, which leave list(...) to a class of their own.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_SOURCES_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_SOURCES_HPP

#include <algorithm>
#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/streams/detail/look_ahead.hpp>
#include <krng/streams/detail/pool_storage.hpp>
#include <krng/streams/streams.hpp>
#include <type_traits>

namespace krng::detail {

/// Lists the first blocks of consecutive ids of one Streams (`family`), and returns how many. That
/// is `most`, or fewer if the ids' high 32 bits would change.
inline int list_consecutive(const Streams& family, Domain domain, std::uint64_t first_id, int most,
                            BlockList& list) {
  list = {family.key(), family.mask(), first_id, first_block(domain), nullptr, nullptr, nullptr};
  const std::uint64_t to_carry = (std::uint64_t{1} << 32) - static_cast<std::uint32_t>(first_id);
  return static_cast<int>(std::min<std::uint64_t>(most, to_carry));
}

/// Item (i...) gets streams(i...).
struct FromStreams {
  static constexpr bool is_philox = true;
  static constexpr bool has_slots = false;

  struct Item {
    Generator given;
  };

  template <class... Indices>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Item item(Indices... i) const {
    return {Generator(streams.impl_engine_at(i...))};
  }

  template <class... Indices>
  [[nodiscard, gnu::always_inline]] Item item_ahead(LookAhead& ahead, std::uint64_t number,
                                                    Indices... /*i*/) const {
    return {Generator(ahead, number, 0, false)};
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION BufferedPhilox peek(std::uint64_t i,
                                                                std::uint64_t blocks) const {
    return {streams.key(), streams.mask() ^ i, first_block(Domain::id) + blocks, 0};
  }

  /// Lists the first blocks of the items from `first` on, and returns how many, up to `most`.
  template <class Scratch>
  int list(std::uint64_t first, int most, BlockList& list, Scratch& /*scratch*/) const {
    return list_consecutive(streams, Domain::id, first, most, list);
  }

  Streams streams;
};

// Its own namespace keeps krng's internal functions out of the body's argument-dependent lookup.
namespace lent {

/// An engine that binds to an `Engine&`, and that a function template cannot take by value. The
/// slot would not count the draws of a copy, and would give them again in the next launch.
template <class Engine>
struct Uncopyable : Engine {
  KOKKOS_FORCEINLINE_FUNCTION explicit Uncopyable(const Engine& engine) : Engine(engine) {}
  Uncopyable(const Uncopyable&) = delete;  // take the pool's engine by reference
  Uncopyable& operator=(const Uncopyable&) = delete;
  ~Uncopyable() = default;

  KOKKOS_FORCEINLINE_FUNCTION Uncopyable& operator=(const Engine& engine) {
    Engine::operator=(engine);
    return *this;
  }
};

}  // namespace lent

/// The type of the engine that a body is given.
template <class Engine>
using Lent = std::conditional_t<std::is_final_v<Engine>, Engine, lent::Uncopyable<Engine>>;

/// Item i gets the engine of a pool's slot i, which is written back when the item ends. The range
/// was checked before the launch.
template <class MemorySpace, class Engine>
struct FromPool {
  static constexpr bool is_philox = false;
  using Storage = PoolStorage<MemorySpace, Engine>;

  struct Item {
    KOKKOS_FORCEINLINE_FUNCTION ~Item() { slot.store(given); }

    Lent<Engine> given;
    typename Storage::Slot slot;
  };

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Item item(std::uint64_t i) const {
    return {Lent<Engine>(storage.hold(i, first_id + i)), storage.slot(i)};
  }

  Storage storage;
  std::uint64_t first_id;
};

/// A slot of a Philox pool is given as a Generator, so the same body works with a pool or a
/// Streams.
template <class MemorySpace>
struct FromPool<MemorySpace, Philox4x32> {
  static constexpr bool is_philox = true;
  static constexpr bool has_slots = true;
  using Storage = PoolStorage<MemorySpace, Philox4x32>;

  struct Item {
    KOKKOS_FORCEINLINE_FUNCTION ~Item() {
      constexpr std::uint64_t first_word = Storage::Slot::first_word;
      const auto slot = storage.slot(index);
      KOKKOS_IF_ON_HOST(
          (slot.advance_by(given.impl_drawn_since(first_word + storage.drawn(index), skipped));))
      KOKKOS_IF_ON_DEVICE((slot.store(given.impl_drawn_since(first_word, 0));))
    }

    Generator given;
    const Storage& storage;  // the slot's two pointers would take a GPU more registers
    std::uint64_t index;
    std::uint64_t skipped = 0;
  };

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Item item(std::uint64_t i) const {
    return {Generator(storage.hold(i, first_id + i), SlotsOwn()), storage, i};
  }

  [[nodiscard, gnu::always_inline]] Item item_ahead(LookAhead& ahead, std::uint64_t number,
                                                    std::uint64_t i) const {
    const std::uint64_t skipped = *storage.slot(i).low % 4;
    return {Generator(ahead, number, skipped, true), storage, i, skipped};
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION BufferedPhilox peek(std::uint64_t i,
                                                                std::uint64_t blocks) const {
    return storage.engine(i, first_id + i, blocks);
  }

  /// Lists the blocks that hold the next words of the slots from `first` on, and returns how many.
  template <class Scratch>
  int list(std::uint64_t first, int most, BlockList& list, Scratch& scratch) const {
    const int size =
        list_consecutive(storage.header().family, Domain::pool, first_id + first, most, list);
    if (storage.in_step(first, size)) {
      list.first_block += storage.drawn(first) / 4;
    } else {
      for (int k = 0; k < size; ++k) scratch.blocks[k] = storage.drawn(first + k) / 4;
      list.blocks = scratch.blocks.data();
    }
    return size;
  }

  /// Writes the position (0 to 3) of each slot's next word in the block that list() names.
  void find_positions(std::uint64_t first, int count, std::uint32_t* positions) const {
    const std::uint32_t* const low = storage.slot(first).low;
    for (int k = 0; k < count; ++k) positions[k] = low[k] % 4;
  }

  /// Moves the slots on to new positions, which count words from the blocks that list() named.
  void move_to(std::uint64_t first, int count, const std::uint32_t* positions) const {
    const auto [low, high] = storage.slot(first);
    std::uint32_t any = 0;
    for (int k = 0; k < count; ++k) any |= low[k] + positions[k];
    if (any < Storage::Slot::marker) {  // no slot carries or is held, so the loop can be vectorised
      for (int k = 0; k < count; ++k) low[k] += positions[k] - low[k] % 4;
      return;
    }
    for (int k = 0; k < count; ++k) {
      typename Storage::Slot{low + k, high + k}.advance_by(positions[k] - low[k] % 4);
    }
  }

  Storage storage;
  std::uint64_t first_id;
};

}  // namespace krng::detail

#endif

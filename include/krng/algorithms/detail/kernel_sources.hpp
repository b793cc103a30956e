// Where the items of krng::parallel_for and krng::parallel_reduce get their generators.
//
// item(i...) returns an object whose member `generator` goes to the body. A source whose blocks can
// be computed ahead (`is_philox`) also has item_ahead(ahead, number, i...) and list(...).
#ifndef KRNG_ALGORITHMS_DETAIL_KERNEL_SOURCES_HPP
#define KRNG_ALGORITHMS_DETAIL_KERNEL_SOURCES_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/streams/detail/look_ahead.hpp>
#include <krng/streams/detail/pool_storage.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// Item (i...) gets streams(i...).
struct FromStreams {
  static constexpr bool is_philox = true;

  struct Item {
    Generator generator;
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

  /// The first blocks of consecutive items.
  [[nodiscard]] BlockList list(std::uint64_t first, int /*size*/,
                               LookAhead::Scratch& /*scratch*/) const {
    return {streams.key(), streams.mask(),
            first,         first_block(Domain::id),
            nullptr,       LookAhead::counting.data(),
            nullptr};
  }

  Streams streams;
};

/// Item i gets the engine of a pool's slot i, which is written back when the item ends. The range
/// was checked before the launch.
template <class MemorySpace, class Engine>
struct FromPool {
  static constexpr bool is_philox = false;
  using Storage = PoolStorage<MemorySpace, Engine>;

  struct Item {
    KOKKOS_FORCEINLINE_FUNCTION ~Item() { slot.store(generator); }

    Engine generator;
    typename Storage::Slot slot;
  };

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Item item(std::uint64_t i) const {
    return {storage.load(i, first_id + i), storage.slot(i)};
  }

  Storage storage;
  std::uint64_t first_id;
};

/// A Philox slot comes as a Generator, so one body serves a pool and streams alike.
template <class MemorySpace>
struct FromPool<MemorySpace, Philox4x32> {
  static constexpr bool is_philox = true;
  using Storage = PoolStorage<MemorySpace, Philox4x32>;

  struct Item {
    KOKKOS_FORCEINLINE_FUNCTION ~Item() {
      require(generator.impl_is_slots_own(),
              "krng: a kernel's body moved its generator away or replaced it, so the pool would "
              "repeat its draws; use the generator by reference");
      KOKKOS_IF_ON_HOST((if (generator.impl_cursor().is_set()) {
        slot.advance_by(generator.impl_cursor().drawn());
        return;
      }))
      slot.store(generator.impl_engine());
    }

    Generator generator;
    typename Storage::Slot slot;
  };

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Item item(std::uint64_t i) const {
    return {Generator(storage.load(i, first_id + i), SlotsOwn()), storage.slot(i)};
  }

  [[nodiscard, gnu::always_inline]] Item item_ahead(LookAhead& ahead, std::uint64_t number,
                                                    std::uint64_t i) const {
    return {Generator(ahead, number, *storage.slot(i).low % 4, true), storage.slot(i)};
  }

  /// The blocks that hold the next words of consecutive slots.
  [[nodiscard]] BlockList list(std::uint64_t first, int size, LookAhead::Scratch& scratch) const {
    const Streams family = storage.family();
    const std::uint64_t block = first_block(Domain::pool);
    if (storage.in_step(first, size)) {
      return {family.key(),     family.mask(),
              first_id + first, block + storage.drawn(first) / 4,
              nullptr,          LookAhead::counting.data(),
              nullptr};
    }
    for (int k = 0; k < size; ++k) scratch.blocks[k] = storage.drawn(first + k) / 4;
    return {family.key(),
            family.mask(),
            first_id + first,
            block,
            nullptr,
            LookAhead::counting.data(),
            scratch.blocks.data()};
  }

  Storage storage;
  std::uint64_t first_id;
};

}  // namespace krng::detail

#endif

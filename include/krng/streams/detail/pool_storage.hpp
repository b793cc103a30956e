// How a Pool keeps its slots in memory. The `family` is the Streams that seeded the pool.
//
// Everything that a reseed changes lies in a View, so that the copies of the pool in functors see
// the change. A View also holds the `replaced` flag, which tells those copies that the pool has
// moved to a larger storage.
#ifndef KRNG_STREAMS_DETAIL_POOL_STORAGE_HPP
#define KRNG_STREAMS_DETAIL_POOL_STORAGE_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/engines/philox.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

struct PoolHeader {
  Streams family;
  std::uint32_t replaced;
};

/// The general storage holds a whole engine in each slot. It keeps the family to seed the slots
/// that a resize adds, and so that a load can refuse to mix checkpoints of different seeds.
template <class MemorySpace, class Engine>
class PoolStorage {
 public:
  /// Points to one slot. It holds no View, so that making a lease changes no reference count.
  struct Slot {
    Engine* state;
    KOKKOS_FORCEINLINE_FUNCTION void store(const Engine& engine) const { *state = engine; }
  };

  PoolStorage() = default;

  template <class ExecutionSpace>
  PoolStorage(const ExecutionSpace& exec, std::uint64_t size)
      : states_(Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::Pool"), size),
        header_(Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::Pool::family")) {}

  [[nodiscard]] KOKKOS_FUNCTION std::int64_t capacity() const { return states_.extent(0); }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Slot slot(std::uint64_t i) const {
    return {states_.data() + i};
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Engine load(std::uint64_t i,
                                                        std::uint64_t /*id*/) const {
    return states_.data()[i];
  }

  KOKKOS_FUNCTION void seed(std::uint64_t i, std::uint64_t id, const Streams& streams) const {
    slot(i).store(seed_engine<Engine>(streams.impl_engine(Domain::pool, id)));
  }

  KOKKOS_FUNCTION void copy(std::uint64_t i, const PoolStorage& from) const {
    slot(i).store(*from.slot(i).state);
  }

  [[nodiscard]] KOKKOS_FUNCTION Streams family() const { return header_.data()->family; }
  KOKKOS_FUNCTION void set_family(const Streams& streams) const { *header_.data() = {streams, 0}; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint32_t& replaced() const {
    return header_.data()->replaced;
  }

 private:
  Kokkos::View<Engine*, MemorySpace> states_;
  Kokkos::View<PoolHeader, MemorySpace> header_;
};

/// A Philox slot holds only the number of words drawn, since the family and the slot's id give the
/// rest. The low and high halves of those counts are in separate arrays, because the high halves
/// seldom change and a launch then need not write them.
template <class MemorySpace>
class PoolStorage<MemorySpace, Philox4x32> {
 public:
  struct Slot {
    std::uint32_t* low;
    std::uint32_t* high;

    KOKKOS_FORCEINLINE_FUNCTION void store(const Philox4x32& engine) const {
      const std::uint64_t drawn = engine.offset() - 4 * first_block(Domain::pool);
      *low = static_cast<std::uint32_t>(drawn);
      if ((drawn >> 32) != 0) *high = static_cast<std::uint32_t>(drawn >> 32);
    }

    [[gnu::always_inline]] void advance_by(std::uint64_t count) const {
      const std::uint64_t sum = *low + count;
      *low = static_cast<std::uint32_t>(sum);
      if (__builtin_expect((sum >> 32) != 0, 0)) *high += static_cast<std::uint32_t>(sum >> 32);
    }
  };

  PoolStorage() = default;

  template <class ExecutionSpace>
  PoolStorage(const ExecutionSpace& exec, std::uint64_t size)
      : words_(Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::Pool"),
               2 * size + family_words + 1),
        size_(size) {}

  [[nodiscard]] KOKKOS_FUNCTION std::int64_t capacity() const { return size_; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Slot slot(std::uint64_t i) const {
    return {words_.data() + i, words_.data() + size_ + i};
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Philox4x32 load(std::uint64_t i,
                                                            std::uint64_t id) const {
    Philox4x32 engine = family().impl_engine(Domain::pool, id);
    engine.discard(drawn(i));
    return engine;
  }

  KOKKOS_FUNCTION void seed(std::uint64_t i, std::uint64_t /*id*/,
                            const Streams& /*family*/) const {
    set_drawn(i, 0);
  }

  KOKKOS_FUNCTION void copy(std::uint64_t i, const PoolStorage& from) const {
    set_drawn(i, from.drawn(i));
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t drawn(std::uint64_t i) const {
    return join(*slot(i).low, *slot(i).high);
  }

  /// Whether `count` slots from `first` on have all drawn the same number of words.
  [[nodiscard]] bool in_step(std::uint64_t first, std::size_t count) const {
    const auto [low, high] = slot(first);
    return std::equal(low + 1, low + count, low) && std::equal(high + 1, high + count, high);
  }

  KOKKOS_FUNCTION void set_drawn(std::uint64_t i, std::uint64_t count) const {
    *slot(i).low = static_cast<std::uint32_t>(count);
    *slot(i).high = static_cast<std::uint32_t>(count >> 32);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Streams family() const {
    const std::uint32_t* words = words_.data() + 2 * size_;
    return Streams::from_bits(join(words[0], words[1]), join(words[2], words[3]));
  }

  KOKKOS_FUNCTION void set_family(const Streams& streams) const {
    std::uint32_t* words = words_.data() + 2 * size_;
    words[0] = static_cast<std::uint32_t>(streams.key());
    words[1] = static_cast<std::uint32_t>(streams.key() >> 32);
    words[2] = static_cast<std::uint32_t>(streams.mask());
    words[3] = static_cast<std::uint32_t>(streams.mask() >> 32);
    replaced() = 0;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint32_t& replaced() const {
    return words_.data()[2 * size_ + family_words];
  }

 private:
  static constexpr std::uint64_t family_words = 4;

  KOKKOS_FORCEINLINE_FUNCTION static std::uint64_t join(std::uint32_t low, std::uint32_t high) {
    return low | (std::uint64_t{high} << 32);
  }

  Kokkos::View<std::uint32_t*, MemorySpace> words_;  // low halves, high halves, family, flag
  std::uint64_t size_ = 0;
};

}  // namespace krng::detail

#endif

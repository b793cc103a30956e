// How a Pool keeps its slots in memory. slot_hold.hpp says what it means to hold one.
#ifndef KRNG_STREAMS_DETAIL_POOL_STORAGE_HPP
#define KRNG_STREAMS_DETAIL_POOL_STORAGE_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/engines/detail/buffered_philox.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/slot_hold.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// What a reseed or a resize changes. It lies in the pool's memory, so that the copies of the pool
/// in functors see the change.
struct PoolHeader {
  Streams family;         // the Streams that seeded the pool
  std::uint32_t version;  // a copy of the pool that has another version is refused
};

/// An array of words, with the header before them.
template <class Word, class MemorySpace>
class PoolMemory {
 public:
  PoolMemory() = default;

  template <class ExecutionSpace>
  PoolMemory(const ExecutionSpace& exec, std::uint64_t capacity, std::uint64_t words_in_slot)
      : memory_(Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::Pool"),
                header_words + capacity * words_in_slot),
        capacity_(capacity) {}

  /// The number of slots that there is room for.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t capacity() const { return capacity_; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION PoolHeader& header() const {
    return *reinterpret_cast<PoolHeader*>(memory_.data());
  }

 protected:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Word* words() const {
    return memory_.data() + header_words;
  }

 private:
  // The header has a cache line of a GPU to itself, so that the slots start at one too.
  static constexpr std::uint64_t header_words = 128 / sizeof(Word);

  Kokkos::View<Word*, MemorySpace> memory_;
  std::uint64_t capacity_ = 0;
};

/// The general storage has a whole engine in each slot, padded to whole 64-bit words.
template <class MemorySpace, class Engine>
class PoolStorage : public PoolMemory<std::uint64_t, MemorySpace> {
  static constexpr int length = (sizeof(Engine) + 7) / 8;
  using Words = Kokkos::Array<std::uint64_t, length>;
  // Room for an engine, which may have no default constructor. Its bytes are copied in, since a
  // compiler may assume that a store of 64-bit words does not change an engine's smaller ones.
  union Both {
    Words words;
    Engine engine;
  };

 public:
  /// Points to one slot. It has no View, so that making a lease changes no reference count.
  struct Slot {
    /// Any 64 bits with no pattern would do. An engine's first word has them by chance once in 2^64
    /// leases, which is then taken for a second user.
    static constexpr std::uint64_t marker = 0xB7E151628AED2A6BU;

    [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_held() const { return words[0] == marker; }

    KOKKOS_FORCEINLINE_FUNCTION void store(const Engine& engine) const {
      Words all{};
      __builtin_memcpy(all.data(), &engine, sizeof(Engine));
      KRNG_UNROLL
      for (int w = 0; w < length; ++w) words[w] = all[w];
    }

    std::uint64_t* words;
  };

  PoolStorage() = default;

  template <class ExecutionSpace>
  PoolStorage(const ExecutionSpace& exec, std::uint64_t capacity)
      : PoolMemory<std::uint64_t, MemorySpace>(exec, capacity, length) {}

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Slot slot(std::uint64_t i) const {
    return {this->words() + i * length};
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Engine load(std::uint64_t i) const {
    Words all{};
    KRNG_UNROLL
    for (int w = 0; w < length; ++w) all[w] = slot(i).words[w];
    Both both{};
    __builtin_memcpy(static_cast<void*>(&both.engine), all.data(), sizeof(Engine));
    return both.engine;
  }

  /// Returns the engine of a slot, and holds the slot until an engine is stored in it. It fails
  /// unless `is_current`, but only after reading the slot, so that a GPU waits for all reads at
  /// once.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Engine hold(std::uint64_t i, std::uint64_t /*id*/,
                                                        bool is_current = true) const {
    const Engine engine = load(i);
    require_current_copy(is_current);
    put_marker(slot(i).words, Slot::marker);
    return engine;
  }

  KOKKOS_FUNCTION void seed(std::uint64_t i, std::uint64_t id, const Streams& family) const {
    slot(i).store(seed_engine<Engine>(family.impl_engine(Domain::pool, id)));
  }

  KOKKOS_FUNCTION void copy(std::uint64_t i, const PoolStorage& from) const {
    slot(i).store(from.load(i));
  }
};

/// A Philox slot has only the number of words drawn, since the family and the slot's id give the
/// rest. The low 31 bits of those counts are in one array and the high bits in another, because the
/// high bits seldom change and a launch then need not write them.
template <class MemorySpace>
class PoolStorage<MemorySpace, Philox4x32> : public PoolMemory<std::uint32_t, MemorySpace> {
 public:
  struct Slot {
    static constexpr std::uint64_t first_word = 4 * first_block(Domain::pool);
    static constexpr int low_bits = 31;
    static constexpr std::uint32_t marker = std::uint32_t{1} << low_bits;

    [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_held() const { return *low == marker; }

    [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t high_part() const {
      return std::uint64_t{*high} << low_bits;
    }

    KOKKOS_FORCEINLINE_FUNCTION void store(const BufferedPhilox& engine) const {
      store(engine.offset() - first_word);
    }

    KOKKOS_FORCEINLINE_FUNCTION void store(std::uint64_t count) const {
      *low = count % marker;
      if (__builtin_expect(count >= marker, 0))
        *high = static_cast<std::uint32_t>(count >> low_bits);
    }

    /// Moves on a slot that was not held. One comparison finds both a carry and a holder.
    [[gnu::always_inline]] void advance_by(std::uint64_t count) const {
      std::uint64_t sum = *low + count;
      if (__builtin_expect(sum >= marker, 0)) {
        require_slot_free(!is_held());
        *high += static_cast<std::uint32_t>(sum >> low_bits);
        sum %= marker;
      }
      *low = static_cast<std::uint32_t>(sum);
    }

    std::uint32_t* low;
    std::uint32_t* high;
  };

  PoolStorage() = default;

  template <class ExecutionSpace>
  PoolStorage(const ExecutionSpace& exec, std::uint64_t capacity)
      : PoolMemory<std::uint32_t, MemorySpace>(exec, capacity, 2) {}

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Slot slot(std::uint64_t i) const {
    return {this->words() + i, this->words() + this->capacity() + i};
  }

  /// The engine of a slot, moved on by so many blocks' words.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION BufferedPhilox engine(std::uint64_t i, std::uint64_t id,
                                                                  std::uint64_t blocks = 0) const {
    const Streams family = this->header().family;
    const std::uint64_t high = slot(i).high_part();
    const std::uint32_t low = *slot(i).low;
    return {family.key(), family.mask() ^ id,
            first_block(Domain::pool) + high / 4 + low / 4 + blocks, low % 4};
  }

  /// It reads all before it checks, since a GPU would otherwise wait for one read after another.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION BufferedPhilox hold(std::uint64_t i, std::uint64_t id,
                                                                bool is_current = true) const {
    BufferedPhilox held = engine(i, id);
    require_current_copy(is_current);
    put_marker(slot(i).low, Slot::marker);
    return held;
  }

  KOKKOS_FUNCTION void seed(std::uint64_t i, std::uint64_t /*id*/,
                            const Streams& /*family*/) const {
    set_drawn(i, 0);
  }

  KOKKOS_FUNCTION void copy(std::uint64_t i, const PoolStorage& from) const {
    set_drawn(i, from.drawn(i));
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t drawn(std::uint64_t i) const {
    return slot(i).high_part() + *slot(i).low;
  }

  /// Whether `count` slots from `first` on have all drawn the same number of words.
  [[nodiscard]] bool in_step(std::uint64_t first, std::size_t count) const {
    const auto [low, high] = slot(first);
    return std::equal(low + 1, low + count, low) && std::equal(high + 1, high + count, high);
  }

  KOKKOS_FUNCTION void set_drawn(std::uint64_t i, std::uint64_t count) const {
    *slot(i).low = count % Slot::marker;
    *slot(i).high = static_cast<std::uint32_t>(count >> Slot::low_bits);
  }
};

}  // namespace krng::detail

#endif

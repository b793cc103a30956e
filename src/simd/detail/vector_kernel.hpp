// Philox for an instruction set whose registers are made of 128-bit groups. Each Isa class has a
// namespace of its own, so the linker cannot swap one set's code for another's.
#ifndef KRNG_SRC_SIMD_DETAIL_VECTOR_KERNEL_HPP
#define KRNG_SRC_SIMD_DETAIL_VECTOR_KERNEL_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/engines/detail/block_list.hpp>
#include <krng/engines/detail/philox_rounds.hpp>

#include "vector_lanes.hpp"

namespace krng::detail {

/// The keys of Philox's rounds, computed once and kept in memory. A vector instruction can read a
/// key from memory at no extra cost, but needs another instruction to take it from an integer
/// register.
class RoundKeys {
 public:
  /// One half of the key, for philox_rounds. That function adds a constant to get the next round's
  /// key, so here `+` just moves to the next stored one.
  struct Half {
    KRNG_FORCEINLINE Half operator+(std::uint32_t /*step*/) const { return {value + 1}; }
    const std::uint64_t* value;
  };

  KRNG_FORCEINLINE explicit RoundKeys(std::uint64_t key) {
    for (std::uint64_t round = 0; round < philox_round_count; ++round) {
      low_[round] = key + round * philox_low_key_step;
      high_[round] = (key >> 32) + round * philox_high_key_step;
    }
  }

  [[nodiscard]] KRNG_FORCEINLINE Half low() const { return {low_}; }
  [[nodiscard]] KRNG_FORCEINLINE Half high() const { return {high_}; }

 private:
  std::uint64_t low_[philox_round_count];
  std::uint64_t high_[philox_round_count];
};

/// Philox words, each in the low half of a 64-bit lane. That is where the multiply instruction
/// reads its operands and leaves the low half of the product. The high halves hold junk.
template <class Isa, int N, bool shifts_by_load = false>
struct VectorWords {
  Pack<typename Isa::U64, N> lanes;

  friend KRNG_FORCEINLINE VectorWords operator^(const VectorWords& a, const VectorWords& b) {
    return {a.lanes ^ b.lanes};
  }
  friend KRNG_FORCEINLINE VectorWords operator^(const VectorWords& a, std::uint32_t b) {
    return {a.lanes ^ b};
  }
  friend KRNG_FORCEINLINE VectorWords operator^(const VectorWords& a, RoundKeys::Half b) {
    return {a.lanes ^ *b.value};
  }
  friend KRNG_FORCEINLINE VectorWords operator+(const VectorWords& a, std::uint32_t b) {
    return {a.lanes + b};
  }
  friend KRNG_FORCEINLINE Product<VectorWords> multiply(const VectorWords& a, std::uint32_t b) {
    const auto product = a.times(b);
    return {{high_halves(product)}, {product}};
  }

  KRNG_FORCEINLINE static auto broadcast(std::uint32_t w) {
    KRNG_RETURN_EACH(typename Isa::U64{} + w);
  }

  /// This word in the low half of each lane and `high` in the high half.
  [[nodiscard]] KRNG_FORCEINLINE auto with(const VectorWords& high) const {
    KRNG_RETURN_EACH(Isa::join(lanes.part[i], high.lanes.part[i]));
  }

  /// Returns the words without the junk, in half as many registers.
  [[nodiscard]] KRNG_FORCEINLINE Pack<typename Isa::U32, N / 2> packed() const {
    Pack<typename Isa::U32, N / 2> words;
    KRNG_UNROLL
    for (int i = 0; i < N / 2; ++i) {
      words.part[i] = Isa::low_halves(lanes.part[2 * i], lanes.part[2 * i + 1]);
    }
    return words;
  }

 private:
  [[nodiscard]] KRNG_FORCEINLINE auto times(std::uint32_t b) const {
    KRNG_RETURN_EACH(Isa::multiply(lanes.part[i], typename Isa::U64{} + b));
  }
  KRNG_FORCEINLINE static auto high_halves(const Pack<typename Isa::U64, N>& x) {
    if constexpr (shifts_by_load) {
      KRNG_RETURN_EACH(i % 2 == 0 ? Isa::high_halves_by_load(x.part[i])
                                  : Isa::high_halves(x.part[i]));
    } else {
      KRNG_RETURN_EACH(Isa::high_halves(x.part[i]));
    }
  }
};

/// The Philox kernels of one instruction set. They compute N registers of blocks at a time, where N
/// is chosen to keep the processor busy without spilling registers.
template <class Isa, int N>
struct VectorKernel {
  using U64 = typename Isa::U64;
  using Operations = Isa;
  static constexpr int width = sizeof(U64) / 8;
  static constexpr int blocks = N * width;

  /// The model of lanes for a sampler of T, in which a value of T takes four registers.
  template <class T>
  using Lanes = VectorLanes<Isa, 4 * sizeof(U64) / sizeof(T)>;
  /// The model of lanes for short loops, in which a 32-bit word takes four registers.
  using NarrowLanes = VectorLanes<Isa, sizeof(U64)>;
  template <int lanes>
  using LaneWords = VectorWords<Isa, lanes / width>;

  /// A function that computes one block for each lane, for the list's entries from k on. Each is
  /// the block that comes `more` after the entry's own. `keys` is read only if the list has no
  /// keys.
  template <int lanes>
  using ComputeLanes = void (*)(const BlockList& list, const RoundKeys& keys, std::ptrdiff_t k,
                                std::uint64_t more, LaneWords<lanes>* out);

  template <int lanes>
  static ComputeLanes<lanes> compute_lanes_for(const BlockList& list) {
    if (list.keys != nullptr) return compute_lanes<lanes, Arrays::ids_and_keys>;
    if (list.ids != nullptr) return compute_lanes<lanes, Arrays::ids>;
    if (list.blocks != nullptr) return compute_lanes<lanes, Arrays::first_blocks>;
    return compute_lanes<lanes, Arrays::none>;
  }

  /// A shortcut for a sampler that turns each pair of words into a pair of values. It writes the
  /// values of one block for each of `count` entries. The words never leave the registers, which
  /// makes the cheapest samplers a tenth faster than they are through an engine.
  ///
  /// `count` must be at least `blocks`. The list's ids must all have the same high half, and it
  /// must have no array of keys or blocks.
  template <bool shifts_by_load, class Sampler, class T>
  KRNG_FORCEINLINE static void map_run(const Sampler sampler, const BlockList list, int count,
                                       T* out) {
    using Words = VectorWords<Isa, N, shifts_by_load>;
    using Model = VectorLanes<Isa, N * sizeof(U64) / sizeof(T)>;
    using Bits = typename Model::template Bits<T>;
    // Three words of the counter are the same for every entry, so the compiler can move part of the
    // first two rounds out of the loop.
    const Words w0{Words::broadcast(static_cast<std::uint32_t>(list.first_block))};
    const Words w1{Words::broadcast(static_cast<std::uint32_t>(list.first_block >> 32))};
    const std::uint64_t first_id = list.ids != nullptr ? list.ids[0] : list.first_id;
    const Words w3{Words::broadcast(static_cast<std::uint32_t>((first_id ^ list.mask) >> 32))};
    for (int next = 0; next < count; next += blocks) {
      const int k = next < count - blocks ? next : count - blocks;  // the last step may overlap
      const auto ids =
          list.ids != nullptr ? in_block_order(list.ids + k) : block_order() + (first_id + k);
      const Words w2{ids ^ list.mask};
      const auto x = philox_rounds<Words>({w0, w1, w2, w3}, list.key);
      const Bits words[] = {bit_cast<Bits>(x.w0.with(sizeof(T) == 4 ? x.w2 : x.w1)),
                            bit_cast<Bits>(sizeof(T) == 4 ? x.w1.with(x.w3) : x.w2.with(x.w3))};
      T* const to = out + k * (16 / sizeof(T));
      if constexpr (Sampler::values_together == 1) {
        // As one Pack, the two values' long chains of dependent instructions overlap.
        using Both = VectorLanes<Isa, 2 * Model::count>;
        const auto both = sampler.map.template apply<Both>(joined(words[0], words[1])).bits();
        store_interleaved(half_of<0>(both), half_of<1>(both), to);
      } else {
        const auto values = sampler.template from_words<2, Model>(words);
        store_interleaved(bit_cast<Bits>(values[0]), bit_cast<Bits>(values[1]), to);
      }
    }
  }

  /// The two functions of BlockKernels.
  static void list_blocks(const BlockList& list, int begin, int end, std::uint32_t* out,
                          int row_length) {
    if (row_length == BlockKernels::short_row)
      return list_rows<BlockKernels::short_row>(list, begin, end, out);
    list_rows<BlockKernels::long_row>(list, begin, end, out);
  }

  static void run_blocks(std::uint64_t key, std::uint64_t stream, std::uint64_t block, int count,
                         std::uint32_t* out) {
    if (count == 1) return store_philox_block(key, stream, block, out);  // sooner than by SIMD
    int k = 0;
    for (; count - k > blocks - width; k += blocks)
      run_some<N>(key, stream, block + k, out + 4 * k);
    for (; k < count; k += width) run_some<1>(key, stream, block + k, out + 4 * k);
  }

 private:
  static_assert(BlockKernels::group % width == 0);

  /// The arrays that a list has.
  enum class Arrays { none, first_blocks, ids, ids_and_keys };

  template <int row>
  static void list_rows(const BlockList& list, int begin, int end, std::uint32_t* out) {
    if (list.keys != nullptr) return list_all<row, Arrays::ids_and_keys>(list, begin, end, out);
    if (list.ids != nullptr) return list_all<row, Arrays::ids>(list, begin, end, out);
    if (list.blocks != nullptr) return list_all<row, Arrays::first_blocks>(list, begin, end, out);
    list_all<row, Arrays::none>(list, begin, end, out);
  }

  /// It takes the list by value, so that no store can change it and it stays in registers.
  template <int row, Arrays arrays>
  KRNG_FORCEINLINE static void list_all(BlockList list, int k, int end, std::uint32_t* out) {
    for (; end - k > blocks - width; k += blocks) list_some<row, arrays, N>(list, k, out);
    for (; k < end; k += width) list_some<row, arrays, 1>(list, k, out);
  }

  /// Computes the blocks of the entries from k on, as many as fill `registers` registers.
  template <Arrays arrays, int registers, class Key>
  KRNG_FORCEINLINE static PhiloxBlock<VectorWords<Isa, registers>> blocks_of(const BlockList& list,
                                                                             std::ptrdiff_t k,
                                                                             std::uint64_t more,
                                                                             Key key0, Key key1) {
    using Words = VectorWords<Isa, registers>;
    using Entries = VectorLanes<Isa, registers * width>;
    constexpr bool has_ids = arrays == Arrays::ids || arrays == Arrays::ids_and_keys;
    auto block = Entries::broadcast(list.first_block + more);
    if (arrays == Arrays::first_blocks || (has_ids && list.blocks != nullptr)) {
      block = block + Entries::load(list.blocks + k);
    }
    PhiloxBlock<Words> x{{block}, {block >> 32}, {}, {}};
    if constexpr (has_ids) {
      x.w2 = {Entries::load(list.ids + k) ^ list.mask};
      x.w3 = {x.w2.lanes >> 32};
    } else {
      x.w2 = {(counting<registers>() + (list.first_id + k)) ^ list.mask};
      x.w3 = {Entries::broadcast((list.first_id ^ list.mask) >> 32)};
    }
    if constexpr (arrays == Arrays::ids_and_keys) {
      const auto key = Entries::load(list.keys + k);
      return philox_rounds(x, Words{key}, Words{key >> 32});
    } else {
      return philox_rounds(x, key0, key1);
    }
  }

  template <int lanes, Arrays arrays>
  static void compute_lanes(const BlockList& __restrict list, const RoundKeys& __restrict keys,
                            std::ptrdiff_t k, std::uint64_t more,
                            LaneWords<lanes>* __restrict out) {
    constexpr int step = 4;
    KRNG_UNROLL
    for (int first = 0; first < lanes / width; first += step) {
      const auto x =
          blocks_of<arrays, step>(list, k + first * width, more, keys.low(), keys.high());
      KRNG_UNROLL
      for (int i = 0; i < step; ++i) {
        out[0].lanes.part[first + i] = x.w0.lanes.part[i];
        out[1].lanes.part[first + i] = x.w1.lanes.part[i];
        out[2].lanes.part[first + i] = x.w2.lanes.part[i];
        out[3].lanes.part[first + i] = x.w3.lanes.part[i];
      }
    }
  }

  template <int row, Arrays arrays, int registers>
  KRNG_FORCEINLINE static void list_some(const BlockList& list, std::ptrdiff_t k,
                                         std::uint32_t* out) {
    const auto x = blocks_of<arrays, registers>(list, k, 0, static_cast<std::uint32_t>(list.key),
                                                static_cast<std::uint32_t>(list.key >> 32));
    const auto first = x.w0.with(x.w1);
    const auto second = x.w2.with(x.w3);
    out += k * row;
    KRNG_UNROLL
    for (int i = 0; i < registers; ++i, out += width * row) {
      if constexpr (row == BlockKernels::short_row) {
        Isa::store_pairs(first.part[i], second.part[i], out);
      } else {
        // Interleaving leaves a whole block in each 128-bit group: the even entries in one
        // register, and the odd ones in the other.
        Isa::store_groups(Isa::interleave_low(first.part[i], second.part[i]), out, 2 * row);
        Isa::store_groups(Isa::interleave_high(first.part[i], second.part[i]), out + row, 2 * row);
      }
    }
  }

  template <int registers>
  KRNG_FORCEINLINE static void run_some(std::uint64_t key, std::uint64_t stream,
                                        std::uint64_t first_block, std::uint32_t* out) {
    using Words = VectorWords<Isa, registers>;
    const auto block = block_order<registers>() + first_block;
    const auto x =
        philox_rounds<Words>({{block},
                              {block >> 32},
                              {Words::broadcast(static_cast<std::uint32_t>(stream))},
                              {Words::broadcast(static_cast<std::uint32_t>(stream >> 32))}},
                             key);
    store_interleaved(x.w0.with(x.w1), x.w2.with(x.w3), out);
  }

  template <class Vector, int registers, class T>
  KRNG_FORCEINLINE static void store_interleaved(const Pack<Vector, registers>& first,
                                                 const Pack<Vector, registers>& second, T* out) {
    KRNG_UNROLL
    for (int i = 0; i < registers; ++i) {
      const auto lower = Isa::interleave_low(first.part[i], second.part[i]);
      const auto upper = Isa::interleave_high(first.part[i], second.part[i]);
      std::memcpy(out + (2 * i) * sizeof(U64) / sizeof(T), &lower, sizeof(U64));
      std::memcpy(out + (2 * i + 1) * sizeof(U64) / sizeof(T), &upper, sizeof(U64));
    }
  }

  /// 0, 1, 2, ...
  template <int registers>
  KRNG_FORCEINLINE static Pack<U64, registers> counting() {
    Pack<U64, registers> numbers{};
    KRNG_UNROLL
    for (int i = 0; i < registers; ++i) {
      KRNG_UNROLL
      for (int k = 0; k < width; ++k) numbers.part[i][k] = i * width + k;
    }
    return numbers;
  }

  /// Returns the order in which to deal blocks to the lanes. Interleaving works within 128-bit
  /// groups, and with this order it leaves the blocks as they must lie in memory, so no value has
  /// to cross between groups.
  template <int registers = N>
  KRNG_FORCEINLINE static Pack<U64, registers> block_order() {
    auto order = counting<registers>();
    KRNG_UNROLL
    for (int i = 0; i < registers; ++i) order.part[i] = Isa::to_block_order(order.part[i]);
    return order;
  }

  KRNG_FORCEINLINE static Pack<U64, N> in_block_order(const std::uint64_t* ids) {
    const auto in_order = VectorLanes<Isa, blocks>::load(ids);
    KRNG_RETURN_EACH(Isa::to_block_order(in_order.part[i]));
  }
};

}  // namespace krng::detail

#endif

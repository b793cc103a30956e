// The bulk kernels for an instruction set with 128-bit groups of lanes. Each Isa class has a
// namespace of its own, so the linker cannot swap one set's code for another's.
#ifndef KRNG_SRC_SIMD_DETAIL_VECTOR_KERNEL_HPP
#define KRNG_SRC_SIMD_DETAIL_VECTOR_KERNEL_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/engines/detail/philox_rounds.hpp>

#include "vector_lanes.hpp"

namespace krng::detail {

/// Philox words, each in the low half of a 64-bit lane, which is where the multiplier reads and
/// where it leaves the low product. The high halves hold leftovers.
template <class Isa, int N>
struct VectorWords {
  Pack<typename Isa::U64, N> lanes;

  friend KRNG_FORCEINLINE VectorWords operator^(const VectorWords& a, const VectorWords& b) {
    return {a.lanes ^ b.lanes};
  }
  friend KRNG_FORCEINLINE VectorWords operator^(const VectorWords& a, std::uint32_t b) {
    return {a.lanes ^ b};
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

 private:
  [[nodiscard]] KRNG_FORCEINLINE auto times(std::uint32_t b) const {
    KRNG_RETURN_EACH(Isa::multiply(lanes.part[i], typename Isa::U64{} + b));
  }
  KRNG_FORCEINLINE static auto high_halves(const Pack<typename Isa::U64, N>& x) {
    KRNG_RETURN_EACH(Isa::high_halves(x.part[i]));
  }
};

template <class Isa, int N>
struct VectorKernel {
  using U64 = typename Isa::U64;
  static constexpr int width = sizeof(U64) / 8;
  static constexpr int blocks = N * width;

  /// The model in which a T takes N registers.
  template <class T>
  using Lanes = VectorLanes<Isa, N * sizeof(U64) / sizeof(T)>;

  template <class Map, class T>
  KRNG_FORCEINLINE static void draw(const Map& map, std::uint64_t key,
                                    PhiloxBlock<std::uint32_t> counter, std::uint32_t low, T* out) {
    using Words = VectorWords<Isa, N>;
    const auto [w0, w1, w2, w3] = philox_rounds<Words>({{Words::broadcast(counter.w0)},
                                                        {Words::broadcast(counter.w1)},
                                                        {(block_order() + low) ^ counter.w2},
                                                        {Words::broadcast(counter.w3)}},
                                                       key);

    // A map's first words in one register, and its second words in another.
    using Real = std::conditional_t<sizeof(T) == 4, float, double>;
    using Bits = typename Lanes<Real>::template Bits<Real>;
    auto first = bit_cast<Bits>(w0.with(sizeof(T) == 4 ? w2 : w1));
    auto second = bit_cast<Bits>(sizeof(T) == 4 ? w1.with(w3) : w2.with(w3));
    if constexpr (!std::is_same_v<Map, RawWords>) {
      const auto values = map_pair<Lanes<Real>>(map, first, second);
      first = values.first.bits();
      second = values.second.bits();
    }
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) {
      const auto lower = Isa::interleave_low(first.part[i], second.part[i]);
      const auto upper = Isa::interleave_high(first.part[i], second.part[i]);
      std::memcpy(out + (2 * i) * sizeof(U64) / sizeof(T), &lower, sizeof(U64));
      std::memcpy(out + (2 * i + 1) * sizeof(U64) / sizeof(T), &upper, sizeof(U64));
    }
  }

  /// The work of a BlockKernel.
  template <bool own_keys>
  KRNG_FORCEINLINE static void list_blocks(const BlockList& list, int begin, int end,
                                           std::uint32_t* out, int stride) {
    static_assert(BlockList::group % width == 0);
    int k = begin;
    for (; end - k > blocks - width; k += blocks) some_blocks<own_keys, N>(list, k, out, stride);
    for (; k < end; k += width) some_blocks<own_keys, 1>(list, k, out, stride);
  }

 private:
  /// The entries from k on that fill so many registers.
  template <bool own_keys, int registers>
  KRNG_FORCEINLINE static void some_blocks(const BlockList& list, int k, std::uint32_t* out,
                                           std::ptrdiff_t stride) {
    using Words = VectorWords<Isa, registers>;
    using Entries = VectorLanes<Isa, registers * width>;
    const auto block = Entries::load(list.blocks + k) + list.first_block;
    const auto stream = (Entries::load(list.ids + k) + list.first_id) ^ list.mask;
    PhiloxBlock<Words> x{{block}, {block >> 32}, {stream}, {stream >> 32}};
    if constexpr (own_keys) {
      const auto key = Entries::load(list.keys + k) ^ list.key;
      x = philox_rounds(x, Words{key}, Words{key >> 32});
    } else {
      x = philox_rounds(x, list.key);
    }

    // Interleaving leaves a whole block in each 128-bit group: the even entries in one register,
    // and the odd ones in the other.
    const auto first = x.w0.with(x.w1);
    const auto second = x.w2.with(x.w3);
    out += k * stride;
    KRNG_UNROLL
    for (int i = 0; i < registers; ++i, out += width * stride) {
      Isa::store_groups(Isa::interleave_low(first.part[i], second.part[i]), out, 2 * stride);
      Isa::store_groups(Isa::interleave_high(first.part[i], second.part[i]), out + stride,
                        2 * stride);
    }
  }

  /// Interleaving works within 128-bit groups. With the blocks dealt to the lanes in this order,
  /// it leaves them in the order of memory, and no value has to cross between groups.
  KRNG_FORCEINLINE static Pack<U64, N> block_order() {
    KRNG_RETURN_EACH(Isa::block_order() + static_cast<std::uint64_t>(i) * width);
  }
};

}  // namespace krng::detail

#endif

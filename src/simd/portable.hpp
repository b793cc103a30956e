// The kernels for any processor: one block at a time.
#ifndef KRNG_SRC_SIMD_PORTABLE_HPP
#define KRNG_SRC_SIMD_PORTABLE_HPP

#include <cstdint>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/engines/detail/philox_rounds.hpp>
#include <type_traits>

namespace krng::detail::portable {

struct Kernel {
  static constexpr int blocks = 1;

  template <class T>
  using Lanes = OneLane;

  template <class Map, class T>
  KRNG_FORCEINLINE static void draw(const Map& map, std::uint64_t key,
                                    PhiloxBlock<std::uint32_t> counter, std::uint32_t low, T* out) {
    counter.w2 ^= low;
    const auto [w0, w1, w2, w3] = philox_rounds(counter, key);
    if constexpr (std::is_same_v<T, double>) {
      store(map, w0 | (std::uint64_t{w1} << 32), w2 | (std::uint64_t{w3} << 32), out);
    } else {
      store(map, w0, w1, out);
      store(map, w2, w3, out + 2);
    }
  }

  static void list_blocks(const BlockList& list, int begin, int end, std::uint32_t* out,
                          int row_length) {
    for (int k = begin; k < end; ++k) {
      const BlockList::Entry entry = list.entry(k);
      store_philox_block(entry.key, entry.stream, entry.block, out + k * row_length);
    }
  }

  static void run_blocks(std::uint64_t key, std::uint64_t stream, std::uint64_t block, int count,
                         std::uint32_t* out) {
    for (int k = 0; k < count; ++k) store_philox_block(key, stream, block + k, out + 4 * k);
  }

 private:
  template <class Map, class Bits, class T>
  KRNG_FORCEINLINE static void store(const Map& map, Bits first, Bits second, T* out) {
    if constexpr (std::is_same_v<Map, RawWords>) {
      out[0] = first;
      out[1] = second;
    } else {
      const auto values = map_pair<OneLane>(map, first, second);
      out[0] = values.first.value();
      out[1] = values.second.value();
    }
  }
};

}  // namespace krng::detail::portable

#endif

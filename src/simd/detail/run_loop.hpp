// The loop over a run that all kernels share.
#ifndef KRNG_SRC_SIMD_DETAIL_RUN_LOOP_HPP
#define KRNG_SRC_SIMD_DETAIL_RUN_LOOP_HPP

#include <cstdint>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/engines/detail/philox_rounds.hpp>
#include <krng/streams/detail/domain.hpp>
#include <type_traits>

namespace krng::detail {

/// Fills a run with Kernel::blocks blocks at a time.
///
/// Kernel::draw(map, key, counter, low, out) draws the blocks whose counters have word 2 xored with
/// low, low + 1, ... The other three words stay the same through the inner
/// loop, and so the compiler takes part of Philox's first two rounds out of it.
template <class Kernel, class Map>
KRNG_FORCEINLINE void fill_run(const Map& shared_map, const FillRun& run,
                               typename Map::value_type* out) {
  using T = typename Map::value_type;
  constexpr std::uint64_t per_block = 16 / sizeof(T);
  constexpr std::uint64_t per_draw = Kernel::blocks * per_block;
  constexpr bool counts_blocks = std::is_same_v<Map, RawWords>;

  const Map map = shared_map;  // copies that no store can change
  const std::uint64_t key = run.key;
  const std::uint64_t mask = run.mask;
  std::uint64_t block = counts_blocks ? run.first : run.first / per_block;
  std::uint64_t skip = counts_blocks ? 0 : run.first % per_block;
  std::uint64_t left = counts_blocks ? run.count * per_block : run.count;

  while (left != 0) {
    const PhiloxBlock<std::uint32_t> counter{
        0, static_cast<std::uint32_t>(first_block(Domain::fill) >> 32),
        static_cast<std::uint32_t>(mask), static_cast<std::uint32_t>((block ^ mask) >> 32)};
    auto low = static_cast<std::uint32_t>(block);
    const std::uint64_t to_carry = ((std::uint64_t{1} << 32) - low) * per_block - skip;
    std::uint64_t count = left < to_carry ? left : to_carry;
    left -= count;
    block = (block | 0xFFFFFFFFU) + 1;

    for (; count != 0; low += Kernel::blocks) {
      // Only the ends of a run go through the buffer.
      const bool whole = skip == 0 && count >= per_draw;
      T buffer[per_draw];
      Kernel::draw(map, key, counter, low, whole ? out : buffer);
      std::uint64_t taken = per_draw;
      if (__builtin_expect(!whole, 0)) {
        taken = count < per_draw - skip ? count : per_draw - skip;
        for (std::uint64_t i = 0; i < taken; ++i) out[i] = buffer[skip + i];
        skip = 0;
      }
      out += taken;
      count -= taken;
    }
  }
}

}  // namespace krng::detail

#endif

#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_WORD_RUN_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_WORD_RUN_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/lanes.hpp>
#include <krng/engines/detail/block_list.hpp>
#include <krng/engines/detail/philox_rounds.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// How many words a work item draws at once. On a GPU they are one Philox block.
template <bool is_on_host>
inline constexpr int words_in_batch = is_on_host ? 512 : 2;

/// Random access to the 64-bit words of generator(domain, 0), which docs/specification.md defines.
struct WordRun {
  Streams streams;
  Domain domain;
  const BlockKernels* kernels;  // on the host

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t operator[](std::int64_t i) const {
    const auto block = philox_block(streams.key(), streams.mask(), first_block(domain) + i / 2);
    return i % 2 == 0 ? OneLane::join_halves(block.w1, block.w0)
                      : OneLane::join_halves(block.w3, block.w2);
  }

  /// Writes the words from `first` on, which must be even. A CPU writes `count` of them, and a GPU
  /// always a whole batch of two.
  template <bool is_on_host>
  KOKKOS_FORCEINLINE_FUNCTION void draw(std::int64_t first, int count, std::uint64_t* out) const {
    const std::uint64_t block = first_block(domain) + first / 2;
    std::uint32_t words[2 * words_in_batch<is_on_host>];
    if constexpr (is_on_host) {
      KOKKOS_IF_ON_HOST(
          (kernels->run(streams.key(), streams.mask(), block, (count + 1) / 2, words);))
    } else {
      store_philox_block(streams.key(), streams.mask(), block, words);
    }
    for (int k = 0; k < (is_on_host ? count : 2); ++k)
      out[k] = OneLane::join_halves(words[2 * k + 1], words[2 * k]);
  }
};

}  // namespace krng::detail

#endif

// Defines the values of a fill. Every CPU and GPU path computes exactly this.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_BLOCK_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_BLOCK_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/draw.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// The values of one block. If a block has K values, the element whose logical (row-major) index is
/// j gets value j % K of block j / K.
template <class Distribution>
KOKKOS_FORCEINLINE_FUNCTION auto fill_block(const Distribution& distribution,
                                            const Streams& streams, std::uint64_t block) {
  Generator generator(streams.impl_engine(Domain::fill, block));
  return draw<values_per_block<Distribution>>(distribution, generator);
}

/// The number of blocks whose values fit in `bytes`, kept within 2 to 2048. It sizes a tile.
template <class T, class Distribution>
constexpr int blocks_in(std::size_t bytes) {
  const std::size_t blocks = bytes / (sizeof(T) * values_per_block<Distribution>);
  return blocks > 2048 ? 2048 : (blocks < 2 ? 2 : static_cast<int>(blocks));
}

}  // namespace krng::detail

#endif

// What a fill's values are. Every path computes exactly this.
#ifndef KRNG_ALGORITHMS_DETAIL_FILL_BLOCK_HPP
#define KRNG_ALGORITHMS_DETAIL_FILL_BLOCK_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/distributions/draw.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// With K values a block, the element of logical index j is value j % K of block j / K.
template <class Distribution>
KOKKOS_FORCEINLINE_FUNCTION auto fill_block(const Distribution& distribution,
                                            const Streams& streams, std::uint64_t block) {
  Generator generator(streams.impl_engine(Domain::fill, block));
  return draw<values_per_block<Distribution>>(distribution, generator);
}

/// How many blocks a tile may have if its values are to take `bytes`; 2 to 2048.
template <class T, class Distribution>
constexpr int blocks_in(std::size_t bytes) {
  const std::size_t blocks = bytes / (sizeof(T) * values_per_block<Distribution>);
  return blocks > 2048 ? 2048 : (blocks < 2 ? 2 : static_cast<int>(blocks));
}

}  // namespace krng::detail

#endif

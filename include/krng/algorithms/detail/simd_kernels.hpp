// The bulk kernels that the library compiles for each instruction set.
#ifndef KRNG_ALGORITHMS_DETAIL_SIMD_KERNELS_HPP
#define KRNG_ALGORITHMS_DETAIL_SIMD_KERNELS_HPP

#include <cstdint>
#include <krng/algorithms/simd.hpp>
#include <krng/distributions/detail/maps.hpp>
#include <krng/engines/detail/block_list.hpp>

namespace krng::detail {

/// Philox's words as they are, for distributions that have no map. Its runs count whole blocks.
struct RawWords {
  using value_type = std::uint32_t;
};

/// Consecutive elements of a fill, by their logical index.
struct FillRun {
  std::uint64_t key;
  std::uint64_t mask;
  std::uint64_t first;
  std::int64_t count;
};

/// Compiled in the library, for RawWords and for each map in float and double.
template <class Map>
void simd_fill(SimdPath path, const Map& map, const FillRun& run, typename Map::value_type* out);

const BlockKernels& block_kernels(SimdPath path);

}  // namespace krng::detail

#endif

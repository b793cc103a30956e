// Which values a digest covers, and how they are hashed. This file needs no Kokkos runtime.
#ifndef KRNG_TOOLS_CATALOG_RECIPE_HPP
#define KRNG_TOOLS_CATALOG_RECIPE_HPP

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/distributions/draw.hpp>
#include <krng/streams/streams.hpp>

namespace krng::catalog {

/// Every route draws from Streams(digest_seed), starting at digest_first_id.
inline constexpr std::uint64_t digest_seed = 20111115;
inline constexpr std::uint64_t digest_first_id = 0;

/// The route "fill" fills a vector this long, so that it ends inside a block and inside a tile.
inline constexpr std::int64_t fill_length = 70001;

/// The other routes have this many items, each with values_per_item values. In "streams" they come
/// from draw_item, and in "pool" each value comes from a launch of its own.
inline constexpr std::int64_t item_count = 4096;
inline constexpr int values_per_item = 4;

/// Makes one plain call first, so that the draw<3> after it starts in the middle of a block.
template <class Distribution, class T>
KOKKOS_FUNCTION void draw_item(const Distribution& distribution, Generator generator, T* out) {
  if constexpr (detail::values_per_block<Distribution> == 1) {
    for (int i = 0; i < values_per_item; ++i) out[i] = distribution(generator);
  } else {
    out[0] = distribution(generator);
    const auto rest = draw<values_per_item - 1>(distribution, generator);
    for (int i = 1; i < values_per_item; ++i) out[i] = rest[i - 1];
  }
}

/// 64-bit FNV-1a (Fowler, Noll and Vo) of an array of scalars, each from its lowest byte up.
inline std::uint64_t digest(const void* data, std::size_t bytes, std::size_t scalar_size) {
  const std::size_t reverse = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? scalar_size - 1 : 0;
  std::uint64_t hash = 0xCBF29CE484222325;
  for (std::size_t i = 0; i < bytes; ++i) {
    hash = (hash ^ static_cast<const unsigned char*>(data)[i ^ reverse]) * 0x100000001B3;
  }
  return hash;
}

}  // namespace krng::catalog

#endif

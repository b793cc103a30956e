// Converts between two arrangements of a batch's scalars. As *planes*, scalar k of every item lies
// in plane k. As *items*, the scalars of each item lie together. The conversions are plain loops,
// which the compiler turns into shuffles when an item's length is a constant.
//
// The first template parameter gives each instruction set's code its own symbols.
#ifndef KRNG_SRC_SIMD_DETAIL_INTERLEAVE_HPP
#define KRNG_SRC_SIMD_DETAIL_INTERLEAVE_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace krng::detail {

/// The arguments are (to, from, distance between planes, number of items, scalars in an item).
using Rearrange = void (*)(void*, const void*, std::ptrdiff_t, std::ptrdiff_t, int);

/// If fixed_items or fixed_scalars is 0, the number is taken from the function's arguments instead.
template <class Set, class Plane, class Item, bool to_items, int fixed_items, int fixed_scalars>
void rearrange(void* __restrict to, const void* __restrict from, std::ptrdiff_t pitch,
               std::ptrdiff_t items, int scalars) {
  if constexpr (fixed_items != 0) pitch = items = fixed_items;
  if constexpr (fixed_scalars != 0) scalars = fixed_scalars;
  for (std::ptrdiff_t i = 0; i < items; ++i) {
    if constexpr (to_items && sizeof(Item) == 1 && fixed_scalars == 4 &&
                  __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
      // Shifts put four bytes together in far fewer instructions than shuffles do.
      const Plane* const x = static_cast<const Plane*>(from) + i;
      const std::uint32_t bytes = (x[0] & 0xFF) | (x[pitch] << 8 & 0xFF00) |
                                  (x[2 * pitch] << 16 & 0xFF0000) | x[3 * pitch] << 24;
      std::memcpy(static_cast<Item*>(to) + 4 * i, &bytes, 4);
      continue;
    }
    for (int k = 0; k < scalars; ++k) {
      if constexpr (to_items) {
        static_cast<Item*>(to)[i * scalars + k] =
            static_cast<Item>(static_cast<const Plane*>(from)[k * pitch + i]);
      } else {
        static_cast<Plane*>(to)[k * pitch + i] = static_cast<const Item*>(from)[i * scalars + k];
      }
    }
  }
}

template <class Set, class Plane, class Item, bool to_items, int fixed_items = 0>
Rearrange rearrange_for(int scalars) {
  if (scalars == 1) return rearrange<Set, Plane, Item, to_items, fixed_items, 1>;
  if (scalars == 2) return rearrange<Set, Plane, Item, to_items, fixed_items, 2>;
  if (scalars == 3) return rearrange<Set, Plane, Item, to_items, fixed_items, 3>;
  if (scalars == 4) return rearrange<Set, Plane, Item, to_items, fixed_items, 4>;
  return rearrange<Set, Plane, Item, to_items, fixed_items, 0>;
}

}  // namespace krng::detail

#endif

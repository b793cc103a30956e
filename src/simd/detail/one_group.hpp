#ifndef KRNG_SRC_SIMD_DETAIL_ONE_GROUP_HPP
#define KRNG_SRC_SIMD_DETAIL_ONE_GROUP_HPP

#include <cstdint>
#include <cstring>
#include <krng/base/detail/annotations.hpp>

namespace krng::detail {

/// A wide register is made of 128-bit *groups*, and shuffles are cheapest within those. This is a
/// register of one group, which every compiler can make for every processor.
struct OneGroup {
  using U32 = std::uint32_t __attribute__((vector_size(16)));
  using U64 = std::uint64_t __attribute__((vector_size(16)));

  /// Each group alternates the lanes of the low, or high, halves of that group in a and b.
  KRNG_FORCEINLINE static U32 interleave_low(U32 a, U32 b) { return U32{a[0], b[0], a[1], b[1]}; }
  KRNG_FORCEINLINE static U32 interleave_high(U32 a, U32 b) { return U32{a[2], b[2], a[3], b[3]}; }
  KRNG_FORCEINLINE static U64 interleave_low(U64 a, U64 b) { return U64{a[0], b[0]}; }
  KRNG_FORCEINLINE static U64 interleave_high(U64 a, U64 b) { return U64{a[1], b[1]}; }

  /// Group g comes from the address place(g).
  template <class Place>
  KRNG_FORCEINLINE static U64 load_groups(const Place& place) {
    U64 group;
    std::memcpy(&group, place(0), sizeof(group));
    return group;
  }
};

}  // namespace krng::detail

#endif

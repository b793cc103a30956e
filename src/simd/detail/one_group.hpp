#ifndef KRNG_SRC_SIMD_DETAIL_ONE_GROUP_HPP
#define KRNG_SRC_SIMD_DETAIL_ONE_GROUP_HPP

#include <cstdint>
#include <cstring>
#include <krng/base/detail/basics.hpp>

namespace krng::detail {

/// A wide register is made of 128-bit *groups*, and shuffles are cheapest within a group. This
/// class has the operations on a register of one group, which every compiler supports on every
/// processor.
struct OneGroup {
  using U32 = std::uint32_t __attribute__((vector_size(16)));
  using U64 = std::uint64_t __attribute__((vector_size(16)));

  /// In each group, the result takes lanes from a and b in turn, out of the low or the high half of
  /// their groups.
  KRNG_FORCEINLINE static U32 interleave_low(U32 a, U32 b) { return U32{a[0], b[0], a[1], b[1]}; }
  KRNG_FORCEINLINE static U32 interleave_high(U32 a, U32 b) { return U32{a[2], b[2], a[3], b[3]}; }
  KRNG_FORCEINLINE static U64 interleave_low(U64 a, U64 b) { return U64{a[0], b[0]}; }
  KRNG_FORCEINLINE static U64 interleave_high(U64 a, U64 b) { return U64{a[1], b[1]}; }

  /// Loads a register, taking its group g from the address place(g).
  template <class Place>
  KRNG_FORCEINLINE static U64 load_groups(const Place& place) {
    U64 group;
    std::memcpy(&group, place(0), sizeof(group));
    return group;
  }
};

}  // namespace krng::detail

#endif

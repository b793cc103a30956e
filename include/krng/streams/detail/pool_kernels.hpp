// The functors of the kernels that seed and grow a pool.
#ifndef KRNG_STREAMS_DETAIL_POOL_KERNELS_HPP
#define KRNG_STREAMS_DETAIL_POOL_KERNELS_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/streams/detail/pool_storage.hpp>

namespace krng::detail {

/// Starts `count` slots again, and writes the header. It needs an item even for no slots.
template <class Storage>
struct SeedSlots {
  Storage storage;
  PoolHeader header;
  std::uint64_t first_id;
  std::int64_t count;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    if (i == 0) storage.header() = header;
    if (i < count) storage.seed(i, first_id + i, header.family);
  }
};

/// Seeds the slots from `kept` on, and copies any before them to the storage that replaces `from`.
/// Both storages get the new version, so that the earlier copies of the pool are refused.
template <class Storage>
struct GrowSlots {
  Storage from;
  Storage to;
  std::uint32_t version;
  std::uint64_t first_id;
  std::int64_t kept;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    if (i < kept) {
      to.copy(i, from);
    } else {
      to.seed(i, first_id + i, from.header().family);
    }
    if (i != kept) return;
    if (to.capacity() != from.capacity()) to.header().family = from.header().family;
    to.header().version = version;
    from.header().version = version;
  }
};

}  // namespace krng::detail

#endif

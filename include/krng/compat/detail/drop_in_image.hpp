// The drop-in pool's contents on the host, and the compiled code that saves and loads them.
#ifndef KRNG_COMPAT_DETAIL_DROP_IN_IMAGE_HPP
#define KRNG_COMPAT_DETAIL_DROP_IN_IMAGE_HPP

#include <cstddef>
#include <cstdint>
#include <krng/engines/xoshiro256pp.hpp>
#include <krng/streams/detail/slot_codec.hpp>
#include <krng/streams/streams.hpp>
#include <map>
#include <vector>

namespace krng::detail {

/// A state uses a block for every two of its words, and must stay within the 2^56 blocks of a
/// domain.
inline constexpr SlotFormat drop_in_format{
    "drop-in", 2, [](const std::uint32_t* slot) { return CountedSlot::count_in(slot) >> 57 == 0; }};

struct DropInImage {
  Streams family;  // the Streams that seeded the pool
  std::uint64_t first_id = 0;
  /// The number of restarts so far. The counters of get_state() depend on the number of threads, so
  /// they are not saved. Instead each restart gives it new keys, so that it repeats nothing.
  std::uint64_t loads = 0;
  /// Whether the states are only some of a larger pool's, so that others may have used the rest.
  bool is_part = false;
  std::vector<std::uint64_t> drawn = {};                // how many words each state has given
  std::map<std::uint64_t, Xoshiro256pp> reseeded = {};  // by index; for these, `drawn` is 0
};

/// Says which saved states a pool takes. An empty pool has no ids yet, and takes them all. A pool
/// with a seed_offset is a part of a larger one, and takes only those with its own ids. Any other
/// pool takes them all, and requires their ids to start at 0.
struct WantedStates {
  bool has_ids;
  bool is_part;
  IdRange ids;
};

std::vector<std::byte> encode_drop_in(const DropInImage& image);
DropInImage load_drop_in(const CheckpointInput& input, const WantedStates& wanted);

}  // namespace krng::detail

#endif

// Saving a Source or a Pool, to a file or to bytes, and loading it again. docs/restart.md defines
// the format. A Tally has the same calls, which sums/tally.hpp declares.
//
// Failures throw CheckpointError. A failed or killed save leaves the old file whole, and a failed
// load leaves the object as it was. The calls on a Pool wait for all kernels first.
#ifndef KRNG_STREAMS_CHECKPOINT_HPP
#define KRNG_STREAMS_CHECKPOINT_HPP

#include <cstddef>
#include <krng/streams/checkpoint_format.hpp>
#include <krng/streams/detail/checkpoint_slots.hpp>
#include <krng/streams/pool.hpp>
#include <krng/streams/source.hpp>
#include <utility>
#include <vector>

namespace krng {

/// The source and everything below it.
[[nodiscard]] inline std::vector<std::byte> save_bytes(const Source& source) {
  return detail::encode_source(source);
}

template <class Device, class Engine>
[[nodiscard]] std::vector<std::byte> save_bytes(const Pool<Device, Engine>& pool) {
  return detail::encode_pool(detail::slot_format<Engine>(),
                             detail::SlotTransfer<Pool<Device, Engine>>::save(pool));
}

/// Writes save_bytes(object) to a file.
template <class Object>
void save(const detail::PathArgument& path, const Object& object) {
  detail::write_checkpoint(path.text, save_bytes(object));
}

/// Restores the source and everything below it, for every handle. A child that the checkpoint
/// lacks starts again, as if it had just been split.
inline void load(const detail::PathArgument& path, const Source& source) {
  detail::read_source(path.text, source);
}

/// An empty pool takes all the saved slots and their first id. Any other keeps its own ids and its
/// copies, and takes those slots from wherever they are among the files.
template <class Device, class Engine>
void load(const detail::PathsArgument& paths, Pool<Device, Engine>& pool) {
  detail::SlotTransfer<Pool<Device, Engine>>::load(
      pool, [&](const detail::SlotFormat& format, const detail::IdRange* wanted) {
        return detail::read_pool(paths, format, wanted);
      });
}

inline void load_bytes(const void* data, std::size_t size, const Source& source) {
  detail::decode_source(static_cast<const std::byte*>(data), size, source);
}

/// The bytes may be those of several pools, one after another in any order.
template <class Device, class Engine>
void load_bytes(const void* data, std::size_t size, Pool<Device, Engine>& pool) {
  detail::SlotTransfer<Pool<Device, Engine>>::load(
      pool, [&](const detail::SlotFormat& format, const detail::IdRange* wanted) {
        return detail::decode_pool(static_cast<const std::byte*>(data), size, format, wanted);
      });
}

/// The same from a contiguous container on the host.
template <class Bytes, class Object>
void load_bytes(const Bytes& bytes, Object&& object) {
  static_assert(sizeof(*bytes.data()) == 1, "krng::load_bytes: the elements must be bytes");
  load_bytes(bytes.data(), bytes.size(), std::forward<Object>(object));
}

}  // namespace krng

#endif

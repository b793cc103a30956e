/// @file
/// Saves a `Source` or a `Pool` to a file or to bytes, and loads it again, on any backend. A
/// `Tally` and the drop-in pool have the same four calls, with overloads in their own headers.
/// docs/restart.md shows how to restart a run, and docs/specification.md defines the format.
///
/// Saving or loading a `Pool` first waits for all kernels, and then copies the slots through a
/// device buffer of at most 2^18 slots. It throws `std::invalid_argument` for a copy of a pool that
/// `Pool::resize` has left behind, and while the host has a lease on one of the slots.
#ifndef KRNG_STREAMS_CHECKPOINT_HPP
#define KRNG_STREAMS_CHECKPOINT_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstddef>
#include <krng/streams/checkpoint_format.hpp>
#include <krng/streams/detail/checkpoint_slots.hpp>
#include <krng/streams/pool.hpp>
#include <krng/streams/source.hpp>
#include <utility>
#include <vector>

namespace krng {

/// Returns the checkpoint of a `Source` or a `Pool` as bytes, to go into a restart file of your
/// own. They are the bytes that `save` writes.
///
/// A source's checkpoint holds its seed and its progress, and those of all its descendants. They
/// may be nested to any depth, though release 0.1 reads only 1000 levels. A pool's checkpoint holds
/// its seed, its ids and its slots, including any that it has kept beyond its size since it shrank.
/// It also lists the ids that the pool must not grow into, because an earlier checkpoint had them
/// and the pool did not take them.
///
/// @requires A pool's engine is one of krng's, or has four more members:
/// `static constexpr const char* name`, which is written to the file and compared on loading;
/// `state()`, which returns a `Kokkos::Array<std::uint32_t, N>`; `static from_state(array)`, which
/// returns the engine that has this state; and `static is_valid_state(array)`, which returns false
/// for a state that a load must refuse. The middle two are marked `KOKKOS_FUNCTION`.
/// @cost A source takes 64 bytes, and each descendant 36 more plus its name. A pool's slot takes 8
/// bytes for `Philox4x32`, 24 for `Xorwow` and `Mrg32k3a`, and 32 for `Xoshiro256pp`.
/// @fails It throws `std::invalid_argument` for a pool that was never seeded.
///
/// ```cpp
/// const krng::Source rng(42);
/// const std::vector<std::byte> bytes = krng::save_bytes(rng);
/// assert(bytes.size() == 64);
/// ```
[[nodiscard]] inline std::vector<std::byte> save_bytes(const Source& source) {
  return detail::encode_source(source);
}

/// Returns the checkpoint of a pool as bytes.
template <class Device, class Engine>
[[nodiscard]] std::vector<std::byte> save_bytes(const Pool<Device, Engine>& pool) {
  return detail::encode_pool(detail::slot_format<Engine>(),
                             detail::SlotTransfer<Pool<Device, Engine>>::save(pool));
}

/// Writes the checkpoint of a `Source`, a `Pool`, a `Tally` or a drop-in pool to a file.
///
/// It writes a temporary file in the same folder, syncs it to disk and renames it, so a save that
/// fails or is killed leaves the old file whole. A killed save may leave a file `.krng-*.tmp`
/// behind, which you can delete.
///
/// It follows symbolic links. The new file gets the old one's mode, its group and, on Linux, its
/// access list. If the process may not give it that group or that list, only its owner can open the
/// new file.
///
/// @requires `path` is a string or a `std::filesystem::path`, in a folder where the process can
/// create files. `object` is anything that `save_bytes` takes.
/// @cost It holds the bytes of `save_bytes(object)` in host memory, and waits until they are on
/// disk.
/// @fails It throws `CheckpointError` if the file cannot be written, is write-protected or is not a
/// regular file. It also fails where `save_bytes` does.
///
/// ```cpp
/// const krng::Source rng(42);
/// const krng::Pool<> pool(rng, 100);
/// krng::save("source.krng", rng);
/// krng::save("pool.krng", pool);
/// std::remove("source.krng");  // only to tidy up after the example
/// std::remove("pool.krng");
/// ```
template <class Object>
void save(const detail::PathArgument& path, const Object& object) {
  detail::write_checkpoint(path.text, save_bytes(object));
}

/// Restores a `Source` or a `Pool` from the files that `save` wrote, seed included.
///
/// Loading a source restores all its descendants too. Every copy of the source sees the change, and
/// so does every child that you already hold. A child that the checkpoint lacks starts again, as if
/// it had just been split.
///
/// What a pool takes depends on how it was made:
///
/// - A default-constructed pool takes all the saved slots, and their first id.
/// - A pool that was made with a size, even 0, keeps its size and its ids. It takes the seed and
///   the slots with those ids, and its copies see the change.
///
/// The slots may lie in any of the files, in any order, and one file may hold several checkpoints
/// of pools joined end to end. If the saved pool had shrunk, the slots that it kept beyond its size
/// are loaded too. A pool that gains such slots, or must give up its own because their ids are
/// another pool's, refuses its earlier copies from then on, as after `Pool::resize`.
///
/// @requires A path is a string or a `std::filesystem::path`. A source takes one path. A pool takes
/// one, a braced list or a container of them.
/// @cost Every file is read whole and checked, and one file at a time is in memory. A checkpoint is
/// read only if its header is right and the file is long enough for it, so a huge file of padding
/// or junk is refused at once.
/// @fails It checks everything before it changes anything, and throws `CheckpointError` for a file
/// that is unreadable, empty, cut off, damaged, of a newer version or followed by other bytes. It
/// also refuses the checkpoint of another kind of object, a pool of another engine, pools of
/// different seeds, and a wanted id that is in no checkpoint or in two.
///
/// ```cpp
/// const krng::Source rng(42);
/// rng.next();
/// krng::save("rng.krng", rng);
///
/// const krng::Source resumed(0);  // the file holds the seed
/// krng::load("rng.krng", resumed);
/// assert(resumed.next() == rng.next());
/// std::remove("rng.krng");
/// ```
inline void load(const detail::PathArgument& path, const Source& source) {
  detail::load_source(detail::PathsArgument{path}, source);
}

/// Restores a pool from one file or several.
template <class Device, class Engine>
void load(const detail::PathsArgument& paths, Pool<Device, Engine>& pool) {
  detail::SlotTransfer<Pool<Device, Engine>>::load(pool, paths);
}

/// Restores a `Source` or a `Pool` from the bytes that `save_bytes` returned, exactly as `load`
/// does from a file.
///
/// For a pool, the bytes may be the checkpoints of several pools joined end to end in any order, as
/// `MPI_Allgatherv` leaves them.
///
/// @requires The bytes are in host memory, and hold nothing after the checkpoints. Give them as a
/// pointer and a count, or as a contiguous container.
/// @cost It checks every byte once, and copies a pool's slots to the pool's memory.
/// @fails It throws `CheckpointError` where `load` would, and then leaves the object unchanged.
///
/// ```cpp
/// const krng::Pool<> whole(42, 100);
/// const std::vector<std::byte> bytes = krng::save_bytes(whole);
/// krng::Pool<> upper_half(0, 50, 50);  // any seed; 50 slots, from the id 50 on
/// krng::load_bytes(bytes, upper_half);
/// ```
inline void load_bytes(const void* data, std::size_t size, const Source& source) {
  detail::load_source({data, size}, source);
}

/// Restores a pool from `size` bytes at `data`.
template <class Device, class Engine>
void load_bytes(const void* data, std::size_t size, Pool<Device, Engine>& pool) {
  detail::SlotTransfer<Pool<Device, Engine>>::load(pool, {data, size});
}

/// Restores a `Source`, a `Pool`, a `Tally` or a drop-in pool from a contiguous container of bytes
/// on the host.
template <class Bytes, class Object>
void load_bytes(const Bytes& bytes, Object&& object) {
  static_assert(sizeof(*bytes.data()) == 1, "krng::load_bytes: the elements must be bytes");
  load_bytes(bytes.data(), bytes.size(), std::forward<Object>(object));
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

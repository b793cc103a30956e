/// @file
/// Saves the drop-in pool and loads it again. `krng::save` and the `load_bytes` of a container
/// accept it too. A checkpoint loads under any of the pool's names, and every call here first waits
/// for all kernels.
#ifndef KRNG_COMPAT_CHECKPOINT_HPP
#define KRNG_COMPAT_CHECKPOINT_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstddef>
#include <krng/compat/detail/drop_in_image.hpp>
#include <krng/compat/random_pool.hpp>
#include <krng/streams/checkpoint.hpp>
#include <vector>

namespace krng {

/// Returns the checkpoint of a drop-in pool as bytes, to go into a restart file of your own.
///
/// @requires The pool has been seeded or loaded.
/// @cost The checkpoint takes 8 bytes for each state, and 40 more for each state that was reseeded.
/// The states are copied to the host.
/// @fails It throws `std::invalid_argument` for a pool that was never seeded.
///
/// ```cpp
/// const krng::compat::RandomPool<> pool(42, 100);
/// const std::vector<std::byte> bytes = krng::save_bytes(pool);
/// assert(bytes.size() > 8 * 100);
/// ```
template <class DeviceType>
[[nodiscard]] std::vector<std::byte> save_bytes(const compat::RandomPool<DeviceType>& pool) {
  return detail::encode_drop_in(pool.impl_save());
}

/// Restores a drop-in pool, seed included, from one file or several.
///
/// Afterwards `get_state(i)` carries on exactly, and `get_state_for` gives what it gave before.
/// `get_state()` gives numbers that it had not given before the checkpoint was saved, on any
/// backend and number of threads. They depend on the checkpoint and the pool's offset, so loading
/// one file twice replays them, and ranks that call `get_state()` each need their own seed or
/// `seed_offset`.
///
/// What the pool takes depends on how it was made:
///
/// - A default-constructed pool takes all the saved states.
/// - A pool made without a `seed_offset` keeps its size, and needs the saved ids to start at 0. If
///   it has fewer states than were saved, it keeps the rest on the host, and they go into its next
///   checkpoint. It may have more only if a whole pool was saved, and those states are then new.
/// - A pool made with a `seed_offset` is a part, and takes the states with its own ids from any of
///   the files, as a `Pool` does. A part that calls only `get_state()` and `get_state_for` can have
///   0 states, and then loads the file of any rank.
///
/// A pool that was made with a seed passes the load on to all its copies. The exception is a copy
/// that is already in a GPU's graph or memory, whose next use is an error.
///
/// @requires `paths` is a string or a `std::filesystem::path`, or a braced list or container of
/// them.
/// @cost Every file is read whole and checked, one at a time.
/// @fails It throws `CheckpointError` as the `load` of a `Pool` does, and then leaves the pool
/// unchanged. There is one exception: if a whole pool was saved that never used a state by its
/// index, missing ids are no error.
///
/// ```cpp
/// krng::save("drop_in.krng", krng::compat::RandomPool<>(42, 100));
/// krng::compat::RandomPool<> resumed;  // the file holds the seed and the size
/// krng::load("drop_in.krng", resumed);
/// std::remove("drop_in.krng");
/// ```
template <class DeviceType>
void load(const detail::PathsArgument& paths, compat::RandomPool<DeviceType>& pool) {
  pool.impl_load(paths);
}

/// Restores a drop-in pool from the bytes that `save_bytes` returned, exactly as `load` does from
/// files.
///
/// @requires The `size` bytes at `data` are in host memory. They are one checkpoint, or several
/// joined end to end.
/// @cost It checks every byte once, and copies the states to the pool's memory.
/// @fails It throws `CheckpointError` where `load` would, and then leaves the pool unchanged.
///
/// ```cpp
/// krng::compat::RandomPool<> pool(42, 100);
/// const std::vector<std::byte> bytes = krng::save_bytes(pool);
/// krng::load_bytes(bytes.data(), bytes.size(), pool);
/// ```
template <class DeviceType>
void load_bytes(const void* data, std::size_t size, compat::RandomPool<DeviceType>& pool) {
  pool.impl_load({data, size});
}

// krng::save and the load_bytes of a container were declared before the overloads above. They can
// find them only by argument-dependent lookup, which searches the pool's namespace.
namespace compat {
using krng::load_bytes;
using krng::save_bytes;
}  // namespace compat

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

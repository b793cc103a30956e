// Copies a pool's slots to and from the host.
#ifndef KRNG_STREAMS_DETAIL_CHECKPOINT_SLOTS_HPP
#define KRNG_STREAMS_DETAIL_CHECKPOINT_SLOTS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/streams/detail/slot_codec.hpp>
#include <krng/streams/pool.hpp>
#include <utility>
#include <vector>

namespace krng::detail {

/// A kernel's functor that copies slots into a buffer when saving, and out of it when loading.
template <class MemorySpace, class Engine>
struct TransferSlots {
  PoolStorage<MemorySpace, Engine> storage;
  std::uint32_t* buffer;
  std::int64_t first;
  bool saving;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    std::uint32_t* const words = buffer + i * SlotCodec<Engine>::words;
    if (saving) {
      SlotCodec<Engine>::pack(storage, first + i, words);
    } else {
      SlotCodec<Engine>::unpack(storage, first + i, words);
    }
  }
};

/// Reads the Streams that seeded a pool. It lies in the pool's memory, so a reduction over one item
/// brings it to the host.
template <class MemorySpace, class Engine>
struct GetFamily {
  PoolStorage<MemorySpace, Engine> storage;
  KOKKOS_FUNCTION void operator()(std::int64_t /*only*/, std::uint64_t& key,
                                  std::uint64_t& mask) const {
    key += storage.header().family.key();
    mask += storage.header().family.mask();
  }
};

/// Saves and loads a pool. The slots pass through a buffer of bounded size, since a device may have
/// no room for a second copy of the pool.
template <class Pool>
class SlotTransfer {
  using Exec = typename Pool::execution_space;
  using Memory = typename Pool::memory_space;
  using Engine = typename Pool::engine_type;
  using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>>;
  static constexpr std::int64_t words = SlotCodec<Engine>::words;
  static constexpr std::int64_t batch = 1 << 18;

 public:
  static PoolImage save(const Pool& pool) {
    const Region region("krng::save");
    require(pool.impl_seeded(), "krng::save: the pool was never seeded");
    pool.impl_check_current();
    const std::int64_t kept = pool.impl_status().kept;
    const SlotTransfer transfer(kept);
    pool.impl_check_no_lease(Exec());
    std::uint64_t key = 0;
    std::uint64_t mask = 0;
    Kokkos::parallel_reduce("krng::checkpoint::family", Policy(0, 1),
                            GetFamily<Memory, Engine>{pool.impl_storage()}, key, mask);
    PoolImage image{Streams::from_bits(key, mask), ids_of(pool),
                    std::vector<std::uint32_t>(pool.size() * words),
                    std::vector<std::uint32_t>((kept - pool.size()) * words),
                    pool.impl_status().others};
    transfer.run(pool, 0, image.words, true);
    transfer.run(pool, pool.size(), image.reserve, true);
    return image;
  }

  /// If the input is refused, the pool is unchanged.
  static void load(Pool& pool, const CheckpointInput& input) {
    const Region region("krng::load");
    pool.impl_check_current();
    const IdRange own = ids_of(pool);
    PoolImage image = load_pool(input, slot_format<Engine>(), pool.impl_seeded() ? &own : nullptr);
    const auto size = static_cast<std::int64_t>(image.ids.count);
    const auto kept = size + static_cast<std::int64_t>(image.reserve.size()) / words;
    const SlotTransfer transfer(kept);
    if (pool.impl_seeded()) {
      pool.impl_check_no_lease(Exec());
      // A reserve that the pool has already is started again, unless its ids are another pool's.
      const IdRange had{own.first, static_cast<std::uint64_t>(pool.impl_status().kept)};
      const bool has_too_many = !image.others.empty() && had.holds(image.others[0].first);
      if (kept > pool.impl_status().kept || has_too_many) pool.impl_keep(Exec(), kept);
    } else {
      pool.impl_allocate(Exec(), kept, image.ids.first);
      pool.resize(Exec(), size);
    }
    pool.impl_restart(Exec(), image.family);
    transfer.run(pool, 0, image.words, false);
    transfer.run(pool, size, image.reserve, false);
    pool.impl_status().has_seed = kept > 0 || image.family != Streams();
    pool.impl_status().others = std::move(image.others);
  }

 private:
  explicit SlotTransfer(std::int64_t size)
      : buffer_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::checkpoint"),
                (size < batch ? size : batch) * words) {
    Kokkos::fence("krng::checkpoint: wait for every user of the pool");
  }

  static IdRange ids_of(const Pool& pool) {
    return {pool.first_id(), static_cast<std::uint64_t>(pool.size())};
  }

  /// Copies between `image` and the pool's slots from `start` on, for as many slots as `image`
  /// holds.
  void run(const Pool& pool, std::int64_t start, std::vector<std::uint32_t>& image,
           bool saving) const {
    const Exec exec;
    const auto size = static_cast<std::int64_t>(image.size()) / words;
    for (std::int64_t first = 0; first < size; first += batch) {
      const std::int64_t count = size - first < batch ? size - first : batch;
      const Kokkos::View<std::uint32_t*, Kokkos::HostSpace> host(image.data() + first * words,
                                                                 count * words);
      const Kokkos::View<std::uint32_t*, Memory> device(buffer_.data(), count * words);
      if (!saving) Kokkos::deep_copy(exec, device, host);
      Kokkos::parallel_for(
          "krng::checkpoint::slots", Policy(exec, 0, count),
          TransferSlots<Memory, Engine>{pool.impl_storage(), device.data(), start + first, saving});
      if (saving) Kokkos::deep_copy(exec, host, device);
    }
    exec.fence("krng::checkpoint: done");
  }

  Kokkos::View<std::uint32_t*, Memory> buffer_;
};

}  // namespace krng::detail

#endif

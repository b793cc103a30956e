/// @file
/// `Pool`, which keeps a generator's state in memory for each work item, so that the item's numbers
/// carry on from one launch to the next.
#ifndef KRNG_STREAMS_POOL_HPP
#define KRNG_STREAMS_POOL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/held_slots.hpp>
#include <krng/streams/detail/pool_storage.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/streams.hpp>
#include <type_traits>

namespace krng {
namespace detail {

/// A kernel's functor that starts every slot again, and records the Streams that seeded them.
template <class Storage, class Held>
struct SeedSlots {
  Storage storage;
  Held held;
  Streams streams;
  std::uint64_t first_id;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    if (i == 0) storage.set_family(streams);
    if (i == storage.capacity()) return;  // a pool of no slots only records its Streams
    storage.seed(i, first_id + i, streams);
    held.clear(i);
  }
};

/// A kernel's functor that copies the slots to a larger storage and seeds the new ones. It marks
/// the old storage as replaced, so that the copies of the pool which still hold it are refused.
template <class Storage, class Held>
struct GrowSlots {
  Storage from;
  Storage to;
  Held held;
  std::uint64_t first_id;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    if (i < from.capacity()) {
      to.copy(i, from);
    } else {
      to.seed(i, first_id + i, from.family());
    }
    held.clear(i);
    if (i == 0) {
      to.set_family(from.family());
      from.replaced() = 1;
    }
  }
};

/// What the copies of a pool share on the host.
struct PoolStatus {
  /// Whether the pool has moved to a larger storage, and left the holders of this status behind.
  bool is_replaced = false;
  /// False after loading a pool of no slots that release 0.1 saved, since it left out the seed.
  bool has_seed = true;
  /// The largest size that resize allows. After a load, the ids beyond it belong to other pools.
  std::int64_t most_slots = INT64_MAX;
};

}  // namespace detail

/// An array of engine states, called slots, with one for each work item. A slot carries on from one
/// launch to the next, and its numbers depend only on the seed and on its id, which is
/// `first_id + i` for slot `i`.
///
/// Pass the pool to `krng::parallel_for` or `krng::parallel_reduce`, or call `acquire(i)` in any
/// Kokkos kernel. Both ways give the same words. Copies of a pool share its slots, as the copies of
/// a View share its data.
///
/// There are no locks, so a slot must have one user at a time: two would draw the same numbers. If
/// Kokkos was built with `Kokkos_ENABLE_DEBUG` or `Kokkos_ENABLE_DEBUG_BOUNDS_CHECK`, a second user
/// is an error. That check costs 4 bytes a slot, and three small kernels around each
/// `krng::parallel_for` or `krng::parallel_reduce`. Other builds have no check and no cost.
///
/// @requires `Device` is an execution space, a memory space or a `Kokkos::Device`. `Engine` is
/// trivially copyable, and `Streams::engine` can make it. A pool holds Views, so it must be
/// destroyed before Kokkos is finalized.
/// @cost A slot takes 8 bytes for `Philox4x32`, and `sizeof(Engine)` for any other engine. Seeding
/// is one kernel. A lease reads its slot once and writes it once; with Philox it also computes
/// again the block that the last lease stopped in.
/// @fails It is an error to give a size that is negative or beyond any memory, to acquire an index
/// outside the pool, or to acquire on the host from memory that the host cannot access. It is an
/// error to draw from, seed or resize a pool that was default-constructed or moved from, or a copy
/// that `resize` has left behind. An error throws `std::invalid_argument` on the host, and ends the
/// program with a message inside a kernel.
///
/// ```cpp
/// const krng::Pool<> pool(42, 100);  // the seed and the number of slots
/// const Kokkos::View<double*> x("x", pool.size());
/// for (int step = 0; step < 10; ++step) {
///   Kokkos::parallel_for(
///       "walk", pool.size(), KOKKOS_LAMBDA(int i) {
///         auto gen = pool.acquire(i);  // written back when gen goes out of scope
///         x(i) += krng::normal<double>(gen);
///       });
/// }
/// ```
template <class Device = Kokkos::DefaultExecutionSpace, class Engine = Philox4x32>
class Pool {
  static_assert(std::is_trivially_copyable_v<Engine> && std::is_copy_assignable_v<Engine>,
                "krng::Pool<Device, Engine>: the engine must be trivially copyable");

 public:
  /// The execution space on which the pool seeds its slots, unless it is given an instance.
  using execution_space = typename Device::execution_space;
  /// The memory space that holds the slots.
  using memory_space = typename Device::memory_space;
  /// The two spaces as a `Kokkos::Device`.
  using device_type = Kokkos::Device<execution_space, memory_space>;
  /// The engine whose state each slot holds.
  using engine_type = Engine;

 private:
  using Storage = detail::PoolStorage<memory_space, Engine>;
  using Held = detail::HeldSlots<memory_space>;
  using Status = Kokkos::View<detail::PoolStatus, Kokkos::HostSpace>;

 public:
  /// The engine that `acquire(i)` returns, which every distribution can draw from. It writes its
  /// state back to the slot when it goes out of scope, so it must not outlive the pool.
  ///
  /// A lease cannot be copied and does not convert to `Engine`. The slot would not count the draws
  /// of a copy, and would give them again in the next launch.
  class Lease {
   public:
    using result_type = typename Engine::result_type;

    KOKKOS_FUNCTION static constexpr result_type min() { return lowest; }
    KOKKOS_FUNCTION static constexpr result_type max() { return highest; }

    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    KOKKOS_FORCEINLINE_FUNCTION ~Lease() {
      slot_.store(engine_);
      mark_.clear();
    }

    /// Returns the engine's next word.
    KOKKOS_FORCEINLINE_FUNCTION result_type operator()() { return engine_(); }

    /// Returns the next `N` words, as `N` calls would. The engine must have `words<N>`.
    template <int N, class Same = Engine, std::enable_if_t<detail::has_words<Same>, int> = 0>
    KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
      return engine_.template words<N>();
    }

    /// Skips `count` words, by the engine's own `discard`.
    KOKKOS_FUNCTION void discard(std::uint64_t count) { engine_.discard(count); }

   private:
    friend class Pool;
    static constexpr result_type lowest = Engine::min();
    static constexpr result_type highest = Engine::max();

    KOKKOS_FORCEINLINE_FUNCTION Lease(const Engine& engine, typename Storage::Slot slot,
                                      typename Held::Mark mark)
        : engine_(engine), slot_(slot), mark_(mark) {}

    Engine engine_;
    typename Storage::Slot slot_;
    typename Held::Mark mark_;
  };

  /// Makes a pool with no seed and no slots, to be assigned or loaded later. A pool that was moved
  /// from is in this state too.
  Pool() = default;

  /// Makes `size` slots, whose ids start at `first_id`, and waits until they are ready. `from` is a
  /// 64-bit seed, a `Streams`, or a `Source`, of which the call takes one step.
  Pool(const detail::SeedArgument& from, std::int64_t size, std::uint64_t first_id = 0)
      : Pool(execution_space(), from, size, first_id) {
    execution_space().fence("krng::Pool: seeded");
  }

  /// Makes and seeds the slots asynchronously on the instance `exec`, which must be able to access
  /// the pool's memory.
  template <class ExecutionSpace,
            std::enable_if_t<Kokkos::is_execution_space_v<ExecutionSpace>, int> = 0>
  Pool(const ExecutionSpace& exec, const detail::SeedArgument& from, std::int64_t size,
       std::uint64_t first_id = 0)
      : storage_(exec, checked(size)),
        size_(size),
        first_id_(first_id),
        seeded_(true),
        held_(exec, size),
        status_(new_status()) {
    seed(exec, from);
  }

  /// Starts every slot again from a seed, a `Streams` or a `Source`. Every copy of the pool sees
  /// the change. It waits for all earlier kernels first, and then until the slots are ready.
  void seed(const detail::SeedArgument& from) const {
    Kokkos::fence("krng::Pool: before seeding");
    seed(execution_space(), from);
    execution_space().fence("krng::Pool: seeded");
  }

  /// Starts every slot again, asynchronously on the instance `exec`.
  template <class ExecutionSpace>
  void seed(const ExecutionSpace& exec, const detail::SeedArgument& from) const {
    detail::require(*seeded_, "krng::Pool::seed: the pool is empty; assign it a Pool(seed, size)");
    impl_check_not_replaced();
    const detail::Region region("krng::Pool::seed");
    for_each_slot("krng::Pool::seed", exec, std::max<std::int64_t>(storage_.capacity(), 1),
                  detail::SeedSlots<Storage, Held>{storage_, held_, from.take(), *first_id_});
    impl_status() = {};
  }

  /// Changes the number of slots. The old slots carry on, and the new ones are as in a pool that
  /// was made this large. It waits for all earlier kernels first, and then until the slots are
  /// ready.
  ///
  /// Shrinking frees no memory. The slots beyond the size are kept, in checkpoints too, and carry
  /// on if the pool grows again.
  ///
  /// Growing beyond the largest size so far moves the slots to new memory. From then on, any use of
  /// an earlier copy of the pool is an error in every build, since the copy would repeat the pool's
  /// draws. Until then a copy shares the slots, but keeps its own size.
  ///
  /// A pool that has loaded only some of a checkpoint's slots refuses to grow into the ids of the
  /// others, so resize it before you load.
  void resize(std::int64_t size) {
    Kokkos::fence("krng::Pool: before resizing");
    resize(execution_space(), size);
    execution_space().fence("krng::Pool: resized");
  }

  /// Changes the number of slots asynchronously on the instance `exec`. If the slots move to new
  /// memory, Kokkos still fences when it frees the old.
  template <class ExecutionSpace>
  void resize(const ExecutionSpace& exec, std::int64_t size) {
    detail::require(*seeded_, "krng::Pool::resize: the pool was never seeded, or was moved from");
    impl_check_not_replaced();
    checked(size);
    detail::require(size == 0 || impl_status().has_seed,
                    "krng::Pool::resize: the checkpoint that was loaded has no slots and no seed; "
                    "call seed() first");
    detail::require(size <= impl_status().most_slots,
                    "krng::Pool::resize: the checkpoint that was loaded has more slots than the "
                    "pool took, and new ones would repeat their draws; resize before loading",
                    size);
    impl_reserve(exec, size);
    size_ = size;
  }

  /// Returns a lease on slot `i`, which resumes at the word after the last one drawn from that
  /// slot. `i` is from 0 to `size() - 1`, whatever the pool's `first_id()`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Lease acquire(std::int64_t i) const {
    impl_check(i);
    const auto mark = held_.hold(i);
    const Engine engine = storage_.load(i, *first_id_ + i);
    // This check comes after the slot is read, so that a GPU waits for both reads at once.
    check_not_replaced(storage_.replaced() != 0);
    return Lease(engine, storage_.slot(i), mark);
  }

  /// Returns the number of slots.
  [[nodiscard]] KOKKOS_FUNCTION std::int64_t size() const { return *size_; }
  /// Returns the id of slot 0.
  [[nodiscard]] KOKKOS_FUNCTION std::uint64_t first_id() const { return *first_id_; }

  [[nodiscard]] KOKKOS_FUNCTION const Storage& impl_storage() const { return storage_; }
  [[nodiscard]] KOKKOS_FUNCTION bool impl_seeded() const { return *seeded_; }
  [[nodiscard]] const Held& impl_held() const { return held_; }
  [[nodiscard]] detail::PoolStatus& impl_status() const { return *status_.data(); }

  void impl_check_not_replaced() const {
    check_not_replaced(*seeded_ && impl_status().is_replaced);
  }

  /// Makes sure that memory holds at least `capacity` slots, without changing size().
  template <class ExecutionSpace>
  void impl_reserve(const ExecutionSpace& exec, std::int64_t capacity) {
    if (capacity <= storage_.capacity()) return;
    const detail::Region region("krng::Pool::resize");
    const detail::GrowSlots<Storage, Held> grow{storage_, Storage(exec, capacity),
                                                Held(exec, capacity), *first_id_};
    const Status status = new_status(impl_status());
    for_each_slot("krng::Pool::resize", exec, capacity, grow);
    impl_status().is_replaced = true;
    storage_ = grow.to;
    held_ = grow.held;
    status_ = status;
  }

  KOKKOS_FORCEINLINE_FUNCTION void impl_check(std::int64_t i) const {
    KOKKOS_IF_ON_HOST((
        detail::require(host_accessible, "krng::Pool::acquire: the host cannot access this pool");))
    if (static_cast<std::uint64_t>(i) < static_cast<std::uint64_t>(*size_)) return;
    detail::require(*seeded_, "krng::Pool::acquire: the pool was never seeded, or was moved from");
    detail::require(false, "krng::Pool::acquire: the index is out of range of the pool's size", i);
  }

 private:
  static constexpr bool host_accessible =
      Kokkos::SpaceAccessibility<Kokkos::DefaultHostExecutionSpace, memory_space>::accessible;

  static std::uint64_t checked(std::int64_t size) {
    detail::require(size >= 0, "krng::Pool: size must not be negative", size);
    detail::require(size <= INT64_MAX / static_cast<std::int64_t>(sizeof(Engine)),
                    "krng::Pool: size is more than any memory holds", size);
    return size;
  }

  KOKKOS_FORCEINLINE_FUNCTION static void check_not_replaced(bool is_replaced) {
    detail::require(!is_replaced,
                    "krng::Pool: this copy was made before the pool grew, and would repeat its "
                    "draws; copy the pool again after resize or load");
  }

  static Status new_status(const detail::PoolStatus& value = {}) {
    Status status(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::Pool::status"));
    *status.data() = value;
    return status;
  }

  template <class ExecutionSpace, class Functor>
  static void for_each_slot(const char* label, const ExecutionSpace& exec, std::int64_t count,
                            const Functor& functor) {
    static_assert(Kokkos::SpaceAccessibility<ExecutionSpace, memory_space>::accessible,
                  "krng::Pool: the execution space cannot access the pool's memory");
    using Policy = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>>;
    Kokkos::parallel_for(label, Policy(exec, 0, count), functor);
  }

  Storage storage_;
  detail::EmptiedByMove<std::int64_t> size_;
  detail::EmptiedByMove<std::uint64_t> first_id_;
  detail::EmptiedByMove<bool> seeded_;
  Held held_;
  Status status_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

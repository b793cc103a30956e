/// @file
/// `Pool`, which keeps a generator's state in memory for each work item, so that the item's numbers
/// carry on from one launch to the next.
#ifndef KRNG_STREAMS_POOL_HPP
#define KRNG_STREAMS_POOL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/pool_kernels.hpp>
#include <krng/streams/detail/pool_status.hpp>
#include <krng/streams/detail/pool_storage.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/streams.hpp>
#include <type_traits>

namespace krng {
namespace detail {
template <class Device, class Engine>
class PoolSlots;
}  // namespace detail

/// An array of engine states, called slots, with one for each work item. A slot carries on from one
/// launch to the next, and its numbers depend only on the seed and on its id, which is
/// `first_id + i` for slot `i`.
///
/// Pass the pool to `krng::parallel_for` or `krng::parallel_reduce`, or call `acquire(i)` in any
/// Kokkos kernel. Both ways give the same words. Copies of a pool share its slots, as the copies of
/// a View share its data.
///
/// A slot has one user at a time, since two would draw the same numbers. A second user is an error.
/// Two threads that arrive at a slot together are caught only if Kokkos was built with
/// `Kokkos_ENABLE_DEBUG` or `Kokkos_ENABLE_DEBUG_BOUNDS_CHECK`, which makes the check atomic.
///
/// @requires `Device` is an execution space, a memory space or a `Kokkos::Device`. `Engine` is
/// trivially copyable, and `Streams::engine` can make it. A pool holds Views, so it must be
/// destroyed before Kokkos is finalized.
/// @cost A slot takes 8 bytes for `Philox4x32`, and for any other engine its size, rounded up to a
/// multiple of 8. Seeding is one kernel. A lease reads its slot once and writes it once; with
/// Philox it also computes again the block that the last lease stopped in.
/// @fails It is an error to give a size that is negative or beyond any memory, to acquire an index
/// outside the pool or a slot that is in use, or to acquire on the host from memory that the host
/// cannot access. It is an error to draw from, seed or resize a pool that was default-constructed
/// or moved from, or a copy that `resize` has left behind. While the host has a lease, so is
/// seeding the pool, saving or loading it, or growing it into new memory. An error throws
/// `std::invalid_argument` on the host, and ends the program with a message inside a kernel.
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
  using impl_loop_source = detail::PoolSlots<Device, Engine>;

 private:
  using Storage = detail::PoolStorage<memory_space, Engine>;
  static constexpr bool is_philox = std::is_same_v<Engine, Philox4x32>;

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
    KOKKOS_FORCEINLINE_FUNCTION ~Lease() { slot_.store(engine_); }

    /// Returns the engine's next word.
    KOKKOS_FORCEINLINE_FUNCTION result_type operator()() { return engine_(); }

    /// Returns the next `N` words, as `N` calls would. The engine must have `words<N>`.
    template <int N, class Same = Engine, std::enable_if_t<detail::has_words<Same>, int> = 0>
    KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
      return engine_.template words<N>();
    }

    /// Skips `count` words, by the engine's own `discard`. It is an error to pass the last of a
    /// Philox slot's 2^58 words.
    KOKKOS_FUNCTION void discard(std::uint64_t count) {
      if constexpr (is_philox) detail::check_discard(engine_.offset(), count);
      engine_.discard(count);
    }

    template <bool has = is_philox, std::enable_if_t<has, int> = 0>
    [[gnu::always_inline]] detail::BufferedPhilox& impl_buffered() {
      return engine_;
    }

    template <bool has = is_philox, std::enable_if_t<has, int> = 0>
    [[gnu::always_inline]] detail::InRuns<detail::BufferedPhilox&> impl_in_runs() {
      return {engine_};
    }

   private:
    friend class Pool;
    static constexpr result_type lowest = Engine::min();
    static constexpr result_type highest = Engine::max();

    KOKKOS_FORCEINLINE_FUNCTION Lease(const Storage& storage, std::uint64_t i, std::uint64_t id,
                                      bool is_current)
        : engine_(storage.hold(i, id, is_current)), slot_(storage.slot(i)) {}

    detail::Buffered<Engine> engine_;
    typename Storage::Slot slot_;
  };

  /// Makes a pool with no seed and no slots, to be assigned or loaded later. A pool that was moved
  /// from is in this state too.
  Pool() = default;

  /// Makes `size` slots, whose ids start at `first_id`, and waits until they are ready. `from` is a
  /// 64-bit seed, a `Streams`, or a `Source`, of which the call takes one step.
  ///
  /// A seed stands for `Source(seed)`, so `Pool(42, n)` has the numbers of `Pool(Source(42), n)`,
  /// which are those of that source's first step. A `Streams` is used as it is. `Streams(42)` is
  /// the root from which the steps are derived, so `Pool(Streams(42), n)` has other numbers.
  Pool(const detail::SeedArgument& from, std::int64_t size, detail::IdParameter first_id = 0)
      : Pool(execution_space(), from, size, first_id) {
    execution_space().fence("krng::Pool: seeded");
  }

  /// Makes and seeds the slots asynchronously on the instance `exec`, which must be able to access
  /// the pool's memory.
  template <class ExecutionSpace,
            std::enable_if_t<Kokkos::is_execution_space_v<ExecutionSpace>, int> = 0>
  Pool(const ExecutionSpace& exec, const detail::SeedArgument& from, std::int64_t size,
       detail::IdParameter first_id = 0) {
    impl_allocate(exec, size, first_id);
    impl_restart(exec, from.take());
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
    impl_check_current();
    impl_check_no_lease(exec);
    impl_restart(exec, from.take());
  }

  /// Changes the number of slots. The old slots carry on, and the new ones are as in a pool that
  /// was made this large. It waits for all earlier kernels first, and then until the slots are
  /// ready.
  ///
  /// Shrinking frees no memory. The slots beyond the size are kept, in checkpoints too, and carry
  /// on if the pool grows again.
  ///
  /// Growing beyond the largest size so far may move the slots to new memory, so from then on any
  /// use of an earlier copy of the pool is an error. Until then a copy shares the slots, but keeps
  /// its own size. A move makes room for at least a quarter more slots, so growing a pool in small
  /// steps takes linear time.
  ///
  /// A pool that has loaded only some of a checkpoint's slots refuses to grow into the ids of the
  /// others, after later restarts too. To take those slots, resize it before you load.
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
    impl_check_current();
    check_size(size);
    detail::require(size == 0 || impl_status().has_seed,
                    "krng::Pool::resize: the checkpoint that was loaded has no slots and no seed; "
                    "call seed() first");
    const auto& others = impl_status().others;
    detail::require(
        others.empty() || static_cast<std::uint64_t>(size) <= others[0].first - *first_id_,
        "krng::Pool::resize: a checkpoint had more slots than the pool took, and new "
        "ones would repeat their draws; resize before loading",
        size);
    if (size > impl_status().kept) impl_keep(exec, size);
    size_ = size;
  }

  /// Returns a lease on slot `i`, which resumes at the word after the last one drawn from that
  /// slot. `i` is from 0 to `size() - 1`, whatever the pool's `first_id()`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Lease acquire(detail::IndexParameter i) const {
    check_index(i);
    bool is_current = true;
    KOKKOS_IF_ON_HOST((impl_status().gate.check(version_, i);))
    KOKKOS_IF_ON_DEVICE((is_current = version_ == storage_.header().version;))
    return Lease(storage_, i, *first_id_ + i, is_current);
  }

  /// Returns the number of slots.
  [[nodiscard]] KOKKOS_FUNCTION std::int64_t size() const { return *size_; }
  /// Returns the id of slot 0.
  [[nodiscard]] KOKKOS_FUNCTION std::uint64_t first_id() const { return *first_id_; }

  [[nodiscard]] KOKKOS_FUNCTION const Storage& impl_storage() const { return storage_; }
  [[nodiscard]] KOKKOS_FUNCTION bool impl_seeded() const { return *seeded_; }
  [[nodiscard]] detail::PoolStatus& impl_status() const { return *status_.data(); }

  /// Fails for a copy that the pool has left behind.
  void impl_check_current() const {
    detail::require_current_copy(!*seeded_ || version_ == impl_status().gate.version());
  }

  /// Fails if a slot is in use. Only the host can have a lease between two kernels, so this does
  /// nothing for a pool that is used on a GPU.
  template <class ExecutionSpace>
  void impl_check_no_lease(const ExecutionSpace& /*exec*/) const {
    if constexpr (Kokkos::SpaceAccessibility<ExecutionSpace, Kokkos::HostSpace>::accessible) {
      int held = 0;
      for (std::int64_t i = 0; i < impl_status().kept; ++i)
        held |= storage_.slot(i).is_held() ? 1 : 0;
      detail::require(held == 0,
                      "krng::Pool: a slot has a lease, whose draws the pool has not yet "
                      "counted; let the lease go out of scope first");
    }
  }

  /// Gives an empty pool its memory. The slots are not yet seeded.
  template <class ExecutionSpace>
  void impl_allocate(const ExecutionSpace& exec, std::int64_t size, std::uint64_t first_id) {
    check_size(size);
    storage_ = Storage(exec, size);
    status_ =
        decltype(status_)(Kokkos::view_alloc(Kokkos::SequentialHostInit, "krng::Pool::status"));
    impl_status().kept = size;
    version_ = 0;
    size_ = size;
    first_id_ = first_id;
    seeded_ = true;
  }

  /// Starts every slot again, and forgets what a load has told the pool.
  template <class ExecutionSpace>
  void impl_restart(const ExecutionSpace& exec, const Streams& family) const {
    const detail::Region region("krng::Pool::seed");
    const std::int64_t kept = impl_status().kept;
    for_each_slot("krng::Pool::seed", exec, 0, kept > 0 ? kept : 1,
                  detail::SeedSlots<Storage>{storage_, {family, version_}, *first_id_, kept});
    impl_status().has_seed = true;
    impl_status().others.clear();
  }

  /// Changes the number of slots that have a state, and leaves the pool's earlier copies behind.
  /// After keeping fewer, the caller must restart the pool, which tells the header.
  template <class ExecutionSpace>
  void impl_keep(const ExecutionSpace& exec, std::int64_t count) {
    const detail::Region region("krng::Pool::resize");
    const std::int64_t kept = impl_status().kept;
    const std::int64_t room = storage_.capacity();
    const bool moves = count > room;
    if (moves) impl_check_no_lease(exec);
    const Storage to = moves ? Storage(exec, Kokkos::max(count, room + room / 4)) : storage_;
    version_ = impl_status().gate.next_version();
    if (count > kept) {
      for_each_slot("krng::Pool::resize", exec, moves ? 0 : kept, count,
                    detail::GrowSlots<Storage>{storage_, to, version_, *first_id_, kept});
    }
    storage_ = to;
    impl_status().kept = count;
  }

 private:
  template <class ExecutionSpace>
  using Range = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>>;

  static constexpr bool host_accessible =
      Kokkos::SpaceAccessibility<Kokkos::DefaultHostExecutionSpace, memory_space>::accessible;

  static void check_size(std::int64_t size) {
    detail::require(size >= 0, "krng::Pool: size must not be negative", size);
    detail::require(size <= INT64_MAX / static_cast<std::int64_t>(sizeof(Engine) + 8),
                    "krng::Pool: size is more than any memory holds", size);
  }

  KOKKOS_FORCEINLINE_FUNCTION void check_index(std::uint64_t i) const {
    KOKKOS_IF_ON_HOST((
        detail::require(host_accessible, "krng::Pool::acquire: the host cannot access this pool");))
    if (i < static_cast<std::uint64_t>(*size_)) return;
    detail::require(*seeded_, "krng::Pool::acquire: the pool was never seeded, or was moved from");
    detail::require(false, "krng::Pool::acquire: the index is out of range of the pool's size",
                    static_cast<std::int64_t>(i));
  }

  template <class ExecutionSpace, class Functor>
  static void for_each_slot(const char* label, const ExecutionSpace& exec, std::int64_t begin,
                            std::int64_t end, const Functor& functor) {
    static_assert(Kokkos::SpaceAccessibility<ExecutionSpace, memory_space>::accessible,
                  "krng::Pool: the execution space cannot access the pool's memory");
    Kokkos::parallel_for(label, Range<ExecutionSpace>(exec, begin, end), functor);
  }

  Storage storage_;
  detail::EmptiedByMove<std::int64_t> size_;
  detail::EmptiedByMove<std::uint64_t> first_id_;
  detail::EmptiedByMove<bool> seeded_;
  std::uint32_t version_ = 0;
  Kokkos::View<detail::PoolStatus, Kokkos::HostSpace> status_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

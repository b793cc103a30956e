/// @file
/// `RandomPool`, the drop-in for Kokkos' random pools.
#ifndef KRNG_COMPAT_RANDOM_POOL_HPP
#define KRNG_COMPAT_RANDOM_POOL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/compat/detail/drop_in_image.hpp>
#include <krng/compat/detail/shared_seed.hpp>
#include <krng/compat/detail/slots.hpp>
#include <krng/compat/detail/state_for.hpp>
#include <krng/compat/detail/tickets.hpp>
#include <krng/compat/random_generator.hpp>
#include <krng/streams/pool.hpp>
#include <utility>

namespace krng::compat {

/// Stands in for Kokkos' pools, such as `Kokkos::Random_XorShift64_Pool`, with the same interface,
/// krng's numbers and no locks. Copies share their progress. docs/migration.md lists the
/// differences from Kokkos.
///
/// There are three ways to get a generator. `get_state()` needs no change to your code, but is not
/// reproducible. `get_state(i)` and `get_state_for(id, step)` give the same bits on every backend.
/// Define the macro `KRNG_COMPAT_REQUIRE_INDEX` to make each call of `get_state()` a compile error.
///
/// @requires `DeviceType` is an execution space, a memory space or a `Kokkos::Device`. A pool holds
/// Views, so it must be destroyed before Kokkos is finalized.
/// @cost A state takes 40 bytes on a GPU. On a CPU it takes 16, and 32 more once it is reseeded; a
/// pool of up to 1024 states is padded there, so that threads do not share cache lines.
/// `get_state()` also keeps counters for each thread of the execution space.
/// @fails It is an error to give a number of states that is negative or beyond any memory, to use
/// an index that the pool lacks, or to draw from a pool that was default-constructed or moved from.
/// So is a seed, an id, a step or an index that is a real with a fraction, and `get_state` on the
/// host, if the host cannot access the pool's memory. An error throws `std::invalid_argument` on
/// the host, and ends the program with a message inside a kernel.
///
/// ```cpp
/// const krng::compat::RandomPool<> pool(42, 100);  // the seed and the number of states
/// const Kokkos::View<double*> x("x", 100);
/// Kokkos::parallel_for(
///     "noise", x.size(), KOKKOS_LAMBDA(int i) {
///       auto gen = pool.get_state(i);
///       x(i) = gen.normal();
///     });
/// ```
///
/// **Definition.** In the terms of docs/specification.md, the pool's `Streams` is
/// `Source(seed).at(0)`, and `key` and `mask` are its two halves. Each kind of generator has the
/// words of an engine:
///
/// - `get_state(i)`: slot i of a `Pool(seed, n, seed_offset)`
/// - `get_state_for(id, step, use)`: a `Xoshiro256pp`. Let a and b be the 64-bit words 2 `use` and
///   2 `use` + 1 of generator(25, id) of the `Streams` (`key` ^ step, `mask`). The engine's state
///   is a, b, output 1 of SplitMix64 from the seed a, and output 2 from the seed b.
/// - `get_state()`: a `Xoshiro256pp`. Each call gets a number t that no other call gets. Word k of
///   the engine's state is output t of SplitMix64, whose seed is 64-bit word 4 r + k of
///   generator(11, `seed_offset`). Here r is the number of restarts so far.
/// - `generator_type(seed)`, and a state that it reseeds: `Xoshiro256pp(seed)`
template <class DeviceType = Kokkos::DefaultExecutionSpace>
class RandomPool {
 public:
  /// The pool's execution and memory spaces, as a `Kokkos::Device`.
  using device_type = typename DeviceType::device_type;
  /// The execution space that the pool is made for.
  using execution_space = typename device_type::execution_space;
  /// The generator that the pool hands out.
  using generator_type = RandomGenerator<DeviceType>;

  /// Makes a pool with no seed and no states, to be assigned, loaded or given to `init` later. A
  /// pool that was moved from is in this state too.
  RandomPool() = default;

  /// Makes a pool with as many states as the execution space has threads, and waits until it is
  /// ready.
  template <class Seed, detail::IfSeed<Seed> = 0>
  RandomPool(const Seed& seed) : RandomPool(seed, execution_space().concurrency()) {}

  /// Makes a pool in which `get_state(i)` takes any `i` below `num_states`, and waits until it is
  /// ready. The number of states makes no difference to `get_state()`.
  template <class Seed, detail::IfSeed<Seed> = 0>
  RandomPool(const Seed& seed, std::uint64_t num_states)
      : RandomPool(execution_space(), seed, num_states) {
    execution_space().fence("krng::compat::RandomPool: seeded");
  }

  /// Makes one rank's part of a larger pool, as Kokkos' SFC64 pool does, and waits until it is
  /// ready. Its state `i` is the whole pool's state `seed_offset + i`. Parts with different offsets
  /// also get different numbers from `get_state()`.
  template <class Seed, detail::IfSeed<Seed> = 0>
  RandomPool(const Seed& seed, detail::IdParameter seed_offset, std::uint64_t num_states)
      : RandomPool(execution_space(), seed, seed_offset, num_states) {
    execution_space().fence("krng::compat::RandomPool: seeded");
  }

  /// Makes a pool with a state for each thread of the instance `exec`, asynchronously on it.
  RandomPool(const execution_space& exec, detail::SeedParameter seed)
      : RandomPool(exec, seed, exec.concurrency()) {}
  /// Makes a pool of `num_states` states, asynchronously on the instance `exec`.
  RandomPool(const execution_space& exec, detail::SeedParameter seed, std::uint64_t num_states)
      : RandomPool(exec, seed, 0, num_states) {
    is_part_ = false;
  }
  /// Makes one rank's part of a larger pool, asynchronously on the instance `exec`.
  RandomPool(const execution_space& exec, detail::SeedParameter seed,
             detail::IdParameter seed_offset, std::uint64_t num_states)
      : is_part_(true) {
    const detail::Region region("krng::compat::RandomPool");
    slots_ = detail::Slots<device_type>(exec, seed_offset, num_states);
    tickets_ = detail::Tickets<device_type>(exec);
    seed_ = detail::SharedSeed<device_type>(exec, {detail::SeedArgument(seed).take(), seed_offset});
  }

  /// Replaces this pool by a new one, like Kokkos 4's `init`. As in Kokkos, earlier copies carry on
  /// with the old pool.
  void init(detail::SeedParameter seed, std::uint64_t num_states) {
    *this = RandomPool(seed, num_states);
  }

#ifdef KRNG_COMPAT_REQUIRE_INDEX
  // A deleted function makes the compiler report every call. A static_assert would report only the
  // first.
  generator_type get_state() const = delete;  // KRNG_COMPAT_REQUIRE_INDEX: call get_state(i)
#else
  /// Returns a generator with new numbers at every call. Which work item gets which numbers depends
  /// on the backend and the schedule.
  KOKKOS_FORCEINLINE_FUNCTION generator_type get_state() const {
    check_usable();
    return generator_type(tickets_.next_engine(seed_->ticket_keys));
  }
#endif

  /// Returns the generator of state `i`, which carries on after the last number drawn from that
  /// state. Each draw moves the state on at once. Two threads must not use one state at the same
  /// time, and the generator must not outlive the pool.
  KOKKOS_FORCEINLINE_FUNCTION generator_type get_state(detail::IndexParameter i) const {
    check_index(i);
    return generator_type(slots_.cursor(seed_->family, i));
  }

  /// Returns the generator of a particle at a time step. Its numbers depend only on the seed, `id`,
  /// `step` and `use`. It uses none of the pool's states, so an id may be any 64-bit number, and a
  /// particle may move between ranks.
  ///
  /// The same arguments give the same numbers again. So if a particle gets a generator more than
  /// once in a step, give each time its own `use`, from 0 to 2^56 - 1: the number of the kernel or
  /// of the component, say, or a count of the particle's collisions.
  KOKKOS_FORCEINLINE_FUNCTION generator_type get_state_for(detail::IdParameter id,
                                                           detail::StepParameter step,
                                                           detail::IndexParameter use = 0) const {
    check_seeded();
    return generator_type(detail::engine_for_step(seed_->family, id, step, use));
  }

  /// Does nothing with a generator that came from a pool, so the call may be forgotten or repeated.
  ///
  /// Given a `generator_type(seed, i)`, it reseeds state `i`, as in Kokkos: `get_state(i)` then
  /// goes on from where that generator stands. The generator also decides what `get_state()` gives
  /// the threads to which Kokkos would hand state `i`.
  KOKKOS_FORCEINLINE_FUNCTION void free_state(const generator_type& generator) const {
    if (!generator.is_outside_pool_) return;
    check_index(generator.state_idx_);
    Xoshiro256pp engine = generator.engine_;
    slots_.reseed(generator.state_idx_, engine);
    tickets_.restart(generator.state_idx_, slots_.size(), engine());
  }

  [[nodiscard]] bool impl_seeded() const { return !tickets_.empty(); }

  [[nodiscard]] detail::DropInImage impl_save() const {
    const detail::Region region("krng::save");
    detail::require(impl_seeded(), "krng::save: the pool was never seeded");
    Kokkos::fence("krng::checkpoint: wait for every user of the pool");
    detail::DropInImage image = seed_.image();
    image.is_part = image.is_part || is_part_;
    slots_.save(image);
    return image;
  }

  /// If the input is refused, the pool is unchanged.
  void impl_load(const detail::CheckpointInput& input) {
    const detail::Region region("krng::load");
    const detail::IdRange own{slots_.first_id(), slots_.size()};
    detail::DropInImage image = detail::load_drop_in(input, {impl_seeded(), is_part_, own});
    if (!impl_seeded()) {
      *this = RandomPool(0, image.first_id, image.drawn.size());
      is_part_ = image.first_id != 0;
    }
    Kokkos::fence("krng::checkpoint: wait for every user of the pool");
    slots_.load(image);
    tickets_.clear();
    ++image.loads;
    // States beyond this pool's size stay in the image, so that the next save does not lose them.
    if (image.drawn.size() <= slots_.size())
      image = {image.family, image.first_id, image.loads, image.is_part};
    seed_.assign(std::move(image));
  }

 private:
  static constexpr bool host_accessible =
      Kokkos::SpaceAccessibility<Kokkos::DefaultHostExecutionSpace,
                                 typename device_type::memory_space>::accessible;

  KOKKOS_FORCEINLINE_FUNCTION static void check_accessible() {
    KOKKOS_IF_ON_HOST(
        (detail::require(host_accessible,
                         "krng::compat::RandomPool: the host cannot access this pool");))
  }

  KOKKOS_FORCEINLINE_FUNCTION void check_seeded() const {
    detail::require(!tickets_.empty(),
                    "krng::compat::RandomPool: the pool was never seeded, or was moved from");
  }

  KOKKOS_FORCEINLINE_FUNCTION void check_usable() const {
    check_seeded();
    check_accessible();
  }

  KOKKOS_FORCEINLINE_FUNCTION void check_index(std::uint64_t i) const {
    if (i >= slots_.size()) {
      check_usable();
      detail::require(false,
                      "krng::compat::RandomPool: the state's index is out of range; make the pool "
                      "with RandomPool(seed, num_states)",
                      static_cast<std::int64_t>(i));
    }
    check_accessible();
  }

  detail::Slots<device_type> slots_;
  detail::Tickets<device_type> tickets_;
  detail::SharedSeed<device_type> seed_;
  bool is_part_ = false;  // whether it was given a seed_offset, as part of a larger pool
};

}  // namespace krng::compat

#include <krng/base/detail/restore_min_max.hpp>
#endif

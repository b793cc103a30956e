// The part that krng::parallel_for and krng::parallel_reduce share. It turns their arguments into a
// policy and a functor for Kokkos.
//
// Each *kind* of `from` is one class. A Source or a Streams is a NextStep, and any other class
// names its kind as `impl_loop_source`. A kind has these members:
// - `execution_space`, on which a count runs if the body names none, and `takes_boxes`;
// - a constructor from the call's name, the policy and `from`, which makes the checks. The object
//   lives until the kernel has been launched;
// - take(), which returns one of the sources of sources.hpp. It may take a step, so it is called
//   after everything that can fail.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_LAUNCH_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_LAUNCH_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/loops/arguments.hpp>
#include <krng/algorithms/detail/loops/functors.hpp>
#include <krng/algorithms/detail/loops/long_draws.hpp>
#include <krng/algorithms/detail/loops/overloads.hpp>
#include <krng/algorithms/detail/loops/sources.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/detail/audit.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/pool.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace krng::detail {

/// Whether a loop computes its items' blocks in advance. The audit must see each draw.
template <class Space>
inline constexpr bool runs_in_pieces = runs_on_host<Space> && !KRNG_IS_AUDITED;

class NextStep {
 public:
  using execution_space = Kokkos::DefaultExecutionSpace;
  static constexpr bool takes_boxes = true;

  template <class Policy, class From>
  NextStep(const char* /*call*/, const Policy& /*policy*/, const From& from) : from_(from) {}

  [[nodiscard]] FromStreams take() const { return {from_.take()}; }

 private:
  StepArgument from_;
};

/// The default execution space if it can access the Device's memory, and otherwise the Device's
/// own.
template <class Device, class Default = Kokkos::DefaultExecutionSpace>
using SpaceFor = std::conditional_t<
    Kokkos::SpaceAccessibility<Default, typename Device::memory_space>::accessible, Default,
    typename Device::execution_space>;

template <class Device, class Engine>
class PoolSlots {
  using Memory = typename Device::memory_space;
  using From = FromPool<Memory, Engine>;

 public:
  using execution_space = SpaceFor<Device>;
  static constexpr bool takes_boxes = false;

  template <class Policy>
  PoolSlots(const char* call, const Policy& policy, const Pool<Device, Engine>& pool)
      : pool_(pool) {
    using Space = typename Policy::execution_space;
    static_assert(Kokkos::SpaceAccessibility<Space, Memory>::accessible,
                  "krng: the kernel's execution space cannot access the Pool's memory");
    check_slots(call, static_cast<std::int64_t>(policy.begin()),
                static_cast<std::int64_t>(policy.end()), pool.size(), pool.impl_seeded());
    pool.impl_check_current();
    // Elsewhere each item holds its own slot.
    if (From::is_philox && runs_in_pieces<Space> && pool.impl_seeded()) {
      const auto begin = static_cast<std::uint64_t>(policy.begin());
      hold_.emplace(pool.impl_status().gate, IdRange{begin, policy.end() - begin});
    }
  }

  [[nodiscard]] From take() const { return {pool_.impl_storage(), pool_.first_id()}; }

 private:
  const Pool<Device, Engine>& pool_;
  std::optional<PoolGate::Hold> hold_;
};

/// The kind of by_id and of carried. `Particles` has the View or the functor as impl_lookup(), and
/// makes the source in impl_take().
template <class Particles, class Lookup>
class LookedUp {
  static constexpr bool is_view = Kokkos::is_view_v<Lookup>;

 public:
  using execution_space =
      SpaceFor<std::conditional_t<is_view, Lookup, Kokkos::DefaultExecutionSpace>>;
  static constexpr bool takes_boxes = false;

  // GCC 8 cannot parse [[maybe_unused]] on a constructor's first parameter.
  template <class Policy>
  LookedUp(const char* call [[maybe_unused]], [[maybe_unused]] const Policy& policy,
           const Particles& particles)
      : particles_(particles) {
    if constexpr (is_view) {
      static_assert(
          Kokkos::SpaceAccessibility<typename Policy::execution_space,
                                     typename Lookup::memory_space>::accessible,
          "krng: the kernel's execution space cannot access the View of by_id or carried");
      check_inside(call, "the View of ids or states", static_cast<std::int64_t>(policy.begin()),
                   static_cast<std::int64_t>(policy.end()),
                   static_cast<std::int64_t>(particles.impl_lookup().extent(0)));
    }
  }

  [[nodiscard]] auto take() const {
    if constexpr (has_one_index()) {
      return particles_.impl_take();
    } else {
      static_assert(never<Lookup>, "krng: by_id and carried take a View of rank 1, or a functor");
      return FromStreams{};
    }
  }

 private:
  static constexpr bool has_one_index() {
    if constexpr (is_view) return Lookup::rank == 1;
    return true;
  }

  const Particles& particles_;
};

template <class From>
using OwnKind = typename From::impl_loop_source;

/// Chooses the functor, and calls launch(policy, functor, results...). `wanted` is a Draws if the
/// call has draws<N>, and a GiveGenerator otherwise.
template <class Launch, class Range, class From, class Wanted, class Body, class... Results>
void launch_body(const Launch& launch, const Range& range, const From& from, const Wanted& wanted,
                 const Body& body, Results&&... results) {
  using Kind = Kokkos::detected_or_t<NextStep, OwnKind, From>;
  const auto& policy = checked_policy<Body, typename Kind::execution_space>(Launch::call, range);
  using Policy = std::decay_t<decltype(policy)>;
  using Space = typename Policy::execution_space;
  if constexpr (is_box<Policy> && !Kind::takes_boxes) {
    static_assert(never<From>,
                  "krng: the items of a Pool, by_id or carried have one index, so those take a "
                  "count or a RangePolicy; give an MDRangePolicy a Source or a Streams");
  } else {
    const Region region(Launch::call);
    const Kind kind(Launch::call, policy, from);
    const auto make_source = source_maker<Space, runs_on_host<Space>>(wanted);
    using ItemSource = decltype(make_source(kind.take()));
    if constexpr (ItemSource::is_philox && runs_in_pieces<Space>) {
      using Functor = EachPiece<Policy, ItemSource, Body>;
      const typename Functor::Pieces pieces(policy);
      const BlockKernels& kernels = block_kernels(simd_path());
      const Kokkos::RangePolicy<Space, typename Policy::schedule_type,
                                Kokkos::IndexType<std::int64_t>, typename Policy::work_tag>
          over_pieces(policy.space(), 0, static_cast<std::int64_t>(pieces.count()),
                      Kokkos::ChunkSize(1));
      launch(over_pieces, Functor{pieces, &kernels, make_source(kind.take()), body},
             std::forward<Results>(results)...);
    } else if constexpr (!runs_on_host<Space> &&
                         runs_in_teams<Policy, ItemSource, Body, Results...>()) {
      using Functor = EachTeam<Policy, ItemSource, Body>;
      const auto teams = Functor::teams(policy);
      launch(teams,
             Functor{policy.begin(), Functor::length(policy), make_source(kind.take()), body},
             std::forward<Results>(results)...);
    } else {
      launch(policy, EachItem<Policy, ItemSource, Body>{make_source(kind.take()), body},
             std::forward<Results>(results)...);
    }
  }
}

/// The call for with_source, which gives it the arguments `from, [draws<N>,] body, results...`.
template <class Launch, class Range>
struct Loop {
  Launch launch;
  const Range& range;

  template <class From, class Next = std::nullptr_t, class... Rest>
  void operator()(const From& from, const Next& next = {}, Rest&&... rest) const {
    if constexpr (!is_range<Range>) {
      static_assert(
          never<Range>,
          "krng::parallel_for and parallel_reduce take a count, a RangePolicy or an MDRangePolicy; "
          "with any other policy, capture a Streams or a Pool in a Kokkos kernel");
    } else if constexpr (std::is_null_pointer_v<Next> || (is_draws<Next> && sizeof...(Rest) == 0)) {
      static_assert(never<Next>, "krng: the loop has no body");
    } else if constexpr (is_draws<Next>) {
      detail::launch_body(launch, range, from, next, std::forward<Rest>(rest)...);
    } else {
      detail::launch_body(launch, range, from, GiveGenerator(), next, std::forward<Rest>(rest)...);
    }
  }
};

}  // namespace krng::detail

#endif

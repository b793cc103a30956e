// The part that krng::parallel_for and krng::parallel_reduce share. It turns their arguments into a
// policy and a functor for Kokkos.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_LAUNCH_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_LAUNCH_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/loops/arguments.hpp>
#include <krng/algorithms/detail/loops/functors.hpp>
#include <krng/algorithms/detail/loops/sources.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/pool.hpp>
#include <optional>
#include <type_traits>

namespace krng::detail {

template <class Policy>
inline constexpr bool is_on_host =
    std::is_same_v<typename Policy::execution_space::memory_space, Kokkos::HostSpace>;

/// Chooses the functor, and calls launch(policy, functor). take_source() may take a Source's step,
/// so it is called after everything that can fail.
template <class Policy, class TakeSource, class Wanted, class Body, class Launch>
void launch_checked(const Policy& policy, const TakeSource& take_source, const Wanted& wanted,
                    const Body& body, const Launch& launch) {
  using Space = typename Policy::execution_space;
  const auto make_source = source_maker<Space, is_on_host<Policy>>(wanted);
  using From = decltype(make_source(take_source()));
  if constexpr (From::is_philox && is_on_host<Policy>) {
    using Functor = EachPiece<Policy, From, Body>;
    const typename Functor::Pieces pieces(policy);
    const BlockKernels& kernels = block_kernels(simd_path());
    const Kokkos::RangePolicy<Space, typename Policy::schedule_type,
                              Kokkos::IndexType<std::int64_t>, typename Policy::work_tag>
        over_pieces(policy.space(), 0, static_cast<std::int64_t>(pieces.count()),
                    Kokkos::ChunkSize(1));
    launch(over_pieces, Functor{pieces, &kernels, make_source(take_source()), body});
  } else {
    launch(policy, EachItem<Policy, From, Body>{make_source(take_source()), body});
  }
}

/// Checks the range and launches the kernel. `wanted` is a Draws if the call has draws<N>, and a
/// GiveGenerator otherwise.
template <class Range, class Wanted, class Body, class Launch>
void launch_kernel(const char* call, const Range& range, const StepArgument& from,
                   const Wanted& wanted, const Body& body, const Launch& launch) {
  const auto policy = checked_policy<Body>(call, range);
  const Region region(call);
  launch_checked(policy, [&] { return FromStreams{from.take()}; }, wanted, body, launch);
}

template <class Range, class Device, class Engine, class Wanted, class Body, class Launch>
void launch_kernel(const char* call, const Range& range, const Pool<Device, Engine>& pool,
                   const Wanted& wanted, const Body& body, const Launch& launch) {
  using From = FromPool<typename Device::memory_space, Engine>;
  const auto policy = checked_policy<Body>(call, range, pool);
  const auto source = [&] { return From{pool.impl_storage(), pool.first_id()}; };
  const Region region(call);
  // Elsewhere each item holds its own slot.
  std::optional<PoolGate::Hold> hold;
  if (From::is_philox && is_on_host<decltype(policy)> && pool.impl_seeded()) {
    const auto begin = static_cast<std::uint64_t>(policy.begin());
    hold.emplace(pool.impl_status().gate, IdRange{begin, policy.end() - begin});
  }
  launch_checked(policy, source, wanted, body, launch);
}

}  // namespace krng::detail

#endif

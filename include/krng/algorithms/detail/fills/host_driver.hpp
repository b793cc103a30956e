// The steps of a fill on a CPU, for C++ and for Python. The caller supplies the threads, as an
// object with these members:
//
//   run(count, fill)     calls fill(i) for each tile
//   waits                whether run() is sure to have finished when it returns
//   check(count, check)  calls check(i) for each tile, and throws what the first bad one threw
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_HOST_DRIVER_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_HOST_DRIVER_HPP

#include <cstdint>
#include <krng/algorithms/detail/fills/element_tile.hpp>
#include <krng/algorithms/detail/fills/tile.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <type_traits>

namespace krng::detail {

template <class Distribution, class Threads, class T, class Draw>
void fill_tiles(const Threads& threads, T* data, const FillPlan& plan, const Streams& streams,
                SimdPath path, const Draw& draw) {
  if (plan.empty) return;
  using Fill = HostFill<T, Distribution, Draw>;
  const Fill fill{data, Fill::tiles_of(plan), streams, &tile_kernels(path), draw};
  threads.run(fill.tiling.count, fill);
}

template <class Threads, class T, class Distribution>
void fill_on_host(const Threads& threads, T* data, const FillPlan& plan, const StepArgument& from,
                  const Distribution& distribution) {
  const SimdPath path = simd_path();
  // If the fill is over when this returns, a reference will do. That spares Python a copy of its
  // tables.
  using Kept = std::conditional_t<Threads::waits, const Distribution&, Distribution>;
  fill_tiles<Distribution>(threads, data, plan, from.take(Domain::fill, plan.first), path,
                           SameForAll<Distribution, Kept>(distribution, path));
}

/// Checks every element's parameters before it takes the step.
template <class Distribution, class Threads, class T, class Parameters>
void fill_elements_on_host(const Threads& threads, T* data, const FillPlan& plan,
                           const StepArgument& from, const Parameters& parameters) {
  const SimdPath path = simd_path();
  if (!plan.empty) {
    const CheckTile<T, Distribution, Parameters> check{tile_fill(plan, 1, 4096, 32), parameters};
    threads.check(check.tiling.count, check);
  }
  fill_tiles<Distribution>(threads, data, plan, from.take(Domain::fill, plan.first), path,
                           OwnForEach<Distribution, Parameters>(plan, parameters, path));
}

}  // namespace krng::detail

#endif

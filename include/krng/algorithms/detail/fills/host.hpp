// fill on a CPU: a tile for each work item.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_HOST_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_HOST_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/fills/plan.hpp>
#include <krng/algorithms/detail/fills/tile.hpp>
#include <krng/algorithms/detail/rows.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/streams/detail/step_argument.hpp>

namespace krng::detail {

template <class Distribution, class ExecutionSpace, class T, class Draw>
void launch_host_fill(const ExecutionSpace& exec, T* data, const FillPlan& plan,
                      const Streams& streams, SimdPath path, const Draw& draw) {
  using Fill = HostFill<T, Distribution, Draw>;
  const Tiling tiling = Fill::tiles_of(plan);
  for_each_index("krng::fill", exec, tiling.count,
                 Fill{data, tiling, streams, &tile_kernels(path), draw});
}

template <class ExecutionSpace, class T, class Distribution>
void fill_on_host(const ExecutionSpace& exec, T* data, const FillPlan& plan,
                  const StepArgument& from, const Distribution& distribution) {
  const SimdPath path = simd_path();
  launch_host_fill<Distribution>(exec, data, plan, from.take(), path,
                                 SameForAll<Distribution>(distribution, path));
}

}  // namespace krng::detail

#endif

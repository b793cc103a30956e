// fill with per_element on a CPU. The parameters are checked first, and the tiles are those of a
// plain fill.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENTS_HOST_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENTS_HOST_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/fills/element_tile.hpp>
#include <krng/algorithms/detail/fills/host.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/streams/detail/step_argument.hpp>

namespace krng::detail {

/// Looks for the first tile that check_tile refuses.
template <class T, class Distribution, class Parameters>
struct CheckElements {
  Tiling tiling;
  Parameters parameters;

  void check(std::int64_t index) const { check_tile<T, Distribution>(tiling, index, parameters); }

  void find(std::int64_t index, std::int64_t& first_bad) const {
    if (first_bad < index) return;
    try {
      check(index);
    } catch (...) {
      first_bad = index;
    }
  }

  // This runs only on the host. A GPU compiler still wants it annotated, because Kokkos' reductions
  // call it from code that is compiled for the device too.
  KOKKOS_FUNCTION void operator()([[maybe_unused]] std::int64_t index,
                                  [[maybe_unused]] std::int64_t& first_bad) const {
    KOKKOS_IF_ON_HOST((find(index, first_bad);))
  }
};

/// Checks every parameter in parallel. An exception cannot leave a kernel, so the calling thread
/// checks the first bad tile again in order to throw.
template <class T, class Distribution, class ExecutionSpace, class Parameters>
void check_elements(const ExecutionSpace& exec, const FillPlan& plan,
                    const Parameters& parameters) {
  const CheckElements<T, Distribution, Parameters> functor{tiles_to_check(plan), parameters};
  std::int64_t first_bad = 0;
  // Reducing into a View avoids the fence that a scalar result would cause.
  const Kokkos::View<std::int64_t, Kokkos::HostSpace> result(&first_bad);
  Kokkos::parallel_reduce("krng::fill::check",
                          Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>>(
                              exec, 0, functor.tiling.count),
                          functor, Kokkos::Min<std::int64_t, Kokkos::HostSpace>(result));
  finish_on_host(exec, "krng::fill: checked the parameters");
  if (first_bad < functor.tiling.count) functor.check(first_bad);
}

template <class Distribution, class ExecutionSpace, class T, class Parameters>
void fill_elements_on_host(const ExecutionSpace& exec, T* data, const FillPlan& plan,
                           const StepArgument& from, const Parameters& parameters) {
  const SimdPath path = simd_path();
  check_elements<T, Distribution>(exec, plan, parameters);
  launch_host_fill<Distribution>(exec, data, plan, from.take(), path,
                                 OwnForEach<Distribution, Parameters>(plan, parameters, path));
}

}  // namespace krng::detail

#endif

// fill([exec,] view, [source or streams,] distribution [, window])
//
// An element's value is fixed by its row-major logical index, so it depends on neither the layout
// nor the backend, and a shorter vector is a prefix of a longer one. With `exec` the call is
// asynchronous on that instance; without, on the default instance of the View's execution space,
// like a Kokkos::parallel_for. It never fences.
#ifndef KRNG_ALGORITHMS_FILL_HPP
#define KRNG_ALGORITHMS_FILL_HPP

#include <Kokkos_Core.hpp>
#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/fill_device.hpp>
#include <krng/algorithms/detail/fill_host.hpp>
#include <krng/algorithms/detail/fill_plan.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/window.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/streams/source.hpp>
#include <type_traits>

namespace krng {
namespace detail {

/// A View or DynRankView, as the whole array unless a window is given.
template <class View>
FillPlan plan_view(const View& view, const std::int64_t* origin = nullptr,
                   const std::int64_t* global_extents = nullptr) {
  using Layout = typename View::array_layout;
  static_assert(std::is_same_v<Layout, Kokkos::LayoutLeft> ||
                    std::is_same_v<Layout, Kokkos::LayoutRight> ||
                    std::is_same_v<Layout, Kokkos::LayoutStride>,
                "krng::fill: the layout must be LayoutLeft, LayoutRight or LayoutStride");
  const auto rank = static_cast<int>(view.rank());
  std::array<std::int64_t, max_fill_rank + 1> strides{};
  view.stride(strides.data());
  std::array<FillDimension, max_fill_rank> dimensions{};
  for (int d = 0; d < rank; ++d) {
    const auto extent = static_cast<std::int64_t>(view.extent(d));
    dimensions[d] = {extent, strides[d], origin != nullptr ? origin[d] : 0,
                     origin != nullptr ? global_extents[d] : extent};
  }
  FillPlan plan = plan_fill(dimensions.data(), rank);
  // A DynRankView that was never given a shape has rank 0, but no element.
  if constexpr (!Kokkos::is_view_v<View>) plan.empty = plan.empty || view.size() == 0;
  require(plan.empty || view.data() != nullptr, "krng::fill: the View is not allocated");
  return plan;
}

template <class View, std::size_t Rank>
FillPlan plan_view(const View& view, const Window<Rank>& window) {
  if constexpr (Kokkos::is_view_v<View>) {
    static_assert(View::rank() == Rank, "krng::fill: the Window's rank must be the View's");
  }
  require(view.rank() == Rank, "krng::fill: the Window's rank must be the View's", Rank);
  return plan_view(view, window.origin.data(), window.global_extents.data());
}

template <class ExecutionSpace, class View, class Distribution>
void fill_planned(const ExecutionSpace& exec, const View& view, const FillPlan& plan,
                  const Streams& streams, const Distribution& distribution) {
  using T = typename View::value_type;
  using Result = ResultOf<Distribution, Generator>;
  static_assert(!std::is_const_v<T>, "krng::fill: the View's elements are const");
  static_assert(Kokkos::SpaceAccessibility<ExecutionSpace, typename View::memory_space>::accessible,
                "krng::fill: the execution space cannot access the View's memory");
  static_assert(
      !std::is_floating_point_v<Result> || (!std::is_integral_v<T> && sizeof(T) >= sizeof(Result)),
      "krng::fill: storing in this View would round the values, and could turn one below "
      "1 into 1; give the distribution the View's element type");
  const Region region("krng::fill");
  if (plan.empty) return;
  if constexpr (Kokkos::SpaceAccessibility<ExecutionSpace, Kokkos::HostSpace>::accessible) {
    fill_on_host(exec, view.data(), plan, streams, distribution);
  } else {
    fill_on_device(exec, view.data(), plan, streams, distribution);
  }
}

}  // namespace detail

template <class ExecutionSpace, class View, class Distribution,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void fill(const ExecutionSpace& exec, const View& view, const Streams& streams,
          const Distribution& distribution) {
  detail::fill_planned(exec, view, detail::plan_view(view), streams, distribution);
}

/// Takes one step of the source, even if the View is empty.
template <class ExecutionSpace, class View, class Distribution,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void fill(const ExecutionSpace& exec, const View& view, const Source& source,
          const Distribution& distribution) {
  const detail::FillPlan plan = detail::plan_view(view);
  detail::fill_planned(exec, view, plan, source.next(), distribution);
}

template <class ExecutionSpace, class View, class Distribution,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void fill(const ExecutionSpace& exec, const View& view, const Distribution& distribution) {
  krng::fill(exec, view, default_source(), distribution);
}

/// Gives the View what one fill of the whole array would put at the window.
template <class ExecutionSpace, class View, class Distribution, std::size_t Rank,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void fill(const ExecutionSpace& exec, const View& view, const Streams& streams,
          const Distribution& distribution, const Window<Rank>& window) {
  detail::fill_planned(exec, view, detail::plan_view(view, window), streams, distribution);
}

template <class ExecutionSpace, class View, class Distribution, std::size_t Rank>
void fill(const ExecutionSpace& /*exec*/, const View& /*view*/, const Source& /*source*/,
          const Distribution& /*distribution*/, const Window<Rank>& /*window*/) {
  static_assert(Rank != Rank,
                "krng::fill: a Window needs Streams, because all tiles must share one step; call "
                "source.next() once and pass the result");
}

/// Any of the above, on the View's own execution space.
template <class View, class... Arguments, detail::IfNotExecutionSpace<View> = 0>
void fill(const View& view, const Arguments&... arguments) {
  krng::fill(typename View::execution_space(), view, arguments...);
}

}  // namespace krng

#endif

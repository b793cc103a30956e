// Turns the Views of a fill, and its window if it has one, into FillShapes and ElementParameters.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_VIEWS_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_VIEWS_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <krng/algorithms/detail/fills/element_parameters.hpp>
#include <krng/algorithms/detail/fills/shape.hpp>
#include <krng/algorithms/detail/overlap.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/window.hpp>
#include <krng/base/detail/require.hpp>
#include <tuple>
#include <utility>

namespace krng::detail {

/// The shape of a View or DynRankView that has no window, and so is the whole array.
template <class View>
FillShape shape_of(const View& view) {
  static_assert(has_strides<View>,
                "krng::fill: the layout must be LayoutLeft, LayoutRight or LayoutStride");
  FillShape shape{{}, static_cast<int>(view.rank()), false, footprint_of(view)};
  // No View has a higher rank, but GCC cannot see that for a DynRankView, and would warn.
  for (int d = 0; d < shape.rank && d < max_fill_rank; ++d) {
    const auto extent = shape.footprint.extents[d];
    shape.dimensions[d] = {extent, shape.footprint.strides[d], 0, extent};
    shape.is_empty = shape.is_empty || extent == 0;
  }
  // A DynRankView that was never given a shape has rank 0, but no element.
  if constexpr (!Kokkos::is_view_v<View>) shape.is_empty = shape.is_empty || view.size() == 0;
  return shape;
}

template <class View, std::size_t Rank>
FillShape shape_of(const View& view, const Window<Rank>& window) {
  if constexpr (Kokkos::is_view_v<View>) {
    static_assert(View::rank() == Rank, "krng::fill: the Window's rank must be the View's");
  }
  require(view.rank() == Rank, "krng::fill: the Window's rank must be the View's", Rank);
  FillShape shape = shape_of(view);
  for (int d = 0; d < shape.rank; ++d) {
    shape.dimensions[d].origin = window.origin.data()[d];
    shape.dimensions[d].global_extent = window.global_extents.data()[d];
  }
  return shape;
}

template <class T>
using MemoryOfView = decltype(std::declval<const T&>().rank(), typename T::memory_space());

/// A View or DynRankView is read element by element, and anything else is a scalar.
template <class ExecutionSpace, class Given>
auto bind_parameter([[maybe_unused]] FillShape& output, const Given& given,
                    [[maybe_unused]] int number) {
  if constexpr (Kokkos::is_detected_v<MemoryOfView, Given>) {
    static_assert(
        Kokkos::SpaceAccessibility<ExecutionSpace, typename Given::memory_space>::accessible,
        "krng::per_element: the execution space cannot access a parameter's memory");
    return ViewParameter<typename Given::non_const_value_type>{
        given.data(), map_parameter(output, shape_of(given), number)};
  } else {
    return ScalarParameter<Given>{given};
  }
}

template <class ExecutionSpace, class Tuple, std::size_t... p>
auto bind_parameters([[maybe_unused]] FillShape& output, [[maybe_unused]] const Tuple& given,
                     std::index_sequence<p...> /*numbers*/) {
  return ElementParameters<std::index_sequence<p...>, decltype(bind_parameter<ExecutionSpace>(
                                                          output, std::get<p>(given), 0))...>{
      {bind_parameter<ExecutionSpace>(output, std::get<p>(given), p + 1)}...};
}

}  // namespace krng::detail

#endif

// From a View, and perhaps its window, to the dimensions of a fill.
#ifndef KRNG_ALGORITHMS_DETAIL_FILL_SHAPE_HPP
#define KRNG_ALGORITHMS_DETAIL_FILL_SHAPE_HPP

#include <Kokkos_Core.hpp>
#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/fill_plan.hpp>
#include <krng/algorithms/detail/overlap.hpp>
#include <krng/algorithms/window.hpp>
#include <krng/base/detail/require.hpp>
#include <type_traits>

namespace krng::detail {

struct FillShape {
  std::array<FillDimension, max_fill_rank> dimensions;
  int rank;
  bool is_empty;
  Footprint footprint;
};

/// A View or DynRankView, as a whole array.
template <class View>
FillShape shape_of(const View& view) {
  using Layout = typename View::array_layout;
  static_assert(std::is_same_v<Layout, Kokkos::LayoutLeft> ||
                    std::is_same_v<Layout, Kokkos::LayoutRight> ||
                    std::is_same_v<Layout, Kokkos::LayoutStride>,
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

inline FillPlan plan_shape(const FillShape& shape) {
  FillPlan plan = plan_fill(shape.dimensions.data(), shape.rank);
  plan.empty = shape.is_empty;
  require(plan.empty || shape.footprint.address != 0, "krng::fill: the View is not allocated");
  return plan;
}

}  // namespace krng::detail

#endif

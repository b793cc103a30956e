// The dimensions of a fill's output, or of one of its parameters, without the type of the View.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_SHAPE_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_SHAPE_HPP

#include <array>
#include <krng/algorithms/detail/fills/plan.hpp>
#include <krng/algorithms/detail/overlap.hpp>
#include <krng/base/detail/require.hpp>

namespace krng::detail {

struct FillShape {
  std::array<FillDimension, max_fill_rank> dimensions;
  int rank;
  bool is_empty;
  Footprint footprint;
};

inline FillPlan plan_shape(const FillShape& shape) {
  FillPlan plan = plan_fill(shape.dimensions.data(), shape.rank);
  plan.empty = shape.is_empty;
  require(plan.empty || shape.footprint.address != 0, "krng::fill: the View is not allocated");
  return plan;
}

}  // namespace krng::detail

#endif

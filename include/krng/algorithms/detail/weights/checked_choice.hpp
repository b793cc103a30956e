// Checks the Views of a call that chooses indices by weight.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_CHECKED_CHOICE_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_CHECKED_CHOICE_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/overlap.hpp>
#include <krng/algorithms/detail/rows.hpp>
#include <krng/algorithms/detail/weights/summary.hpp>
#include <krng/algorithms/log_weights.hpp>
#include <limits>
#include <type_traits>

namespace krng::detail {

template <class ExecutionSpace, class View, class WeightView>
auto checked_choice(const char* call, const View& view, const WeightView& weights) {
  static_assert(Kokkos::is_view_v<WeightView>,
                "krng: the weights must be a View, or log_weights(View)");
  using Index = typename View::value_type;
  using T = typename WeightView::non_const_value_type;
  static_assert(View::rank() == 1 && std::is_integral_v<Index> && !std::is_const_v<Index>,
                "krng: the chosen indices need a writable rank-1 View of integers");
  static_assert(WeightView::rank() == 1 && is_real<T>,
                "krng: the weights must be a rank-1 View of floats or doubles");
  const auto out =
      checked_rows<ExecutionSpace>(view, "krng: the View for the chosen indices is not allocated");
  const auto rows =
      checked_rows<ExecutionSpace>(weights, "krng: the View of weights is not allocated");
  require_of_call(out.count() == 0 || rows.count() > 0, call, "there are no weights to choose by");
  require_of_call(
      rows.count() == 0 ||
          weights.extent(0) - 1 <= static_cast<std::uint64_t>(std::numeric_limits<Index>::max()),
      call, "the View's type must hold the index of the last weight");
  require_of_call(!views_overlap(view, weights), call, "the View must not overlap the weights");
  return Choice<Index, T>{out, {{{rows.data, rows.extents, rows.strides}, 0}, false}};
}

template <class ExecutionSpace, class View, class WeightView>
auto checked_choice(const char* call, const View& view, const LogWeights<WeightView>& weights) {
  auto choice = checked_choice<ExecutionSpace>(call, view, weights.logarithms);
  choice.weights.are_logarithms = true;
  return choice;
}

}  // namespace krng::detail

#endif

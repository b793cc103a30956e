// The weights of a resampling or a sample, and the kernels that check them.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_SUMMARY_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_SUMMARY_HPP

#include <cstdint>
#include <krng/algorithms/detail/runtime.hpp>
#include <krng/algorithms/detail/strided_rows.hpp>
#include <krng/algorithms/detail/weights/faults.hpp>
#include <krng/algorithms/detail/weights/sum_tree.hpp>
#include <krng/algorithms/detail/weights/weights.hpp>
#include <krng/base/detail/require.hpp>

namespace krng::detail {

template <class Lists>
struct SummariseChunk {
  Lists lists;

  KOKKOS_FORCEINLINE_FUNCTION WeightSummary operator()(std::int64_t list, std::int64_t begin,
                                                       std::int64_t end) const {
    return lists.list(list).summary(begin, end);
  }
};

/// Finds the fault, if any, from the weights' summary. A GPU runs it as a kernel of one work item,
/// which aborts if there is one.
template <class T>
struct JudgeWeights {
  Weights<T> weights;
  const WeightSummary* summary;
  std::int64_t needed;  // the number of weights that must be above zero

  /// Returns null if the weights are good.
  [[nodiscard]] KOKKOS_FUNCTION const char* fault() const {
    if (summary->first_bad != INT64_MAX) return weights.fault(summary->first_bad);
    if (summary->above_zero >= needed) return nullptr;
    if (summary->above_zero == 0) return "krng: the weights are all zero";
    return "krng: fewer weights are above zero than the sample has items";
  }

  KOKKOS_FUNCTION void operator()(std::int64_t /*only*/) const {
    const char* const found = fault();
    require(found == nullptr, found);
  }
};

/// Checks the weights, and returns a pointer to their summary in scratch memory. Bad weights throw
/// on a CPU. A GPU aborts instead, since the call would have to wait for the kernel in order to
/// throw.
template <class ExecutionSpace, class T>
const WeightSummary* check_weights(const char* call, const ExecutionSpace& exec,
                                   const Weights<T>& weights, std::int64_t needed,
                                   SumTree<WeightSummary> tree, WeightSummary* nodes) {
  tree.build("krng::weights::summarise", exec, nodes, SummariseChunk<Weights<T>>{weights});
  const JudgeWeights<T> judge{weights, tree.totals(), needed};
  if constexpr (runs_on_host<ExecutionSpace>) {
    finish_on_host(exec, "krng: summarised the weights");
    if (judge.fault() != nullptr) throw_weight_fault(call, judge.fault(), *judge.summary);
  } else {
    launch_in_slices("krng::weights::judge", exec, 1, judge);
  }
  return judge.summary;
}

/// The arguments of a call that chooses indices by weight.
template <class Index, class T>
struct Choice {
  Rows<Index, 1> out;
  Weights<T> weights;
};

}  // namespace krng::detail

#endif

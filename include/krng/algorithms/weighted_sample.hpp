/// @file
/// `weighted_sample_without_replacement` chooses different indices in proportion to their weights.
/// docs/resampling.md defines the values.
#ifndef KRNG_ALGORITHMS_WEIGHTED_SAMPLE_HPP
#define KRNG_ALGORITHMS_WEIGHTED_SAMPLE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/kernel_slices.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/algorithms/detail/weights/checked_choice.hpp>
#include <krng/algorithms/detail/weights/race.hpp>
#include <krng/algorithms/log_weights.hpp>
#include <krng/algorithms/workspace.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <utility>

namespace krng {
namespace detail {

/// Writes the indices of the items that arrive first in the race of weights/race.hpp. With
/// `sorts_runs`, each thread first sorts one long run of items, which suits a CPU. Without it, the
/// merges start from single items, which suits a GPU. The tests run both forms on a CPU.
template <bool sorts_runs, class ExecutionSpace, class Index, class T>
void run_race(const ExecutionSpace& exec, const Choice<Index, T>& choice, const WordRun& words,
              Arrival* arrivals, Arrival* spare) {
  const std::int64_t n = choice.weights.rows.count();
  const Race<T> race{choice.weights, words, Kokkos::bit_ceil(static_cast<std::uint64_t>(n)) - 1};
  Runs runs{arrivals, n, choice.out.count(), 1};
  if constexpr (sorts_runs) {
    runs.span = ((n - 1) / exec.concurrency() | 1) + 1;
    for_each_index("krng::weighted_sample::sort", exec, runs.count(), SortRun<T>{race, runs});
  } else {
    launch_in_slices("krng::weighted_sample::time", exec, n, TimeArrivals<T>{race, arrivals});
  }
  constexpr std::int64_t piece = sorts_runs ? 4096 : 4;
  while (runs.span < n) {
    const Runs merged{spare, n, runs.k, 2 * runs.span};
    const std::int64_t pieces = (merged.kept(0) + piece - 1) / piece;
    launch_in_slices("krng::weighted_sample::merge", exec, merged.count() * pieces,
                     MergeRuns<T>{race, runs, merged, piece, pieces});
    spare = std::exchange(runs, merged).arrivals;
  }
  launch_in_slices("krng::weighted_sample::write", exec, runs.k,
                   WriteWinners<Index>{choice.out, runs.arrivals, race.item_mask});
}

}  // namespace detail

/// Fills a View with different indices of the weights.
///
/// Each index is chosen in proportion to its weight among those not yet chosen. The indices are in
/// the order of choosing, so a sample is the start of any larger one. Any weight above zero can be
/// chosen, however small, and a weight of zero never is.
///
/// The call is `weighted_sample_without_replacement([exec,] view, weights [, from [, workspace]])`.
/// The weights and the optional arguments are those of `resample`. A source takes one step, even if
/// the View is empty, in which case the weights are not read.
///
/// @requires `view` is a rank-1 View of integers, and the weights are a rank-1 View of `float` or
/// `double`. At least as many weights are above zero as `view` has elements.
/// @cost A sample of `k` from `n` weights takes time of about `n + k log k` on a CPU, and `n log k`
/// on a GPU. The scratch memory is 32 bytes a weight on a CPU, and 36 on a GPU.
/// @fails It fails as `resample` does. It also throws `std::invalid_argument` if `view` is longer
/// than the weights. Too few weights above zero count as bad weights, so a CPU throws and a GPU
/// aborts.
///
/// ```cpp
/// const Kokkos::View<double*> weights("weights", 1000);
/// const Kokkos::View<int*> winners("winners", 10);
/// const krng::Source rng(42);
/// krng::fill(weights, rng, krng::Exponential<double>{});
/// krng::weighted_sample_without_replacement(winners, weights, rng);
/// ```
template <class ExecutionSpace, class View, class Weights, class Space = ExecutionSpace,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void weighted_sample_without_replacement(
    const ExecutionSpace& exec, const View& view, const Weights& weights,
    const detail::StepArgument& from = default_source(),
    Workspace<Space>& workspace = detail::own_workspace<Space>()) {
  using detail::Arrival;
  constexpr const char* call = "krng::weighted_sample_without_replacement";
  const detail::Region region(call);
  const auto choice = detail::checked_choice<ExecutionSpace>(call, view, weights);
  const std::int64_t n = choice.weights.rows.count();
  const std::int64_t k = choice.out.count();
  detail::require_of_call(k <= n, call, "the View must not be longer than the weights");
  if (k == 0) {
    from.take();
    return;
  }
  const detail::SumTree<detail::WeightSummary> summaries(exec, n);
  const auto [nodes, arrivals, spare] =
      detail::scratch_arrays<detail::WeightSummary, Arrival, Arrival>(exec, workspace,
                                                                      summaries.size(), n, n);
  detail::check_weights(call, exec, choice.weights, k, summaries, nodes);
  constexpr bool on_host = detail::runs_on_host<ExecutionSpace>;
  const auto* const kernels = on_host ? &detail::block_kernels(simd_path()) : nullptr;
  detail::run_race<on_host>(
      exec, choice,
      {from.take(detail::Domain::weighted_sample), detail::Domain::weighted_sample, kernels},
      arrivals, spare);
}

/// Takes a weighted sample on the default instance of the View's execution space.
template <class View, class... Arguments, detail::IfView<View> = 0>
void weighted_sample_without_replacement(const View& view, Arguments&&... arguments) {
  krng::weighted_sample_without_replacement(typename View::execution_space(), view,
                                            std::forward<Arguments>(arguments)...);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

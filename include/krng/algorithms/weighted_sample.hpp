/// @file
/// `weighted_sample_without_replacement` chooses different indices in proportion to their weights.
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
#include <krng/algorithms/detail/weights/sample_sort.hpp>
#include <krng/algorithms/log_weights.hpp>
#include <krng/algorithms/workspace.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <utility>

namespace krng {
namespace detail {

/// Takes the call's step. A CPU passes its `kernels`.
template <class T>
Race<T> start_race(const Weights<T>& weights, const StepArgument& from,
                   const BlockKernels* kernels = nullptr) {
  return {weights,
          {from.take(Domain::weighted_sample), Domain::weighted_sample, kernels},
          Kokkos::bit_ceil(static_cast<std::uint64_t>(weights.rows.count())) - 1};
}

/// Writes the items that arrive first, on a CPU. Each thread sorts one long run of items, and the
/// runs are then merged.
template <class ExecutionSpace, class Index, class T>
void run_race(const ExecutionSpace& exec, const Race<T>& race, const Rows<Index, 1>& out,
              Arrival* arrivals, Arrival* spare) {
  constexpr std::int64_t piece = 4096;
  const std::int64_t n = race.weights.rows.count();
  Runs runs{arrivals, n, out.count(), ((n - 1) / exec.concurrency() | 1) + 1};
  for_each_index("krng::weighted_sample::sort", exec, runs.count(), SortRun<T>{race, runs});
  while (runs.span < n) {
    const Runs merged{spare, n, runs.k, 2 * runs.span};
    const std::int64_t pieces = (merged.kept(0) + piece - 1) / piece;
    launch_in_slices("krng::weighted_sample::merge", exec, merged.count() * pieces,
                     MergeRuns<T>{race, runs, merged, piece, pieces});
    spare = std::exchange(runs, merged).arrivals;
  }
  launch_in_slices("krng::weighted_sample::write", exec, runs.k,
                   WriteWinners<Index>{out, runs.arrivals, race.item_mask});
}

/// The same on a GPU, where the result must then be run to check the weights.
template <class ExecutionSpace, class Index, class T, class Memory>
JudgeWeights<T> race_on_device(const ExecutionSpace& exec, const Choice<Index, T>& choice,
                               const StepArgument& from, Memory& workspace) {
  const SampleLevel all{0, choice.weights.rows.count(), choice.out.count()};
  const SampleSortArrays arrays(exec, workspace, all.count);
  sample_sort(exec, start_race(choice.weights, from), choice.out, arrays, all);
  return {choice.weights, arrays.summary, all.wanted};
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
/// @cost A sample of `k` from `n` weights takes time of about `n + k log k`. The scratch memory is
/// 32 bytes a weight on a CPU, and 21 on a GPU.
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
///
/// **Definition.** Item i takes word i of generator(20, 0), which gives u = (word + 1/2) / 2^64 and
/// E_i = -log u. A sample of k is the k items with the smallest log E_i - log w_i, in rising order
/// of that difference (Efraimidis and Spirakis, "Weighted random sampling with a reservoir", 2006).
/// Each logarithm is rounded to a double, and the differences are compared exactly. If two are
/// equal, the lower index comes first.
template <class ExecutionSpace, class View, class Weights, class Space = ExecutionSpace,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void weighted_sample_without_replacement(
    const ExecutionSpace& exec, const View& view, const Weights& weights,
    const detail::StepArgument& from = default_source(),
    Workspace<Space>& workspace = detail::own_workspace<Space>()) {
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
  if constexpr (detail::runs_on_host<ExecutionSpace>) {
    const detail::SumTree<detail::WeightSummary> summaries(exec, n);
    const auto [nodes, arrivals, spare] =
        detail::scratch_arrays<detail::WeightSummary, detail::Arrival, detail::Arrival>(
            exec, workspace, summaries.size(), n, n);
    detail::check_weights(call, exec, choice.weights, k, summaries, nodes);
    const auto race = detail::start_race(choice.weights, from, &detail::block_kernels(simd_path()));
    detail::run_race(exec, race, choice.out, arrivals, spare);
  } else {
    detail::launch_in_slices("krng::weights::judge", exec, 1,
                             detail::race_on_device(exec, choice, from, workspace));
  }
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

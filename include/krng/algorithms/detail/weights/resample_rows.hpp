// The stages of resampling, for C++ and for Python.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_RESAMPLE_ROWS_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_RESAMPLE_ROWS_HPP

#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/runtime.hpp>
#include <krng/algorithms/detail/scratch.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/algorithms/detail/weights/ancestors.hpp>
#include <krng/algorithms/detail/weights/cumulative.hpp>
#include <krng/algorithms/detail/weights/summary.hpp>
#include <krng/algorithms/resampling.hpp>
#include <krng/streams/detail/step_argument.hpp>

namespace krng::detail {

/// Launches a functor of which each work item writes Functor::batch elements of the output.
template <class ExecutionSpace, class Functor>
void choose_in_batches(const char* label, const ExecutionSpace& exec, const Functor& functor) {
  launch_in_slices(label, exec, (functor.out.count() + Functor::batch - 1) / Functor::batch,
                   functor);
}

/// `Memory` is as for scratch_arrays. For multinomial resampling, a CPU uses ChooseByRegions if
/// both the weights and the ancestors number at least `many`. Only tests change that limit.
template <class ExecutionSpace, class Index, class T, class Memory>
void resample_rows(const ExecutionSpace& exec, const Choice<Index, T>& choice,
                   const StepArgument& from, Resampling scheme, Memory& workspace,
                   std::int64_t many = 1 << 21) {
  constexpr bool on_host = runs_on_host<ExecutionSpace>;
  const std::int64_t n = choice.weights.rows.count();
  const std::int64_t m = choice.out.count();
  const BlockKernels* const kernels = on_host ? &block_kernels(simd_path()) : nullptr;
  const bool has_guide = scheme == Resampling::multinomial;
  // The guide table shortens the searches of multinomial resampling: see ChooseAnywhere. It has an
  // entry for every two to four items, or for every two to four ancestors if those are fewer.
  const int guide_bits = std::max(62 - __builtin_clzll(std::min(n, m)), 1);
  const std::int64_t guide_size = has_guide ? std::int64_t{1} << guide_bits : 0;
  const bool sorts = on_host && has_guide && std::min(n, m) >= many;

  const SumTree<WeightSummary> summaries(exec, n);
  const SumTree<WideSum> totals(exec, n);
  const auto [sums, guide, sorted, summary_nodes, total_nodes] =
      scratch_arrays<std::uint64_t, std::int64_t, std::uint64_t, WeightSummary, WideSum>(
          exec, workspace, n, guide_size, sorts ? m : 0, summaries.size(), totals.size());

  const WeightSummary* const summary =
      check_weights("krng::resample", exec, choice.weights, 1, summaries, summary_nodes);
  accumulate_weights(exec, choice.weights, summary, totals, total_nodes, sums);
  const WordRun words{from.take(Domain::resample), Domain::resample, kernels};
  if (has_guide) {
    choose_in_batches(
        "krng::resample::guide", exec,
        ChooseInStrata<std::int64_t, on_host>{
            rows_at(guide, guide_size), {sums, n}, Strata(guide_size), false, 0, words});
    const ChooseAnywhere<Index, on_host> choose{choice.out, {sums, n}, guide, guide_bits, words};
    if (!sorts) return choose_in_batches("krng::resample::choose", exec, choose);
    if constexpr (on_host) {
      const std::int64_t span = ((m - 1) / exec.concurrency() | (choose.batch - 1)) + 1;
      launch_in_slices("krng::resample::choose", exec, (m + span - 1) / span,
                       ChooseByRegions<Index>{choose, sorted, span});
    }
  } else {
    choose_in_batches(
        "krng::resample::choose", exec,
        ChooseInStrata<Index, on_host>{
            choice.out, {sums, n}, Strata(m), scheme == Resampling::stratified, words[0], words});
  }
}

}  // namespace krng::detail

#endif

/// @file
/// `resample` chooses indices in proportion to their weights, with repeats, as a particle filter
/// does.
#ifndef KRNG_ALGORITHMS_RESAMPLE_HPP
#define KRNG_ALGORITHMS_RESAMPLE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/weights/checked_choice.hpp>
#include <krng/algorithms/detail/weights/resample_rows.hpp>
#include <krng/algorithms/log_weights.hpp>
#include <krng/algorithms/resampling.hpp>
#include <krng/algorithms/workspace.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <utility>

namespace krng {

/// Fills a View with indices of the weights, each chosen in proportion to its weight.
///
/// The call is `resample([exec,] ancestors, weights [, from] [, scheme] [, workspace])`.
///
/// - `exec` is the execution-space instance to run on. It defaults to that of `ancestors`.
/// - `ancestors` gets the indices, and may have any length. If it is empty, the weights are not
///   read.
/// - `weights` is a View, or `log_weights(view)`. The weights may have any scale, subnormal numbers
///   included, and their sum may overflow. A weight of zero is never chosen.
/// - `from` is a Source or a Streams, and the default source if you leave it out. A source takes
///   one step, even if `ancestors` is empty.
/// - `scheme` is a Resampling, and `systematic` if you leave it out.
/// - `workspace` is a Workspace that keeps the scratch memory. It can only be given with `from`.
///
/// Weights are counted in whole units of about 2^-62 of the largest, so a weight below one unit is
/// never chosen. With `n` weights, an item's probability is right to within `(n + 8) 2^-62`, so a
/// systematic count of `m` ancestors can be off by one plus `m` times that. A weight that is given
/// as a logarithm also has a relative error of up to 2^-47.
///
/// @requires `ancestors` is a rank-1 View of integers, and the weights are a rank-1 View of `float`
/// or `double`. `exec` can access both.
/// @cost The time is linear on a CPU, and a GPU adds a binary search for each ancestor. The scratch
/// memory is 8 bytes a weight on a CPU and 14 on a GPU, and up to 4 more for `multinomial`. For
/// that scheme a CPU also takes 8 bytes an ancestor, if there are 2^21 or more of both. With a
/// workspace that is large enough, the call neither allocates nor fences (but an asynchronous host
/// backend waits for the check of the weights).
/// @fails It throws `std::invalid_argument` before any launch if there are no weights, the integer
/// type cannot hold the last index, the Views overlap, or one is not allocated. Weights are bad if
/// one is negative, NaN or infinite, or if all are zero. On a CPU the call then throws
/// `std::invalid_argument` with the cause and the first bad index. On a GPU the kernel aborts with
/// the cause, since throwing would need a fence. A call that throws writes nothing and takes no
/// step.
///
/// ```cpp
/// const Kokkos::View<double*> weights("weights", 1000);
/// const Kokkos::View<int*> ancestors("ancestors", 1000);
/// const krng::Source rng(42);
/// krng::fill(weights, rng, krng::Exponential<double>{});
/// krng::resample(ancestors, weights, rng, krng::Resampling::stratified);
/// ```
///
/// **Definition.** The weights are added as integers, so no sum depends on the order of addition.
/// docs/specification.md defines generator(domain, id) and its 64-bit words.
///
/// 1. If logarithms x_i are given, the weight w_i is `math::exp`(x_i - the largest x), in double.
/// 2. Let e be such that 2^e <= the largest weight < 2^(e + 1). Item i has floor(w_i 2^(62 - e))
///    units.
/// 3. C_i is the sum of the units of items 0 to i. All the sums are shifted right by the fewest
///    bits that bring the last one, C, below 2^63.
/// 4. Let r_j be word j of generator(19, 0). Ancestor j has the point p = stratum(j, r_0, m) if the
///    scheme is systematic, stratum(j, r_j, m) if it is stratified, and r_j if it is multinomial.
/// 5. Ancestor j is the first i with C_i > (p C >> 64).
///
/// Here stratum(j, r, m) is (j + r / 2^64) / m as a fraction of 2^64. It is computed as
/// `j h + (j l >> 64) + (r h >> 64)`, where h and l are the high and the low 64 bits of
/// `floor((2^128 - 1) / m)`.
template <class ExecutionSpace, class View, class Weights, class Space = ExecutionSpace,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void resample(const ExecutionSpace& exec, const View& ancestors, const Weights& weights,
              const detail::StepArgument& from = default_source(),
              Resampling scheme = Resampling::systematic,
              Workspace<Space>& workspace = detail::own_workspace<Space>()) {
  const detail::Region region("krng::resample");
  detail::require(scheme <= Resampling::multinomial, "krng::resample: there is no such scheme",
                  static_cast<int>(scheme));
  const auto choice = detail::checked_choice<ExecutionSpace>("krng::resample", ancestors, weights);
  if (choice.out.count() == 0) {
    from.take();
  } else {
    detail::resample_rows(exec, choice, from, scheme, workspace);
  }
}

/// Resamples by the systematic scheme, with scratch memory from a workspace.
template <class ExecutionSpace, class View, class Weights, class Space,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void resample(const ExecutionSpace& exec, const View& ancestors, const Weights& weights,
              const detail::StepArgument& from, Workspace<Space>& workspace) {
  krng::resample(exec, ancestors, weights, from, Resampling::systematic, workspace);
}

/// Resamples from the next step of the default source, with scratch memory of its own.
template <class ExecutionSpace, class View, class Weights,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void resample(const ExecutionSpace& exec, const View& ancestors, const Weights& weights,
              Resampling scheme) {
  krng::resample(exec, ancestors, weights, default_source(), scheme);
}

/// Calls `resample` on the default instance of the execution space of `ancestors`.
template <class View, class... Arguments, detail::IfView<View> = 0>
void resample(const View& ancestors, Arguments&&... arguments) {
  krng::resample(typename View::execution_space(), ancestors,
                 std::forward<Arguments>(arguments)...);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

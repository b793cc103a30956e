/// @file
/// Shuffles, random permutations, and samples without replacement.
///
/// All three calls apply one permutation, in which every order is equally likely. It depends only
/// on the streams and the number of items, and not on the backend, the number of threads, the
/// layout or the element type. The entry of `random_permutation` defines it.
///
/// The calls share these optional arguments:
///
/// - `exec` is the execution-space instance to run on. It defaults to that of the View.
/// - `from` is a Source or a Streams, and the default source if you leave it out. A call takes one
///   step of a source, even if the View is empty, and none if it throws.
/// - `workspace` is a Workspace that keeps the scratch memory. Without one, a call that needs
///   scratch memory allocates and frees it, and Kokkos fences when it frees memory.
///
/// Each View is in `LayoutLeft`, `LayoutRight` or `LayoutStride`, and `exec` must be able to access
/// it.
#ifndef KRNG_ALGORITHMS_SHUFFLE_HPP
#define KRNG_ALGORITHMS_SHUFFLE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/overlap.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/rows.hpp>
#include <krng/algorithms/detail/shuffles/start.hpp>
#include <krng/algorithms/detail/shuffles/swaps.hpp>
#include <krng/algorithms/shuffle_in_kernel.hpp>
#include <krng/algorithms/workspace.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/source.hpp>
#include <limits>
#include <type_traits>
#include <utility>

namespace krng {
namespace detail {

template <class ExecutionSpace, class T, std::size_t Rank, class Space>
void shuffle_by_tracing(const ExecutionSpace& exec, const Rows<T, Rank>& rows,
                        const StepArgument& from, Workspace<Space>& workspace) {
  const std::int64_t n = rows.count();
  const ShuffleStart start(n, n, false);
  const auto [order, elements, scratch] = scratch_arrays<std::int64_t, T, char>(
      exec, workspace, n, n * rows.width(), start.scratch_bytes());
  start.run(exec, rows_at(order, n), from.take(Domain::shuffle), scratch);
  copy_rows(exec, rows.packed_at(elements), rows);
  copy_rows(exec, rows, rows.packed_at(elements), order);
}

template <class ExecutionSpace, class T, std::size_t Rank, class Space>
void sample_indices(const ExecutionSpace& exec, const Rows<T, Rank>& out, std::uint64_t n,
                    const StepArgument& from, Workspace<Space>& workspace,
                    const char* if_type_is_too_small) {
  static_assert(Rank == 1 && std::is_integral_v<T> && !std::is_const_v<T>,
                "krng: a permutation or a sample of indices needs a writable rank-1 View of "
                "integers");
  constexpr auto largest = static_cast<std::uint64_t>(std::numeric_limits<T>::max());
  require(n == 0 || n - 1 <= largest, if_type_is_too_small, n - 1);
  const std::int64_t k = out.count();
  if (k == 0) {
    from.take();
  } else {
    const ShuffleStart start(k, n, one_thread_is_faster(exec, k));
    char* const scratch = workspace.impl_reserve(exec, start.scratch_bytes());
    start.run(exec, out, from.take(Domain::shuffle), scratch);
  }
}

template <class ExecutionSpace, class To, class From, std::size_t Rank, class Space>
void sample_rows(const ExecutionSpace& exec, const Rows<To, Rank>& out,
                 const Rows<From, Rank>& population, const StepArgument& from,
                 Workspace<Space>& workspace) {
  for (std::size_t d = 1; d < Rank; ++d) {
    require(out.extents[d] == population.extents[d],
            "krng::sample_without_replacement: the View's extents after the first must be the "
            "population's",
            out.extents[d]);
  }
  const std::int64_t k = out.count();
  if (k * out.width() == 0) {
    from.take();
    return;
  }
  const ShuffleStart start(k, population.count(), one_thread_is_faster(exec, k));
  const auto [order, scratch] =
      scratch_arrays<std::int64_t, char>(exec, workspace, k, start.scratch_bytes());
  start.run(exec, rows_at(order, k), from.take(Domain::shuffle), scratch);
  copy_rows(exec, out, population, order);
}

}  // namespace detail

/// Puts the elements of a View in a random order.
///
/// The call is `shuffle([exec,] view [, from [, workspace]])`. If the rank is above 1, it moves
/// whole rows `view(i, ...)`. Two Views of one length stay aligned if you shuffle both with the
/// same Streams. shuffle_in_kernel.hpp has the `shuffle` that a thread calls with its generator.
///
/// @requires The elements are writable and trivially destructible. Index any others through a
/// `random_permutation`.
/// @cost The time is linear. The scratch memory is a copy of the View plus 16 bytes a row, or 24
/// from 2^32 rows on. A CPU with fewer than 8 threads, or with fewer than 16384 elements to move,
/// swaps in place on one thread and needs no scratch memory.
/// @fails It throws `std::invalid_argument` if the View is not allocated.
///
/// ```cpp
/// const Kokkos::View<float**> features("features", 100, 8);
/// const Kokkos::View<int*> labels("labels", 100);
/// const krng::Streams streams = krng::Source(42).next();
/// krng::shuffle(features, streams);
/// krng::shuffle(labels, streams);  // in the same order
/// ```
template <class ExecutionSpace, class View, class Space = ExecutionSpace,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void shuffle(const ExecutionSpace& exec, const View& view,
             const detail::StepArgument& from = default_source(),
             Workspace<Space>& workspace = detail::own_workspace<Space>()) {
  using T = typename View::value_type;
  static_assert(!std::is_const_v<T>, "krng::shuffle: the View's elements are const");
  static_assert(std::is_trivially_destructible_v<T>,
                "krng::shuffle: the elements must be trivially destructible; for others, index "
                "them through a krng::random_permutation");
  const detail::Region region("krng::shuffle");
  const auto rows =
      detail::checked_rows<ExecutionSpace>(view, "krng::shuffle: the View is not allocated");
  if (view.size() == 0) {
    from.take();
  } else if (detail::one_thread_is_faster(exec, view.size())) {
    if constexpr (detail::runs_on_host<ExecutionSpace>) {  // or a GPU would compile the kernel too
      using Swaps = detail::SwapInTurn<detail::SwapRows<T, View::rank()>>;
      detail::for_each_index(
          "krng::shuffle::swap", exec, 1,
          Swaps{{rows}, rows.count(), view.extent(0), from.take(detail::Domain::shuffle)});
    }
  } else {
    detail::shuffle_by_tracing(exec, rows, from, workspace);
  }
}

/// Fills a View of length `n` with the integers 0 to `n - 1` in a random order.
///
/// The call is `random_permutation([exec,] view [, from [, workspace]])`. The result is what
/// `shuffle` makes of 0, 1, ..., `n - 1`. See Permutation for an order that takes no memory.
///
/// @requires The View has rank 1, and its elements are writable integers.
/// @cost The time is linear. The scratch memory is 8 bytes an element, or 16 from 2^32 elements on.
/// Where `shuffle` swaps in place, this call does too and needs none.
/// @fails It throws `std::invalid_argument` if the element type cannot hold `n - 1`, or if the View
/// is not allocated.
///
/// ```cpp
/// const Kokkos::View<int*, Kokkos::HostSpace> order("order", 10);
/// krng::random_permutation(order, krng::Source(42));
/// Kokkos::fence();
/// assert(order(0) == 3 && order(1) == 4 && order(2) == 6);  // on every backend
/// ```
///
/// **Definition.** The results are those of the Fisher-Yates shuffle, run forwards on the items
/// a[0] to a[n - 1]. docs/specification.md defines generator(domain, id) and its 64-bit words.
///
/// ```text
/// for i = 0, 1, ..., n - 1:
///     m = n - i
///     w = the first 64-bit word of generator(9, i) for which w m mod 2^64 >= 2^64 mod m
///     t(i) = i + (w m >> 64)
///     swap a[i] and a[t(i)]
/// ```
///
/// The target t(i) is exactly uniform on i to n - 1, so every order is equally likely.
/// `random_permutation` starts from a[i] = i. No swap after swap i touches a[i], so a sample of k
/// is a[0] to a[k - 1] after k swaps.
///
/// With `Source(42).next()`, the permutation of 10 is 3, 4, 6, 9, 1, 5, 7, 0, 2, 8.
template <class ExecutionSpace, class View, class Space = ExecutionSpace,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void random_permutation(const ExecutionSpace& exec, const View& view,
                        const detail::StepArgument& from = default_source(),
                        Workspace<Space>& workspace = detail::own_workspace<Space>()) {
  const detail::Region region("krng::random_permutation");
  const auto out = detail::checked_rows<ExecutionSpace>(
      view, "krng::random_permutation: the View is not allocated");
  detail::sample_indices(exec, out, out.count(), from, workspace,
                         "krng::random_permutation: the View's type must hold the largest index");
}

/// Fills a View with different items of a population, in a random order.
///
/// The call is `sample_without_replacement([exec,] view, population [, from [, workspace]])`. The
/// population is a count `n` up to 2^64 - 1, which stands for the integers 0 to `n - 1`, or a View
/// whose elements or rows are the items. A sample of `k` is the first `k` items of the population's
/// shuffle, so it is also the start of any larger sample.
///
/// @requires With a count, `view` is a rank-1 View of integers. With a View, `view` has the
/// population's rank and element type. The two must share no element, but they may interleave, as
/// two columns of a matrix do.
/// @cost Time and memory are in proportion to `k`, however large the population. The scratch memory
/// is 8 to 12 bytes an item, twice that from `n = 2^32` on, and 8 more if the population is a View.
/// A CPU with fewer than 8 threads, or with `k` below 16384, swaps on one thread if the sample is
/// at least an eighth of fewer than 2^32 items. It then takes 4 bytes for each item that is left
/// out, in place of the 8 to 12.
/// @fails It throws `std::invalid_argument` if the sample is longer than the population, `n` is
/// negative, the element type cannot hold `n - 1`, the Views' rows differ in shape, the Views
/// overlap, or one is not allocated.
///
/// ```cpp
/// const krng::Source rng(42);
/// const Kokkos::View<std::int64_t*> ids("ids", 100);
/// krng::sample_without_replacement(ids, 1'000'000'000'000, rng);  // 100 different integers
///
/// const Kokkos::View<float**> data("data", 1000, 8);
/// const Kokkos::View<float**> batch("batch", 32, 8);
/// krng::sample_without_replacement(batch, data, rng);  // 32 different rows
/// ```
template <class ExecutionSpace, class View, class Population, class Space = ExecutionSpace,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void sample_without_replacement(const ExecutionSpace& exec, const View& view,
                                const Population& population,
                                const detail::StepArgument& from = default_source(),
                                Workspace<Space>& workspace = detail::own_workspace<Space>()) {
  const detail::Region region("krng::sample_without_replacement");
  constexpr const char* too_many =
      "krng::sample_without_replacement: the View must not be longer than the population";
  const auto out = detail::checked_rows<ExecutionSpace>(
      view, "krng::sample_without_replacement: the View is not allocated");
  if constexpr (Kokkos::is_view_v<Population>) {
    static_assert(
        View::rank() == Population::rank() &&
            std::is_same_v<typename View::value_type, typename Population::non_const_value_type>,
        "krng::sample_without_replacement: the View must be writable, and have the "
        "population's rank and element type");
    const auto items = detail::checked_rows<ExecutionSpace>(
        population, "krng::sample_without_replacement: the population is not allocated");
    detail::require(out.count() <= items.count(), too_many, out.count());
    detail::require(!detail::views_overlap(view, population),
                    "krng::sample_without_replacement: the View must not overlap the population");
    detail::sample_rows(exec, out, items, from, workspace);
  } else {
    static_assert(std::is_integral_v<Population>,
                  "krng::sample_without_replacement: the population must be a View or an integer");
    if constexpr (std::is_signed_v<Population>) {
      detail::require(population >= 0,
                      "krng::sample_without_replacement: the population must not be negative",
                      population);
    }
    const auto n = static_cast<std::uint64_t>(population);
    detail::require(view.extent(0) <= n, too_many, out.count());
    detail::sample_indices(
        exec, out, n, from, workspace,
        "krng::sample_without_replacement: the View's type must hold the largest index");
  }
}

/// Calls `shuffle` on the default instance of the View's execution space.
template <
    class View, class... Arguments, detail::IfView<View> = 0,
    std::enable_if_t<sizeof...(Arguments) != 1 || !(detail::is_engine<Arguments> && ...), int> = 0>
void shuffle(const View& view, Arguments&&... arguments) {
  krng::shuffle(typename View::execution_space(), view, std::forward<Arguments>(arguments)...);
}

/// Calls `random_permutation` on the default instance of the View's execution space.
template <class View, class... Arguments, detail::IfView<View> = 0>
void random_permutation(const View& view, Arguments&&... arguments) {
  krng::random_permutation(typename View::execution_space(), view,
                           std::forward<Arguments>(arguments)...);
}

/// Calls `sample_without_replacement` on the default instance of the View's execution space.
template <class View, class... Arguments, detail::IfView<View> = 0>
void sample_without_replacement(const View& view, Arguments&&... arguments) {
  krng::sample_without_replacement(typename View::execution_space(), view,
                                   std::forward<Arguments>(arguments)...);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

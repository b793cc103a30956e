/// @file
/// `krng::parallel_for` is `Kokkos::parallel_for` with a random generator for each work item.
#ifndef KRNG_ALGORITHMS_PARALLEL_FOR_HPP
#define KRNG_ALGORITHMS_PARALLEL_FOR_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <krng/algorithms/detail/kernel_slices.hpp>
#include <krng/algorithms/detail/loops/launch.hpp>
#include <krng/algorithms/detail/loops/overloads.hpp>
#include <krng/algorithms/draws.hpp>
#include <krng/algorithms/particles.hpp>
#include <krng/streams/pool.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>
#include <string>
#include <type_traits>

namespace krng {
namespace detail {

template <class Range>
struct LaunchFor {
  static constexpr const char* call = "krng::parallel_for";
  const std::string& label;

  template <class Policy, class Functor, class... Rest>
  void operator()(const Policy& policy, const Functor& functor, const Rest&... /*rest*/) const {
    if constexpr (sizeof...(Rest) > 0) {
      static_assert(never<Rest...>,
                    "krng::parallel_for: between the range and the body, which is last, there can "
                    "only be one source of numbers, and a draws<N>");
    } else if constexpr (std::is_integral_v<Range> && is_range<Policy> &&
                         !runs_on_host<typename Policy::execution_space>) {
      launch_in_slices(label, policy.space(), policy.end(), functor);
    } else {
      Kokkos::parallel_for(label, policy, functor);
    }
  }
};

}  // namespace detail

/// Runs a kernel in which each work item has a generator of its own.
///
/// The call is `parallel_for([label,] range, [from,] [draws<N>(distribution),] body)`. It calls
/// `body([tag,] i..., gen)` for each item. The item's numbers depend on `from` and its indices
/// alone, and not on the backend, the schedule or the number of threads.
///
/// - `range` is a count, a `Kokkos::RangePolicy` or a `Kokkos::MDRangePolicy`. The label, and a
///   policy's tag, instance and schedule, mean what they do in Kokkos. A count runs on the body's
///   `execution_space` if it has one, and otherwise on the default execution space.
/// - `from` is a Streams, a Source, a Pool, or what `by_id` or `carried` returns. It is the default
///   source if you leave it out. A source takes one step, even if the range is empty.
/// - `gen` is a `Generator&`. It is `streams(i)` over a count or a `RangePolicy`, and
///   `streams(i, j, ...)` over an `MDRangePolicy`. With `draws<N>`, the body gets an array of
///   the values that it asks for in its place.
///
/// With a pool, `gen` gives the words of `pool.acquire(i)`, and slot `i` moves on past the words
/// that the body draws. If the pool's engine is not Philox, `gen` binds to an `Engine&`, and a body
/// or a templated helper that takes it by value does not compile. A count runs on the pool's own
/// execution space if the default one cannot access the pool.
///
/// @requires The body takes `gen` by a reference that is not `const`. A pool, `by_id` and `carried`
/// take a count or a `RangePolicy`. For any other policy, such as a `TeamPolicy`, capture a Streams
/// or a Pool in an ordinary Kokkos kernel.
/// @cost On a CPU, each thread computes the Philox blocks of many items at once by SIMD, which
/// takes about 26 KB of its stack. On a GPU, a count is launched as one kernel for each 2^31 items,
/// because 32-bit indices are faster there.
/// @fails It throws `std::invalid_argument` before the launch, and takes no step, for a negative
/// count, an `MDRangePolicy` with an index outside -2^31 to 2^31 - 1, or a range that leaves the
/// pool. The call holds the slots of its range, and the program ends with a message if one of them
/// has a lease or the body takes one. With a Philox pool, it also ends if the body moves `gen` away
/// or assigns another generator to it, because the slot could not be brought up to date.
///
/// ```cpp
/// const Kokkos::View<double*> x("x", 1000);
/// const krng::Source rng(42);
/// krng::parallel_for(
///     "walk", x.size(), rng, KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) {
///       for (int t = 0; t < 10; ++t) x(i) += krng::normal<double>(gen);
///     });
/// assert(rng.step() == 1);
/// ```
template <class Range, class First = detail::StepArgument, class... Rest,
          detail::IfNotKokkosLoop<Range, First, Rest...> = 0>
void parallel_for(const std::string& label, const Range& range, const First& first,
                  const Rest&... rest) {
  detail::with_source(detail::Loop<detail::LaunchFor<Range>, Range>{{label}, range}, first,
                      rest...);
}

/// Calls `parallel_for` with an empty label.
template <class Range, class First, class... Rest, detail::IfKrngCall<Range, First, Rest...> = 0>
void parallel_for(const Range& range, const First& first, const Rest&... rest) {
  krng::parallel_for(std::string(), range, first, rest...);
}

/// Refuses at compile time any call that no other `parallel_for` takes.
template <class... Rest>
void parallel_for(detail::AnyArgument /*first*/, detail::AnyArgument /*second*/,
                  detail::AnyArgument /*third*/ = {}, detail::AnyArgument /*fourth*/ = {},
                  const Rest&... /*rest*/) {
  static_assert(detail::never<Rest...>,
                "krng::parallel_for: the call needs a count or a policy, and a body that takes a "
                "krng::Generator& after its indices");
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

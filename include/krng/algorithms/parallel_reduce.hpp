/// @file
/// `krng::parallel_reduce` is `Kokkos::parallel_reduce` with a random generator for each work item.
#ifndef KRNG_ALGORITHMS_PARALLEL_REDUCE_HPP
#define KRNG_ALGORITHMS_PARALLEL_REDUCE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <krng/algorithms/detail/loops/launch.hpp>
#include <krng/algorithms/detail/loops/overloads.hpp>
#include <krng/algorithms/detail/loops/reduction.hpp>
#include <krng/algorithms/draws.hpp>
#include <krng/algorithms/particles.hpp>
#include <krng/streams/pool.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>
#include <string>
#include <type_traits>
#include <utility>

namespace krng {
namespace detail {

struct LaunchReduce {
  static constexpr const char* call = "krng::parallel_reduce";
  const std::string& label;

  template <class Policy, class Functor, class... Results>
  void operator()(const Policy& policy, const Functor& functor, Results&&... results) const {
    using Body = decltype(Functor::body);
    if constexpr (sizeof...(Results) == 0 && !Kokkos::is_detected_v<DeclaredValue, Body>) {
      static_assert(
          never<Body>,
          "krng::parallel_reduce: with no result, the body needs a value_type and a final()");
    } else {
      static_assert(!adds_exact_values<Body, TagOf<Policy>, Results...> &&
                        !(adds_exact_values<Body, TagOf<Policy>, Results> || ...),
                    "krng::parallel_reduce: a sum of Exact values depends on the order of the "
                    "threads; reduce into a ReproducibleSum");
      using Value = typename ReducedType<Body, Results...>::type;
      using Plain = ReducingUnder<Policy, Functor, Value>;
      using Reduction = std::conditional_t<is_range<Policy>, Plain, WithValueType<Plain, Value>>;
      Kokkos::parallel_reduce(label, policy, Reduction(functor), std::forward<Results>(results)...);
    }
  }
};

}  // namespace detail

/// Runs a reduction in which each work item has a generator of its own.
///
/// The call is
/// `parallel_reduce([label,] range, [from,] [draws<N>(distribution),] body, results...)`. It calls
/// `body([tag,] i..., gen, values...)` for each item. The arguments up to the body, and the
/// generator that each item gets, are those of `krng::parallel_for`.
///
/// Each result is whatever Kokkos takes: a scalar, a View, a reducer or an array. The body may have
/// its own `init`, `join` and `final`. Kokkos chooses the order of addition, so a sum of plain
/// reals can differ between backends although its terms do not. Reduce into a ReproducibleSum to
/// get the same bits everywhere.
///
/// @requires The range, the pool and the body meet the requirements of `krng::parallel_for`. A
/// reduction with no result needs a `value_type` and a `final` in its body. A sum or a product into
/// an `Exact` does not compile, since it would depend on that order too.
/// @cost It is one `Kokkos::parallel_reduce`, which waits for the kernel if a result is a scalar.
/// On a CPU it computes blocks by SIMD and uses the stack as `krng::parallel_for` does.
/// @fails It fails as `krng::parallel_for` does, and takes no step if it refuses its arguments.
///
/// ```cpp
/// int hits = 0;
/// krng::parallel_reduce(
///     "pi", 10000, krng::Source(42),
///     KOKKOS_LAMBDA(std::int64_t, krng::Generator& gen, int& sum) {
///       const double x = krng::uniform<double>(gen);
///       const double y = krng::uniform<double>(gen);
///       if (x * x + y * y < 1) ++sum;
///     },
///     hits);
/// assert(hits > 7600 && hits < 8100);  // about 10000 pi / 4
/// ```
template <class Range, class First = detail::StepArgument, class... Rest,
          detail::IfKrngCall<Range, First, Rest...> = 0>
void parallel_reduce(const std::string& label, const Range& range, const First& first,
                     Rest&&... rest) {
  detail::with_source(detail::Loop<detail::LaunchReduce, Range>{{label}, range}, first,
                      std::forward<Rest>(rest)...);
}

/// Calls `parallel_reduce` with an empty label.
template <class Range, class First, class... Rest, detail::IfKrngCall<Range, First, Rest...> = 0>
void parallel_reduce(const Range& range, const First& first, Rest&&... rest) {
  krng::parallel_reduce(std::string(), range, first, std::forward<Rest>(rest)...);
}

/// Refuses at compile time any call that no other `parallel_reduce` takes.
template <class... Rest>
void parallel_reduce(detail::AnyArgument /*first*/, detail::AnyArgument /*second*/,
                     detail::AnyArgument /*third*/ = {}, detail::AnyArgument /*fourth*/ = {},
                     const Rest&... /*rest*/) {
  static_assert(
      detail::never<Rest...>,
      "krng::parallel_reduce: the call needs a count or a policy, and a body that takes a "
      "krng::Generator& between its indices and the results' values");
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

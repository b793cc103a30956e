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
#include <krng/streams/pool.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>
#include <string>
#include <type_traits>
#include <utility>

namespace krng {
namespace detail {

template <class Range, class From, class Wanted, class Body, class... Results>
void launch_reduce_with(const std::string& label, const Range& range, const From& from,
                        const Wanted& wanted, const Body& body, Results&&... results) {
  static_assert(sizeof...(Results) > 0 || Kokkos::is_detected_v<DeclaredValue, Body>,
                "krng::parallel_reduce: with no result, the body needs a value_type and a final()");
  using Value = typename ReducedType<Body, Results...>::type;
  launch_kernel(
      "krng::parallel_reduce", range, from, wanted, body,
      [&](const auto& policy, const auto& functor) {
        using Tag = TagOf<std::decay_t<decltype(policy)>>;
        static_assert(!adds_exact_values<Body, Tag, Results...> &&
                          !(adds_exact_values<Body, Tag, Results> || ...),
                      "krng::parallel_reduce: a sum of Exact values depends on the order of the "
                      "threads; reduce into a ReproducibleSum");
        using Functor =
            ReducingUnder<std::decay_t<decltype(policy)>, std::decay_t<decltype(functor)>, Value>;
        Kokkos::parallel_reduce(label, policy, Functor(functor), std::forward<Results>(results)...);
      });
}

/// `next` is the argument after the source: either the body, or a draws<N> that the body follows.
template <class Range, class From, class Next, class... Rest>
void launch_reduce(const std::string& label, const Range& range, const From& from, const Next& next,
                   Rest&&... rest) {
  if constexpr (is_draws<Next>) {
    launch_reduce_with(label, range, from, next, std::forward<Rest>(rest)...);
  } else {
    launch_reduce_with(label, range, from, GiveGenerator(), next, std::forward<Rest>(rest)...);
  }
}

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
template <class Range, class Body, class... Results>
void parallel_reduce(const std::string& label, const Range& range, const Streams& streams,
                     const Body& body, Results&&... results) {
  detail::launch_reduce(label, range, streams, body, std::forward<Results>(results)...);
}

/// Runs a reduction whose generators come from the next step of a source.
template <class Range, class Body, class... Results>
void parallel_reduce(const std::string& label, const Range& range, const Source& source,
                     const Body& body, Results&&... results) {
  detail::launch_reduce(label, range, source, body, std::forward<Results>(results)...);
}

/// Runs a reduction whose generators come from the next step of the default source.
template <class Range, class Body, class... Results,
          std::enable_if_t<detail::is_body<Range, Body, Results...>(), int> = 0>
void parallel_reduce(const std::string& label, const Range& range, const Body& body,
                     Results&&... results) {
  detail::launch_reduce(label, range, default_source(), body, std::forward<Results>(results)...);
}

/// Runs a reduction in which item `i` draws from slot `i` of a pool.
template <class Range, class Device, class Engine, class Body, class... Results>
void parallel_reduce(const std::string& label, const Range& range, const Pool<Device, Engine>& pool,
                     const Body& body, Results&&... results) {
  detail::launch_reduce(label, range, pool, body, std::forward<Results>(results)...);
}

/// Calls `parallel_reduce` with an empty label.
template <class Range, class Next, class... Rest, detail::IfKrngCall<Range, Next, Rest...> = 0>
void parallel_reduce(const Range& range, const Next& next, Rest&&... rest) {
  krng::parallel_reduce(std::string(), range, next, std::forward<Rest>(rest)...);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

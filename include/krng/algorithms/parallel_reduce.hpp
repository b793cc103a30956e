// parallel_reduce([label,] range, [source, streams or pool,] [draws<N>(distribution),] body,
// results...)
//
// Kokkos::parallel_reduce, with a generator for each item: body([tag,] i..., generator, values...).
// The ranges, the generators and draws<N> are those of krng::parallel_for. The results are whatever
// Kokkos takes: scalars, Views, reducers, or an array, with the body's own init, join and final.
#ifndef KRNG_ALGORITHMS_PARALLEL_REDUCE_HPP
#define KRNG_ALGORITHMS_PARALLEL_REDUCE_HPP

#include <Kokkos_Core.hpp>
#include <krng/algorithms/detail/kernel_launch.hpp>
#include <krng/algorithms/detail/kernel_overloads.hpp>
#include <krng/algorithms/detail/kernel_reduction.hpp>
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
        using Functor =
            ReducingUnder<std::decay_t<decltype(policy)>, std::decay_t<decltype(functor)>, Value>;
        Kokkos::parallel_reduce(label, policy, Functor(functor), std::forward<Results>(results)...);
      });
}

/// After the source comes the body, or draws<N> and then the body.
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

/// Item (i...) gets streams(i...), as a Generator&.
template <class Range, class Body, class... Results>
void parallel_reduce(const std::string& label, const Range& range, const Streams& streams,
                     const Body& body, Results&&... results) {
  detail::launch_reduce(label, range, streams, body, std::forward<Results>(results)...);
}

/// The same with the source's next step.
template <class Range, class Body, class... Results>
void parallel_reduce(const std::string& label, const Range& range, const Source& source,
                     const Body& body, Results&&... results) {
  detail::launch_reduce(label, range, source, body, std::forward<Results>(results)...);
}

/// The same with the default source's next step.
template <class Range, class Body, class... Results,
          std::enable_if_t<detail::is_body<Range, Body, Results...>(), int> = 0>
void parallel_reduce(const std::string& label, const Range& range, const Body& body,
                     Results&&... results) {
  detail::launch_reduce(label, range, default_source(), body, std::forward<Results>(results)...);
}

/// Item i draws from the pool's slot i, as in krng::parallel_for.
template <class Range, class Device, class Engine, class Body, class... Results>
void parallel_reduce(const std::string& label, const Range& range, const Pool<Device, Engine>& pool,
                     const Body& body, Results&&... results) {
  detail::launch_reduce(label, range, pool, body, std::forward<Results>(results)...);
}

/// Any of the above, without a label.
template <class Range, class Next, class... Rest, detail::IfKrngCall<Range, Next, Rest...> = 0>
void parallel_reduce(const Range& range, const Next& next, Rest&&... rest) {
  krng::parallel_reduce(std::string(), range, next, std::forward<Rest>(rest)...);
}

}  // namespace krng

#endif

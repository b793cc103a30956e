// parallel_for([label,] range, [source, streams or pool,] [draws<N>(distribution),] body)
//
// Kokkos::parallel_for, with a generator for each item: body([tag,] i..., generator). The range is
// a count, a RangePolicy or an MDRangePolicy, whose tag, instance and schedule mean what they do in
// Kokkos. On a CPU, the generators' blocks are computed by SIMD for many items at once.
#ifndef KRNG_ALGORITHMS_PARALLEL_FOR_HPP
#define KRNG_ALGORITHMS_PARALLEL_FOR_HPP

#include <Kokkos_Core.hpp>
#include <krng/algorithms/detail/kernel_launch.hpp>
#include <krng/algorithms/detail/kernel_overloads.hpp>
#include <krng/algorithms/detail/kernel_slices.hpp>
#include <krng/algorithms/draws.hpp>
#include <krng/streams/pool.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>
#include <string>
#include <type_traits>

namespace krng {
namespace detail {

template <class Range, class From, class Body, class Wanted = GiveGenerator>
void launch_for(const std::string& label, const Range& range, const From& from, const Body& body,
                const Wanted& wanted = {}) {
  const auto launch = [&](const auto& policy, const auto& functor) {
    if constexpr (std::is_integral_v<Range> && !is_on_host<std::decay_t<decltype(policy)>>) {
      launch_in_slices(label, policy.space(), policy.end(), functor);
    } else {
      Kokkos::parallel_for(label, policy, functor);
    }
  };
  launch_kernel("krng::parallel_for", range, from, wanted, body, launch);
}

}  // namespace detail

/// Item (i...) gets streams(i...), as a Generator&.
template <class Range, class Body>
void parallel_for(const std::string& label, const Range& range, const Streams& streams,
                  const Body& body) {
  detail::launch_for(label, range, streams, body);
}

/// The same with the source's next step.
template <class Range, class Body>
void parallel_for(const std::string& label, const Range& range, const Source& source,
                  const Body& body) {
  detail::launch_for(label, range, source, body);
}

/// The same with the default source's next step.
template <class Range, class Body>
void parallel_for(const std::string& label, const Range& range, const Body& body) {
  detail::launch_for(label, range, default_source(), body);
}

/// Item i gets the words of pool.acquire(i), and its slot moves on past those that it draws. They
/// come as a Generator&, or as an Engine& if the engine is not Philox. The range is a count or a
/// RangePolicy; if it leaves the pool, the call throws std::invalid_argument before it launches.
template <class Range, class Device, class Engine, class Body>
void parallel_for(const std::string& label, const Range& range, const Pool<Device, Engine>& pool,
                  const Body& body) {
  detail::launch_for(label, range, pool, body);
}

/// With a Streams, a Source or a Pool: the body gets the values that draws<N> names, and no
/// generator.
template <class Range, class From, int N, class Distribution, class Body>
void parallel_for(const std::string& label, const Range& range, const From& from,
                  const Draws<N, Distribution>& wanted, const Body& body) {
  detail::launch_for(label, range, from, body, wanted);
}

/// The same with the default source's next step.
template <class Range, int N, class Distribution, class Body>
void parallel_for(const std::string& label, const Range& range,
                  const Draws<N, Distribution>& wanted, const Body& body) {
  detail::launch_for(label, range, default_source(), body, wanted);
}

/// Any of the above, without a label.
template <class Range, class Next, class... Rest, detail::IfKrngCall<Range, Next> = 0>
void parallel_for(const Range& range, const Next& next, const Rest&... rest) {
  krng::parallel_for(std::string(), range, next, rest...);
}

}  // namespace krng

#endif

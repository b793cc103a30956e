#ifndef KRNG_ALGORITHMS_PARALLEL_FOR_HPP
#define KRNG_ALGORITHMS_PARALLEL_FOR_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>
#include <string>
#include <type_traits>

namespace krng {
namespace detail {

template <class Body>
struct WithGenerator {
  Streams streams;
  Body body;

  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i) const {
    Generator generator = streams(static_cast<std::uint64_t>(i));
    body(i, generator);
  }

  template <class Tag, class Index>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Tag& tag, Index i) const {
    Generator generator = streams(static_cast<std::uint64_t>(i));
    body(tag, i, generator);
  }
};

template <class... Properties>
Kokkos::RangePolicy<Properties...> as_policy(const Kokkos::RangePolicy<Properties...>& policy) {
  return policy;
}

template <class Count>
auto as_policy(const Count& count) {
  static_assert(std::is_integral_v<Count>,
                "krng::parallel_for takes a count or a RangePolicy; with any other policy, "
                "capture a Streams or a Pool in Kokkos::parallel_for");
  const auto end = static_cast<std::int64_t>(count);
  require(end >= 0, "krng::parallel_for: the count must not be negative", end);
  return Kokkos::RangePolicy<Kokkos::IndexType<std::int64_t>>(0, end);
}

}  // namespace detail

/// Kokkos::parallel_for over a count or a RangePolicy, with body(i, generator) given streams(i).
template <class Range, class Body>
void parallel_for(const std::string& label, const Range& range, const Streams& streams,
                  const Body& body) {
  Kokkos::parallel_for(label, detail::as_policy(range), detail::WithGenerator<Body>{streams, body});
}

/// The same with the source's next step.
template <class Range, class Body>
void parallel_for(const std::string& label, const Range& range, const Source& source,
                  const Body& body) {
  const auto policy = detail::as_policy(range);
  krng::parallel_for(label, policy, source.next(), body);
}

/// The same with the default source's next step.
template <class Range, class Body>
void parallel_for(const std::string& label, const Range& range, const Body& body) {
  krng::parallel_for(label, range, default_source(), body);
}

}  // namespace krng

#endif

// Tells krng's kernel calls from Kokkos' by their arguments. A program that uses both namespaces
// may call Kokkos::parallel_reduce without naming its namespace, and must still get it.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_OVERLOADS_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_OVERLOADS_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <krng/algorithms/detail/loops/arguments.hpp>
#include <krng/algorithms/detail/loops/reduction.hpp>
#include <krng/algorithms/draws.hpp>
#include <krng/streams/source.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

/// Whether a body can be called with a policy's tag and indices, and then the rest.
template <class Policy, class Body, class... Rest, std::size_t... d>
constexpr bool takes(std::index_sequence<d...> /*dimensions*/) {
  using Index = typename Policy::index_type;
  using Tag = typename Policy::work_tag;
  if constexpr (std::is_void_v<Tag>) {
    return std::is_invocable_v<const Body&, Repeat<Index&, d>..., Rest...>;
  } else {
    return std::is_invocable_v<const Body&, const Tag&, Repeat<Index&, d>..., Rest...>;
  }
}

template <class Device, class Engine>
std::true_type is_pool(const Pool<Device, Engine>*);
std::false_type is_pool(...);

template <class T>
inline constexpr bool is_source_of_numbers = std::is_convertible_v<const T&, const Source&> ||
                                             std::is_convertible_v<const T&, const Streams&> ||
                                             decltype(detail::is_pool(std::declval<T*>()))::value;

template <class T>
inline constexpr bool is_draws = false;
template <int N, class Distribution>
inline constexpr bool is_draws<Draws<N, Distribution>> = true;

/// Whether the argument after a range is a draws<N>, or a body that takes a Generator and the
/// results' values.
template <class Range, class Body, class... Results>
constexpr bool is_body() {
  if constexpr (is_draws<Body>) {
    return is_range<Range>;
  } else if constexpr (is_range<Range> && !is_source_of_numbers<Body>) {
    using Policy = decltype(checked_policy<Body>("", std::declval<const Range&>()));
    constexpr auto dimensions = std::make_index_sequence<rank_of<Policy>>();
    // A reduction with no result has a final(), and names its value_type.
    if constexpr (sizeof...(Results) == 0 && Kokkos::is_detected_v<DeclaredValue, Body>) {
      if (takes<Policy, Body, Generator&, ReducedArgument<Body>>(dimensions)) return true;
    }
    return takes<Policy, Body, Generator&, ReducedArgument<Body, Results>...>(dimensions);
  }
  return false;
}

/// Whether parallel_for(label, range, body) is krng's. The host cannot see the parameters of a
/// lambda that is for the device alone, so this asks whether the call could be Kokkos' instead.
template <class Range, class Body>
constexpr bool is_loop_of_krng() {
  if constexpr (is_body<Range, Body>()) {
    return true;
  } else if constexpr (is_range<Range>) {
    using Policy = decltype(checked_policy<Body>("", std::declval<const Range&>()));
    return !takes<Policy, Body>(std::make_index_sequence<rank_of<Policy>>());
  }
  return false;
}

/// For the overloads that have no label.
template <class Range, class Next, class... Rest>
using IfKrngCall = std::enable_if_t<
    (is_range<Range> && is_source_of_numbers<Next>) || is_body<Range, Next, Rest...>(), int>;

}  // namespace krng::detail

#endif

// Tells krng's kernel calls from Kokkos' by their arguments. A program that uses both namespaces
// may call Kokkos::parallel_reduce without naming its namespace, and must still get it.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_OVERLOADS_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_OVERLOADS_HPP

#include <Kokkos_Core.hpp>
#include <krng/algorithms/detail/loops/arguments.hpp>
#include <krng/algorithms/detail/loops/reduction.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/draws.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

template <class T>
inline constexpr bool is_draws = false;
template <int N, class Distribution>
inline constexpr bool is_draws<Draws<N, Distribution>> = true;

template <class Range, class Body>
using SignatureOver =
    AfterIndices<std::decay_t<decltype(checked_policy<Body>("", std::declval<const Range&>()))>,
                 Body>;

/// Whether the arguments from the range on have a source, a draws<N>, or a body that takes a
/// Generator and the results' values. With `or_unknown`, a body also counts if Kokkos could not
/// call it, since under nvcc the host cannot see the parameters of a lambda that is for the device
/// alone.
template <bool or_unknown, class Range, class Next, class... Rest>
constexpr bool is_call_of_krng() {
  if constexpr (is_draws<Next> || (is_source<Next> || ... || is_source<std::decay_t<Rest>>)) {
    return is_range<Range> || Kokkos::is_execution_policy_v<Range>;
  } else if constexpr (!is_range<Range>) {
    return false;
  } else if constexpr (std::is_arithmetic_v<Next> && sizeof...(Rest) > 0) {
    return is_call_of_krng<or_unknown, Range, std::decay_t<Rest>...>();  // a seed, to be refused
  } else if constexpr (SignatureOver<Range, Next>::template takes<Generator&,
                                                                  ReducedArgument<Next, Rest>...>) {
    return true;
  } else if constexpr (or_unknown) {
    return !SignatureOver<Range, Next>::template takes<>;
  } else if constexpr (sizeof...(Rest) == 0 && Kokkos::is_detected_v<DeclaredValue, Next>) {
    // A reduction with no result has a final(), and names its value_type.
    return SignatureOver<Range, Next>::template takes<Generator&, ReducedArgument<Next>>;
  }
  return false;
}

template <class... Arguments>
using IfKrngCall = std::enable_if_t<is_call_of_krng<false, Arguments...>(), int>;
template <class... Arguments>
using IfNotKokkosLoop = std::enable_if_t<is_call_of_krng<true, Arguments...>(), int>;

/// A parameter of the overloads that refuse all other calls. It matches any argument, but no better
/// than the parameter of any other function does.
struct AnyArgument {
  AnyArgument() = default;
  template <class T>
  AnyArgument(const T& /*argument*/) {}
};

}  // namespace krng::detail

#endif

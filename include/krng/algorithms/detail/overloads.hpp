// How a call tells its optional arguments apart: the execution space, which is a CPU or a GPU, and
// the source of its numbers.
#ifndef KRNG_ALGORITHMS_DETAIL_OVERLOADS_HPP
#define KRNG_ALGORITHMS_DETAIL_OVERLOADS_HPP

#include <Kokkos_Core.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <string_view>
#include <type_traits>
#include <utility>

namespace krng::detail {

template <class T>
using IfExecutionSpace = std::enable_if_t<Kokkos::is_execution_space_v<T>, int>;
template <class T>
using IfNotExecutionSpace = std::enable_if_t<!Kokkos::is_execution_space_v<T>, int>;
template <class T>
using IfView = std::enable_if_t<Kokkos::is_view_v<T>, int>;
/// Also takes a DynRankView or an OffsetView, but not the iterator or the team of a call that is
/// meant for std::fill or for Kokkos' fill.
template <class T>
using IfKindOfView = std::enable_if_t<
    Kokkos::is_memory_space_v<typename T::memory_space> && !Kokkos::is_execution_space_v<T>, int>;

template <class View, class Layout = typename View::array_layout>
inline constexpr bool has_strides =
    std::is_same_v<Layout, Kokkos::LayoutLeft> || std::is_same_v<Layout, Kokkos::LayoutRight> ||
    std::is_same_v<Layout, Kokkos::LayoutStride>;

template <class T, class = void>
inline constexpr bool is_engine = false;
template <class T>
inline constexpr bool is_engine<
    T, std::void_t<decltype(std::decay_t<T>::max()), std::invoke_result_t<std::decay_t<T>&>>> =
    true;

template <class T>
inline constexpr bool is_source =
    is_source_or_streams<T> || is_loop_source<T> || std::is_same_v<T, StepArgument>;

/// Calls call(from, rest...) with the arguments `[from,] rest...`, where `from` is the default
/// source if it was left out. A seed counts as a `from`, which StepArgument then refuses.
///
/// A caller declares `class First = StepArgument`, so that a source may be given in braces.
template <class Call, class First, class... Rest>
void with_source(const Call& call, const First& first, Rest&&... rest) {
  if constexpr (is_source<First> || std::is_arithmetic_v<First>) {
    call(first, std::forward<Rest>(rest)...);
  } else if constexpr ((is_source<std::decay_t<Rest>> || ...)) {
    static_assert(never<First>,
                  "krng: the source of the numbers must come before the distribution or the body");
  } else {
    call(default_source(), first, std::forward<Rest>(rest)...);
  }
}

template <class ExecutionSpace>
inline constexpr bool runs_on_host =
    Kokkos::SpaceAccessibility<ExecutionSpace, Kokkos::HostSpace>::accessible;

/// Whether a CPU's backend is known to finish each kernel before the launch returns.
template <class ExecutionSpace>
bool is_synchronous() {
  const std::string_view name = ExecutionSpace::name();
  return name == "Serial" || name == "OpenMP" || name == "Threads";
}

/// Lets the host read what a CPU's kernel wrote.
template <class ExecutionSpace>
void finish_on_host(const ExecutionSpace& exec, const char* label) {
  if (!is_synchronous<ExecutionSpace>()) exec.fence(label);
}

}  // namespace krng::detail

#endif

// Traits that tell whether a call's first argument is an execution space or a View, and whether an
// execution space is a CPU or a GPU.
#ifndef KRNG_ALGORITHMS_DETAIL_OVERLOADS_HPP
#define KRNG_ALGORITHMS_DETAIL_OVERLOADS_HPP

#include <Kokkos_Core.hpp>
#include <string_view>
#include <type_traits>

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

template <class ExecutionSpace>
inline constexpr bool runs_on_host =
    Kokkos::SpaceAccessibility<ExecutionSpace, Kokkos::HostSpace>::accessible;

/// Lets the host read what a CPU's kernel wrote. It waits for the kernel, unless the backend is
/// known to finish each one before the launch returns.
template <class ExecutionSpace>
void finish_on_host(const ExecutionSpace& exec, const char* label) {
  const std::string_view name = ExecutionSpace::name();
  if (name != "Serial" && name != "OpenMP" && name != "Threads") exec.fence(label);
}

}  // namespace krng::detail

#endif

// Divides a Workspace's memory, or any other that has impl_reserve, into arrays.
#ifndef KRNG_ALGORITHMS_DETAIL_SCRATCH_HPP
#define KRNG_ALGORITHMS_DETAIL_SCRATCH_HPP

#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <tuple>

namespace krng::detail {

/// The bytes that an array takes in a workspace, rounded up so that the next array is aligned too.
template <class T>
std::uint64_t workspace_bytes(std::uint64_t count) {
  constexpr std::uint64_t alignment = 64;
  static_assert(alignof(T) <= alignment, "krng::Workspace: the type's alignment is above 64");
  require(count <= (std::uint64_t{1} << 60) / sizeof(T),
          "krng::Workspace: the count is more than any memory holds", count);
  return (count * sizeof(T) + alignment - 1) / alignment * alignment;
}

/// Takes an array from the front of the free part of a workspace.
template <class T>
T* take_array(char*& free, std::uint64_t count) {
  T* const array = reinterpret_cast<T*>(free);
  free += workspace_bytes<T>(count);
  return array;
}

/// Makes room for an array of each type, with the given counts, and returns the arrays.
template <class... Ts, class ExecutionSpace, class Memory, class... Counts>
std::tuple<Ts*...> scratch_arrays(const ExecutionSpace& exec, Memory& workspace, Counts... counts) {
  char* free = workspace.impl_reserve(exec, (workspace_bytes<Ts>(counts) + ...));
  return {take_array<Ts>(free, counts)...};
}

}  // namespace krng::detail

#endif

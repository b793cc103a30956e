// Moving the numbers that define a table to the host, and the table to where it is used.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_TABLE_TRANSFER_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_TABLE_TRANSFER_HPP

#include <Kokkos_Core.hpp>
#include <iterator>
#include <string>
#include <vector>

namespace krng::detail {

/// Copies a View of rank 1 in any memory space, or a contiguous container, into a vector. For a
/// View it waits for the work on `exec`.
template <class T, class ExecutionSpace, class Values>
std::vector<T> to_host_vector([[maybe_unused]] const ExecutionSpace& exec, const Values& values) {
  if constexpr (Kokkos::is_view_v<Values>) {
    static_assert(Values::rank() == 1, "krng: a View that defines a table must have rank 1");
    // A strided View cannot be copied between memory spaces, so it is packed first.
    const Kokkos::View<typename Values::non_const_value_type*, typename Values::memory_space>
        packed(Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::table input"),
               values.extent(0));
    const auto host = Kokkos::create_mirror_view(Kokkos::WithoutInitializing, packed);
    Kokkos::deep_copy(exec, packed, values);
    Kokkos::deep_copy(exec, host, packed);
    exec.fence("krng: read a table's input");
    return std::vector<T>(host.data(), host.data() + host.size());
  } else {
    return std::vector<T>(std::data(values), std::data(values) + std::size(values));
  }
}

/// Copies a vector into a new View. It waits for the copy, since the caller may then free the
/// vector.
template <class MemorySpace, class ExecutionSpace, class T>
Kokkos::View<const T*, MemorySpace> to_view(const ExecutionSpace& exec, const std::string& label,
                                            const std::vector<T>& values) {
  static_assert(Kokkos::SpaceAccessibility<ExecutionSpace, MemorySpace>::accessible,
                "krng: the execution space cannot access the table's memory");
  const Kokkos::View<T*, MemorySpace> view(
      Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, label), values.size());
  Kokkos::deep_copy(exec, view,
                    Kokkos::View<const T*, Kokkos::HostSpace>(values.data(), values.size()));
  exec.fence("krng: wrote a table");
  return view;
}

}  // namespace krng::detail

#endif

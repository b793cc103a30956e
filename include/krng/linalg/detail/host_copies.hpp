// Copies small vectors and matrices to the host and back.
#ifndef KRNG_LINALG_DETAIL_HOST_COPIES_HPP
#define KRNG_LINALG_DETAIL_HOST_COPIES_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <krng/linalg/detail/operands.hpp>
#include <type_traits>
#include <vector>

namespace krng::detail {

/// The elements of a vector or matrix in any memory and layout, row after row. Waits for `exec`.
template <class ExecutionSpace, class View>
std::vector<double> read_on_host(const ExecutionSpace& exec, const View& view) {
  if constexpr (can_access<Kokkos::DefaultHostExecutionSpace, View>) {
    exec.fence("krng::linalg: read on the host");
    std::vector<double> values;
    values.reserve(view.size());
    for (std::size_t i = 0; i < view.extent(0); ++i) {
      if constexpr (View::rank() == 1) {
        values.push_back(view(i));
      } else {
        for (std::size_t j = 0; j < view.extent(1); ++j) values.push_back(view(i, j));
      }
    }
    return values;
  } else {
    // Only contiguous Views can be copied between memories.
    using T = typename View::non_const_value_type;
    Kokkos::View<std::conditional_t<View::rank() == 1, T*, T**>, Kokkos::LayoutRight,
                 typename View::memory_space>
        packed;
    const auto memory = Kokkos::view_alloc(Kokkos::WithoutInitializing, "krng::linalg::packed");
    if constexpr (View::rank() == 1) {
      packed = decltype(packed)(memory, view.extent(0));
    } else {
      packed = decltype(packed)(memory, view.extent(0), view.extent(1));
    }
    Kokkos::deep_copy(exec, packed, view);
    const auto host = Kokkos::create_mirror_view(Kokkos::WithoutInitializing, packed);
    Kokkos::deep_copy(exec, host, packed);
    return read_on_host(exec, host);
  }
}

/// Copies to contiguous memory that `exec` can access, and waits until `values` may be freed.
template <class ExecutionSpace, class View, class Number>
void upload(const ExecutionSpace& exec, const View& view, const std::vector<Number>& values) {
  using T = typename View::value_type;
  const std::vector<T> converted(values.begin(), values.end());
  Kokkos::deep_copy(exec, Kokkos::View<T*, typename View::device_type>(view.data(), view.size()),
                    Kokkos::View<const T*, Kokkos::HostSpace>(converted.data(), converted.size()));
  exec.fence("krng::linalg: upload");
}

}  // namespace krng::detail

#endif

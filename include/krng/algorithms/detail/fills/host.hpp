// The threads of a Kokkos execution space, as host_driver.hpp needs them for a fill on a CPU.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_HOST_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_HOST_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/base/detail/require.hpp>

namespace krng::detail {

/// Looks for the first tile whose check throws.
template <class Check>
struct FindBadTile {
  Check check;

  void find(std::int64_t index, std::int64_t& first_bad) const {
    if (first_bad < index) return;
    set_catches_errors(true);
    try {
      check(index);
    } catch (...) {
      first_bad = index;
    }
    set_catches_errors(false);
  }

  // This runs only on the host. A GPU compiler still wants it annotated, because Kokkos' reductions
  // call it from code that is compiled for the device too.
  KOKKOS_FUNCTION void operator()([[maybe_unused]] std::int64_t index,
                                  [[maybe_unused]] std::int64_t& first_bad) const {
    KOKKOS_IF_ON_HOST((find(index, first_bad);))
  }
};

template <class ExecutionSpace>
struct HostThreads {
  using Tiles = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>>;

  static constexpr bool waits = false;

  const ExecutionSpace& exec;

  /// One tile is work for one thread, and waking the others may take far longer. So the caller does
  /// it, as it does a small Kokkos::deep_copy, unless a tool is there to be told of a kernel.
  static bool needs_no_kernel(std::int64_t count) {
    return count == 1 && is_synchronous<ExecutionSpace>() && !Kokkos::Tools::profileLibraryLoaded();
  }

  template <class Fill>
  void run(std::int64_t count, const Fill& fill) const {
    if (!Fill::may_throw && needs_no_kernel(count)) return fill(0);
    Kokkos::parallel_for("krng::fill", Tiles(exec, 0, count), fill);
  }

  /// An exception cannot leave a kernel, so the calling thread checks the first bad tile again in
  /// order to throw.
  template <class Check>
  void check(std::int64_t count, const Check& check_tile) const {
    if (needs_no_kernel(count)) return check_tile(0);
    std::int64_t first_bad = 0;
    // Reducing into a View avoids the fence that a scalar result would cause.
    const Kokkos::View<std::int64_t, Kokkos::HostSpace> result(&first_bad);
    Kokkos::parallel_reduce("krng::fill::check", Tiles(exec, 0, count),
                            FindBadTile<Check>{check_tile},
                            Kokkos::Min<std::int64_t, Kokkos::HostSpace>(result));
    finish_on_host(exec, "krng::fill: checked the parameters");
    if (first_bad < count) check_tile(first_bad);
  }
};

}  // namespace krng::detail

#endif

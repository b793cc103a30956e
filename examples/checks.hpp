// What the examples share: running on each execution space, and reporting a check.
#ifndef KRNG_EXAMPLES_CHECKS_HPP
#define KRNG_EXAMPLES_CHECKS_HPP

#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdio>
#include <type_traits>

namespace example {

inline int failures = 0;

inline void check(const char* claim, bool holds) {
  std::printf("  %-6s %s\n", holds ? "ok" : "FAILED", claim);
  if (!holds) ++failures;
}

inline void check_near(const char* quantity, double value, double expected, double tolerance) {
  const bool holds = std::abs(value - expected) <= tolerance;
  std::printf("  %-6s %s: %.6g, expected %.6g +- %.2g\n", holds ? "ok" : "FAILED", quantity, value,
              expected, tolerance);
  if (!holds) ++failures;
}

/// Calls run(exec) for each enabled execution space, and returns the program's exit status.
template <class Run>
int on_every_space(const Run& run) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const auto announce_and_run = [&](const auto& exec) {
    std::printf("%s\n", exec.name());
    run(exec);
  };
  announce_and_run(Kokkos::DefaultExecutionSpace());
  if constexpr (!std::is_same_v<Host, Kokkos::DefaultExecutionSpace>) announce_and_run(Host());
#ifdef KOKKOS_ENABLE_SERIAL
  if constexpr (!std::is_same_v<Host, Kokkos::Serial>) announce_and_run(Kokkos::Serial());
#endif
  return failures == 0 ? 0 : 1;
}

}  // namespace example

#endif

// What krng does in a Kokkos that has its bounds checks on, and no deprecated code. No package has
// such a build, but both settings only change Kokkos' headers, so this file makes them itself.
#undef NDEBUG
#include <Kokkos_Macros.hpp>
#ifndef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
#define KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
#endif
#undef KOKKOS_ENABLE_DEPRECATED_CODE_5

#include <Kokkos_Core.hpp>
#include <cstdio>
#include <krng/linalg/detail/host_copies.hpp>
#include <krng/linalg/detail/operands.hpp>
#include <vector>

#include "slots.hpp"

namespace {

bool linalg_takes_vectors() {
  using Space = Kokkos::DefaultExecutionSpace;
  const Kokkos::View<double*> x("x", 3);
  const Kokkos::View<double*> y("y", 2);
  Kokkos::deep_copy(x, 7);
  krng::detail::check_sketch_operands<double, Space>(2, 3, x, y);
  return krng::detail::read_on_host(Space(), x) == std::vector<double>(3, 7);
}

}  // namespace

/// The last argument may name a mistake, which must end the program with a message.
int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  krng::test::use_slots(argv[argc - 1]);
  return linalg_takes_vectors() ? 0 : 1;
}

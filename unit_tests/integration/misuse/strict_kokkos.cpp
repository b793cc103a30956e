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
#include <krng/algorithms/parallel_for.hpp>
#include <krng/linalg/detail/host_copies.hpp>
#include <krng/linalg/detail/operands.hpp>
#include <krng/streams/pool.hpp>
#include <string_view>
#include <vector>

namespace {

bool linalg_takes_vectors() {
  using Space = Kokkos::DefaultExecutionSpace;
  const Kokkos::View<double*> x("x", 3);
  const Kokkos::View<double*> y("y", 2);
  Kokkos::deep_copy(x, 7);
  krng::detail::check_sketch_operands<double, Space>(2, 3, x, y);
  return krng::detail::read_on_host(Space(), x) == std::vector<double>(3, 7);
}

/// Each slot is used three times in turn, and once more at the same time if `mistake` says so.
void use_slots(std::string_view mistake) {
  const krng::Pool<> pool(1, 4);
  const bool two_leases = mistake == "two_leases";
  const bool lease_in_body = mistake == "lease_in_body";
  const auto lease_each = KOKKOS_LAMBDA(int i) {
    auto lease = pool.acquire(i);
    if (two_leases) pool.acquire(i)();
    lease();
  };
  Kokkos::parallel_for(4, lease_each);
  krng::parallel_for(
      2, pool,
      KOKKOS_LAMBDA(int i, krng::Generator&) { pool.acquire(lease_in_body ? i : i + 2)(); });
  Kokkos::parallel_for(4, lease_each);
  Kokkos::fence();
}

struct Idle {
  template <class Engine>
  KOKKOS_FUNCTION void operator()(int /*i*/, Engine& /*generator*/) const {}
};

void launch_during_lease() {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const krng::Pool<Host> pool(1, 4);
  const auto lease = pool.acquire(3);
  krng::parallel_for(Kokkos::RangePolicy<Host>(0, 4), pool, Idle());
}

}  // namespace

/// The last argument may name a mistake, which must end the program with a message.
int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const std::string_view mistake = argv[argc - 1];
  use_slots(mistake);
  if (mistake == "launch_during_lease") launch_during_lease();
  return linalg_takes_vectors() ? 0 : 1;
}

// Right and wrong uses of a pool's slots inside kernels.
#ifndef KRNG_UNIT_TESTS_INTEGRATION_MISUSE_SLOTS_HPP
#define KRNG_UNIT_TESTS_INTEGRATION_MISUSE_SLOTS_HPP

#include <Kokkos_Core.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/engines/xorwow.hpp>
#include <krng/streams/pool.hpp>
#include <string_view>

namespace krng::test {

/// Item i leases slot i + shift, whatever else it is given.
template <class Slots>
struct LeaseSlot {
  template <class... Given>
  KOKKOS_FUNCTION void operator()(int i, Given&... /*given*/) const {
    auto lease = pool.acquire((i + shift) % pool.size());
    if (leases_twice) pool.acquire(i)();
    lease();
  }

  Slots pool;
  int shift;
  bool leases_twice = false;
};

/// Each slot is used several times in turn, and once more at the same time if `mistake` says so.
template <class Engine>
void use_slots(std::string_view mistake) {
  using Slots = Pool<Kokkos::DefaultExecutionSpace, Engine>;
  using Lease = LeaseSlot<Slots>;
  const Slots pool(1, 4);
  Kokkos::parallel_for(4, Lease{pool, 0, mistake == "two_leases"});
  krng::parallel_for(2, pool, Lease{pool, mistake == "lease_in_body" ? 0 : 2});
  krng::parallel_for(2, pool, draws<2>(Uniform<float>{}),
                     Lease{pool, mistake == "lease_beside_draws" ? 0 : 2});
  Kokkos::parallel_for(4, Lease{pool, 0});
  Kokkos::fence();
  if (mistake == "threads_share_a_slot") {
    Kokkos::parallel_for(1024, LeaseSlot<Slots>{Slots(1, 1), 0});
    Kokkos::fence();
  }

  using Host = Kokkos::DefaultHostExecutionSpace;
  const Pool<Host, Engine> on_host(1, 4);
  const auto lease = on_host.acquire(mistake == "launch_during_lease" ? 0 : 3);
  krng::parallel_for(Kokkos::RangePolicy<Host>(0, 1), on_host,
                     LeaseSlot<Pool<Host, Engine>>{on_host, 1});
}

/// The name of a mistake may start with "xorwow_", to make it with that engine.
inline void use_slots(std::string_view mistake) {
  use_slots<Philox4x32>(mistake);
  if (mistake.substr(0, 7) == "xorwow_") mistake.remove_prefix(7);
  use_slots<Xorwow>(mistake);
}

}  // namespace krng::test

#endif

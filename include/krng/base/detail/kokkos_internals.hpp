// What krng uses of Kokkos that Kokkos does not document. No other header may name such a thing.
#ifndef KRNG_BASE_DETAIL_KOKKOS_INTERNALS_HPP
#define KRNG_BASE_DETAIL_KOKKOS_INTERNALS_HPP

#include <cstdint>

namespace krng::detail {

/// One dimension of an MDRangePolicy, for which Kokkos 4.5 to 5.0 have no accessors.
struct BoxSide {
  std::int64_t lower;
  std::int64_t upper;
  std::int64_t tile;
};

template <class Policy>
BoxSide side_of(const Policy& policy, int d) {
  return {policy.m_lower[d], policy.m_upper[d], policy.m_tile[d]};
}

/// The calling thread's number in a host execution space. A UniqueToken would give a number too,
/// but must be acquired and released.
template <class Space>
std::uint32_t host_thread_number() {
  return static_cast<std::uint32_t>(Space::impl_hardware_thread_id());
}

}  // namespace krng::detail

#endif

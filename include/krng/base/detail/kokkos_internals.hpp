// What krng uses of Kokkos that Kokkos does not document. No other header may name such a thing.
#ifndef KRNG_BASE_DETAIL_KOKKOS_INTERNALS_HPP
#define KRNG_BASE_DETAIL_KOKKOS_INTERNALS_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>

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

/// The element that a ScatterView's `access(i...)` would add to. Kokkos has no way to read it.
template <class ScatterValue>
KOKKOS_FORCEINLINE_FUNCTION auto& element_of(const ScatterValue& scatter_value) {
  return scatter_value.value;
}

}  // namespace krng::detail

// The bytes between the address that Kokkos reports to its tools and a View's first element.
#define KRNG_ALLOCATION_HEADER_SIZE sizeof(Kokkos::Impl::SharedAllocationHeader)

// Replaces the scan and the broadcast of a space's teams, for one type of value, by those of
// Own<T>. It relies on their being member templates of the team's class, with these signatures.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define KRNG_REPLACE_TEAM_CALLS(Space, Own, T)                                                  \
  template <>                                                                                   \
  KOKKOS_INLINE_FUNCTION T Kokkos::TeamPolicy<Space>::member_type::team_scan(const T& value,    \
                                                                             T* global) const { \
    return Own<T>::scan(*this, value, global);                                                  \
  }                                                                                             \
  template <>                                                                                   \
  KOKKOS_INLINE_FUNCTION void Kokkos::TeamPolicy<Space>::member_type::team_broadcast(           \
      T& value, const int& rank) const {                                                        \
    Own<T>::broadcast(*this, value, rank);                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif

// The ranges that krng::parallel_for and krng::parallel_reduce take, and their checks.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_ARGUMENTS_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_ARGUMENTS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/loops/checks.hpp>
#include <krng/base/detail/kokkos_internals.hpp>
#include <krng/streams/pool.hpp>
#include <krng/streams/streams.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

// The return type names the policy that a range is, or is derived from. These are used only in
// decltype, so they have no definition.
template <class... Properties>
Kokkos::RangePolicy<Properties...> policy_type(const Kokkos::RangePolicy<Properties...>&);
template <class... Properties>
Kokkos::MDRangePolicy<Properties...> policy_type(const Kokkos::MDRangePolicy<Properties...>&);

template <class Range, class = void>
inline constexpr bool is_range = std::is_integral_v<Range>;
template <class Range>
inline constexpr bool
    is_range<Range, std::void_t<decltype(detail::policy_type(std::declval<Range>()))>> = true;

/// A *box* is the range of an MDRangePolicy.
template <class Policy>
inline constexpr bool is_box = false;
template <class... Properties>
inline constexpr bool is_box<Kokkos::MDRangePolicy<Properties...>> = true;

/// How many indices an item has.
template <class Policy>
inline constexpr int rank_of = 1;
template <class... Properties>
inline constexpr int rank_of<Kokkos::MDRangePolicy<Properties...>> =
    Kokkos::MDRangePolicy<Properties...>::rank;

template <class T, std::size_t>
using Repeat = T;

template <class Body>
using OwnSpace = typename Body::execution_space;
template <class Body>
using SpaceOfDevice = typename Body::device_type::execution_space;

/// A count runs where Kokkos would run it: on the space that the body names, if it names one.
template <class Body, class Otherwise>
using SpaceOfCount =
    Kokkos::detected_or_t<Kokkos::detected_or_t<Otherwise, SpaceOfDevice, Body>, OwnSpace, Body>;

/// Checks the bounds of a count or a policy, and returns the Kokkos policy that it stands for.
template <class Body, class Space = Kokkos::DefaultExecutionSpace, class Range>
auto checked_policy(const char* call, const Range& range) {
  static_assert(
      is_range<Range>,
      "krng::parallel_for and parallel_reduce take a count, a RangePolicy or an MDRangePolicy; "
      "with any other policy, capture a Streams or a Pool in a Kokkos kernel");
  if constexpr (std::is_integral_v<Range>) {
    const auto end = static_cast<std::int64_t>(range);
    check_count(call, end);
    return Kokkos::RangePolicy<SpaceOfCount<Body, Space>, Kokkos::IndexType<std::int64_t>>(0, end);
  } else {
    using Policy = decltype(detail::policy_type(range));
    if constexpr (rank_of<Policy> > 1) {
      for (int d = 0; d < rank_of<Policy>; ++d)
        check_box_side(call, side_of(range, d).lower, side_of(range, d).upper);
    }
    return Policy(range);
  }
}

/// checked_policy for a kernel that draws from a pool, which also checks that the range stays
/// within the slots. A count runs on the pool's execution space if the default one cannot access
/// it.
template <class Body, class Range, class Device, class Engine>
auto checked_policy(const char* call, const Range& range, const Pool<Device, Engine>& pool) {
  using Memory = typename Device::memory_space;
  using Default = Kokkos::DefaultExecutionSpace;
  using Space = std::conditional_t<Kokkos::SpaceAccessibility<Default, Memory>::accessible, Default,
                                   typename Device::execution_space>;
  auto policy = checked_policy<Body, Space>(call, range);
  using Policy = decltype(policy);
  static_assert(!is_box<Policy>,
                "krng: a Pool's slots have one index, so it takes a count or a RangePolicy; give "
                "an MDRangePolicy a Source or a Streams");
  static_assert(Kokkos::SpaceAccessibility<typename Policy::execution_space, Memory>::accessible,
                "krng: the kernel's execution space cannot access the Pool's memory");
  check_slots(call, static_cast<std::int64_t>(policy.begin()),
              static_cast<std::int64_t>(policy.end()), pool.size(), pool.impl_seeded());
  pool.impl_check_current();
  return policy;
}

}  // namespace krng::detail

#endif

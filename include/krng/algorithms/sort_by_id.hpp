/// @file
/// Puts cell lists and neighbour lists in an order that depends on the ids alone.
#ifndef KRNG_ALGORITHMS_SORT_BY_ID_HPP
#define KRNG_ALGORITHMS_SORT_BY_ID_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/shuffles/sort_lists.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <type_traits>

namespace krng {

/// Sorts each of many lists by the ids of its items, from the least to the greatest.
///
/// A list that atomics have built is in the order of the threads' arrival, and any list follows the
/// order in which the particles happen to be stored. After this call, neither changes a shuffle of
/// the list, a choice from it, or a sum over it.
///
/// The call is `sort_by_id([exec,] lists, ends, ids)`, and is asynchronous on `exec`. `ids` is a
/// View or a functor that gives the id of an item. The lists have one of two forms:
///
/// - If `lists` has rank 2, list `r` is the first `ends(r)` elements of row `r`.
/// - If it has rank 1, list `r` is from element `ends(r)` to before `ends(r + 1)`.
///
/// @requires `exec` can access the Views, and call the functor. An id is a whole number. Different
/// lists share no element.
/// @cost A list of up to 512 items on a CPU, or 128 on a GPU, takes the square of its length in
/// comparisons, which are made by SIMD. A longer one goes to Kokkos' `sort_thread`, so a few very
/// long lists leave most threads idle. It allocates nothing but the teams' scratch memory.
/// @fails It throws `std::invalid_argument` if there are more counts than rows. The program ends
/// with a message if a list does not lie within the View, or if two of its items have the same id,
/// since their order would be left to chance.
///
/// ```cpp
/// const Kokkos::View<int**> list("list", 10, 100);
/// const Kokkos::View<int*> count("count", 10);
/// const Kokkos::View<std::int64_t*> id("id", 1000);
/// Kokkos::parallel_for(1000, KOKKOS_LAMBDA(int i) {
///   id(i) = 5000 - i;
///   list(i % 10, Kokkos::atomic_fetch_add(&count(i % 10), 1)) = i;
/// });
/// krng::sort_by_id(list, count, id);
/// ```
template <class ExecutionSpace, class Lists, class Ends, class Ids,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
void sort_by_id(const ExecutionSpace& exec, const Lists& lists, const Ends& ends, const Ids& ids) {
  static_assert((Lists::rank() == 1 || Lists::rank() == 2) && Ends::rank() == 1 &&
                    std::is_integral_v<typename Ends::value_type>,
                "krng::sort_by_id: it takes the lists in a View of rank 1 or 2, a View of their "
                "offsets or counts, and the ids");
  static_assert(
      Kokkos::SpaceAccessibility<ExecutionSpace, typename Lists::memory_space>::accessible &&
          Kokkos::SpaceAccessibility<ExecutionSpace, typename Ends::memory_space>::accessible,
      "krng::sort_by_id: the execution space cannot access the Views");
  const detail::Region region("krng::sort_by_id");
  const std::int64_t count =
      static_cast<std::int64_t>(ends.extent(0)) - (Lists::rank() == 1 ? 1 : 0);
  detail::require(Lists::rank() == 1 || ends.extent(0) <= lists.extent(0),
                  "krng::sort_by_id: there are more counts than rows", count);
  if (count > 0)
    detail::sort_lists(exec, detail::ListsById<Lists, Ends, Ids>{lists, ends, ids, count});
}

/// Calls `sort_by_id` on the default instance of the lists' execution space.
template <class Lists, class Ends, class Ids>
void sort_by_id(const Lists& lists, const Ends& ends, const Ids& ids) {
  krng::sort_by_id(typename Lists::execution_space(), lists, ends, ids);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

// The Fisher-Yates shuffle, in which step i swaps place i with a target from i to n - 1, and two
// ways to its result.
//
// One thread can make the swaps in turn. Many threads need not make them at all: every target is
// known beforehand, so each can trace its own item back through the earlier steps. That these
// chains are O(log n) long is shown in J. Shun, Y. Gu, G. Blelloch, J. Fineman and P. Gibbons,
// "Sequential random permutation, list contraction and tree contraction are highly parallel",
// SODA 2015.
//
// For that, one kernel puts the swaps in a hash table, keyed by their targets t(j). It inserts with
// an atomic maximum, which leaves each list sorted from its last swap to its first under any
// schedule. In a second kernel, thread i traces its item back to the place where it began:
//
//     place = t(i);  limit = i
//     while there is a swap j < limit with t(j) = place:
//         place = limit = the last such j
//
// In a whole permutation each place has its own list, so one read finds each such j.
#ifndef KRNG_ALGORITHMS_DETAIL_SHUFFLES_SWAPS_HPP
#define KRNG_ALGORITHMS_DETAIL_SHUFFLES_SWAPS_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/rows.hpp>
#include <krng/algorithms/detail/shuffles/swap_in_turn.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

template <class T, std::size_t Rank>
struct SwapRows {
  Rows<T, Rank> rows;

  KOKKOS_FUNCTION void swap(std::int64_t a, std::int64_t b) const {
    for (std::int64_t column = 0; column < rows.width(); ++column) {
      const T held = rows(a, column);
      rows(a, column) = rows(b, column);
      rows(b, column) = held;
    }
  }
};

/// A hash table of the first k steps. It has a linked list for each value of a target's low bits,
/// and each list runs from its last step to its first. A link is a step's number plus one, or 0 at
/// the end of a list. Index is an unsigned type that holds n. Targets are not stored, since drawing
/// one again costs less than reading it from memory.
template <class Index>
struct SwapTable {
  Index* heads;
  Index* next;
  std::uint64_t mask;
  std::uint64_t n;
  Streams streams;

  [[nodiscard]] KOKKOS_FUNCTION Index target(Index step) const {
    return static_cast<Index>(swap_target(streams, step, n));
  }

  /// As a kernel, inserts a step in its list, without a lock. The atomic maximum leaves the later
  /// of two steps in a link, and the earlier one moves on to the later step's own link. So under
  /// any schedule each step ends up behind a later one, which means that the list is sorted.
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    const auto step = static_cast<Index>(i);
    Index* link = heads + (target(step) & mask);
    for (Index moving = step + 1;;) {
      const Index met = Kokkos::atomic_fetch_max(link, moving);
      if (met == 0) return;
      link = next + (Kokkos::max(met, moving) - 1);
      moving = Kokkos::min(met, moving);
    }
  }

  /// Follows a list from `link` to the first step whose target is `place`. Returns 0 if none is.
  [[nodiscard]] KOKKOS_FUNCTION Index find(Index link, Index place) const {
    if (n - 1 <= mask) return link;  // every place has its own list
    while (link != 0 && target(link - 1) != place) link = next[link - 1];
    return link;
  }

  /// The starting place of the item that the shuffle leaves in place i.
  [[nodiscard]] KOKKOS_FUNCTION Index origin(Index i) const {
    // Step i takes the item at its target. If an earlier step j had the same target, the last such
    // step put there the item from place j. So the search goes on for place j, among the steps
    // before j. No later step can have the target j, so it starts from the head of that list.
    Index place = target(i);
    for (Index link = next[i]; (link = find(link, place)) != 0; link = heads[place]) {
      place = link - 1;
    }
    return place;
  }
};

template <class Index>
struct ClearLists {
  SwapTable<Index> table;
  std::int64_t steps;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    table.heads[i] = 0;
    if (i < steps) table.next[i] = 0;
  }
};

template <class Index, class T>
struct TraceOrigins {
  SwapTable<Index> table;
  Rows<T, 1> out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    out(i, 0) = static_cast<T>(table.origin(static_cast<Index>(i)));
  }
};

}  // namespace krng::detail

#endif

// The kernels of sort_by_id.
//
// A short list is sorted by counting, for each id, the ids below it. That takes more comparisons
// than Kokkos' sorts do, but it reads each id once and has no branch that depends on one. Equal ids
// get the same place, which makes the sum of the places too small.
#ifndef KRNG_ALGORITHMS_DETAIL_SHUFFLES_SORT_LISTS_HPP
#define KRNG_ALGORITHMS_DETAIL_SHUFFLES_SORT_LISTS_HPP

#include <Kokkos_Core.hpp>
#include <Kokkos_NestedSort.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <type_traits>

namespace krng::detail {

KOKKOS_FORCEINLINE_FUNCTION void require_distinct_ids(bool are_distinct) {
  require(are_distinct, "krng::sort_by_id: two items of a list have the same id");
}

/// The arguments of sort_by_id, and the number of lists.
template <class Lists, class Ends, class Ids>
struct ListsById {
  using Item = typename Lists::value_type;
  using GivenId = std::invoke_result_t<const Ids&, Item>;

  struct List {
    Item* first;
    std::int64_t stride;
    std::int64_t length;

    KOKKOS_FORCEINLINE_FUNCTION Item& operator[](std::int64_t k) const { return first[k * stride]; }
  };

  Lists lists;
  Ends ends;
  Ids ids;
  std::int64_t count;

  KOKKOS_FORCEINLINE_FUNCTION List operator[](std::int64_t row) const {
    constexpr bool has_offsets = Lists::rank() == 1;
    const auto start = static_cast<std::int64_t>(has_offsets ? ends(row) : 0);
    const auto end = static_cast<std::int64_t>(ends(has_offsets ? row + 1 : row));
    require(start >= 0 && start <= end &&
                end <= static_cast<std::int64_t>(lists.extent(Lists::rank() - 1)),
            "krng::sort_by_id: a list does not lie within the View", row);
    return {lists.data() + (has_offsets ? start : row) * lists.stride(0),
            static_cast<std::int64_t>(lists.stride(Lists::rank() - 1)), end - start};
  }

  /// An integer that sorts as the item's id does.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t key(Item item) const {
    constexpr std::uint64_t flip =
        std::is_unsigned_v<std::decay_t<GivenId>> ? std::uint64_t{1} << 63 : 0;
    return static_cast<std::int64_t>(IdParameter(ids(item)) ^ flip);
  }

  /// Sorts a list of any length with a team's thread.
  template <class Team>
  KOKKOS_FUNCTION void sort_by_kokkos(const Team& team, const List& list) const {
    const Kokkos::View<Item*, Kokkos::LayoutStride, typename Lists::memory_space,
                       Kokkos::MemoryTraits<Kokkos::Unmanaged>>
        view(list.first, Kokkos::LayoutStride(list.length, list.stride));
    Kokkos::Experimental::sort_thread(team, view, [&](Item a, Item b) { return key(a) < key(b); });
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, list.length - 1), [&](std::int64_t k) {
      require_distinct_ids(key(list[k]) < key(list[k + 1]));
    });
  }
};

/// A team is one thread, which sorts one list after another.
template <class Lists>
struct SortOnHost {
  static constexpr int longest_counted = 512;
  static constexpr int lists_in_team = 128;

  Lists lists;
  PlacesKernel count_places;

  template <class Team>
  void operator()(const Team& team) const {
    const std::int64_t first = std::int64_t{lists_in_team} * team.league_rank();
    const std::int64_t end = std::min(first + lists_in_team, lists.count);
    alignas(64) std::int64_t keys[longest_counted] = {};
    alignas(64) std::int64_t places[longest_counted];
    typename Lists::Item items[longest_counted];
    for (std::int64_t row = first; row < end; ++row) {
      const auto list = lists[row];
      if (list.length > longest_counted) {
        lists.sort_by_kokkos(team, list);
        continue;
      }
      const auto n = static_cast<int>(list.length);
      for (int k = 0; k < n; ++k) keys[k] = lists.key(items[k] = list[k]);
      // Ids lie all over memory, and the thread would otherwise wait for them once for each list.
      if constexpr (std::is_reference_v<typename Lists::GivenId>) {
        const auto later = lists[std::min(row + 2, end - 1)];
        for (std::int64_t k = 0; k < later.length; ++k) __builtin_prefetch(&lists.ids(later[k]));
      }
      count_places(keys, n, places);
      std::int64_t sum = 0;
      for (int k = 0; k < n; ++k) {
        list[places[k]] = items[k];
        sum += places[k];
      }
      require_distinct_ids(2 * sum == std::int64_t{n} * (n - 1));
    }
  }
};

/// Each of a team's threads sorts one list, with its vector lanes.
template <class Lists>
struct SortOnDevice {
  static constexpr int longest_counted = 128;
  static constexpr int lanes = 16;
  static constexpr int lists_in_team = 128 / lanes;
  static constexpr int together = 2;  // the ids that a lane counts for at once

  /// The spare key makes neighbouring threads' arrays start in different banks of shared memory.
  struct Scratch {
    std::int64_t keys[longest_counted + 1];
    typename Lists::Item items[longest_counted];
  };

  Lists lists;

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    auto& scratch = *static_cast<Scratch*>(team.thread_scratch(0).get_shmem(sizeof(Scratch)));
    const std::int64_t row = std::int64_t{lists_in_team} * team.league_rank() + team.team_rank();
    if (row >= lists.count) return;
    const auto list = lists[row];
    if (list.length > longest_counted) return lists.sort_by_kokkos(team, list);

    const auto n = static_cast<int>(list.length);
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, n),
                         [&](int k) { scratch.keys[k] = lists.key(scratch.items[k] = list[k]); });
    int sum = 0;
    Kokkos::parallel_reduce(
        Kokkos::ThreadVectorRange(team, (n + together - 1) / together),
        [&](int group, int& own_sum) {
          std::int64_t own[together];
          int place[together] = {};
          for (int k = 0; k < together; ++k) own[k] = scratch.keys[group * together + k];
          for (int other = 0; other < n; ++other) {
            for (int k = 0; k < together; ++k) place[k] += scratch.keys[other] < own[k] ? 1 : 0;
          }
          for (int k = 0; k < together; ++k) {
            if (group * together + k >= n) break;
            list[place[k]] = scratch.items[group * together + k];
            own_sum += place[k];
          }
        },
        sum);
    require_distinct_ids(2 * sum == n * (n - 1));
  }
};

template <class Space, class Lists>
void sort_lists(const Space& exec, const Lists& lists) {
  using Sort = std::conditional_t<runs_on_host<Space>, SortOnHost<Lists>, SortOnDevice<Lists>>;
  using Policy = Kokkos::TeamPolicy<Space>;
  const auto teams =
      static_cast<int>((lists.count + Sort::lists_in_team - 1) / Sort::lists_in_team);
  if constexpr (runs_on_host<Space>) {
    Kokkos::parallel_for("krng::sort_by_id", Policy(exec, teams, 1),
                         Sort{lists, places_kernel(simd_path())});
  } else {
    Policy policy(exec, teams, Sort::lists_in_team, Sort::lanes);
    policy.set_scratch_size(0, Kokkos::PerThread(sizeof(typename Sort::Scratch)));
    Kokkos::parallel_for("krng::sort_by_id", policy, Sort{lists});
  }
}

}  // namespace krng::detail

#endif

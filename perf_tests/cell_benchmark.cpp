// The work on a cell's list: krng's shuffle beside one by hand with Kokkos' pool, and sort_by_id
// beside Kokkos' sort_thread.
#include <Kokkos_NestedSort.hpp>
#include <Kokkos_Random.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/shuffle.hpp>
#include <krng/algorithms/sort_by_id.hpp>

#include "harness.hpp"

namespace krng::perf::cell_benchmark {

/// Each cell has 12 to 28 particles, which lie anywhere in memory.
template <class Space>
struct Cells {
  static constexpr int cells = std::is_same_v<Space, Host> ? 1 << 13 : 1 << 19;
  static constexpr int mean = 20;
  static constexpr int most = 28;

  Cells() {
    random_permutation(ids, Streams(1));
    random_permutation(Kokkos::View<int*, Space>(list.data(), list.size()), Streams(2));
    Kokkos::deep_copy(unsorted, list);
    const auto host = Kokkos::create_mirror_view(count);
    for (int cell = 0; cell < cells; ++cell)
      host(cell) = UniformInt<int>(2 * mean - most, most)(Streams(3)(cell));
    Kokkos::deep_copy(count, host);
  }

  [[nodiscard]] KOKKOS_FUNCTION auto list_of(int cell) const {
    return Kokkos::subview(list, cell, Kokkos::pair(0, count(cell)));
  }

  KOKKOS_FUNCTION void operator()(int cell) const {
    auto gen = pool.get_state();
    const int n = count(cell);
    for (int k = 0; k + 1 < n; ++k) Kokkos::kokkos_swap(list(cell, k), list(cell, gen.rand(k, n)));
    pool.free_state(gen);
  }

  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Space>::member_type& team) const {
    const int cell = team.league_rank() * team.team_size() + team.team_rank();
    Kokkos::Experimental::sort_thread(team, list_of(cell),
                                      [&](int a, int b) { return ids(a) < ids(b); });
  }

  Kokkos::View<int**, Space> list{"list", cells, most};
  Kokkos::View<int**, Space> unsorted{"unsorted", cells, most};
  Kokkos::View<int*, Space> count{"count", cells};
  Kokkos::View<std::int64_t*, Space> ids{"ids", list.size()};
  Kokkos::Random_XorShift64_Pool<Space> pool{1};
};

template <class Space>
struct Shuffle {
  KOKKOS_FUNCTION void operator()(int cell, Generator& gen) const {
    shuffle(lists.list_of(cell), gen);
  }
  Cells<Space> lists;
};

namespace {

template <class Space>
void compare() {
  using Lists = Cells<Space>;
  const auto add = [](const Group& group, const char* contender, auto work) {
    group.add(contender, [=] {
      return [=, lists = Lists(), exec = instance<Space>()] { work(exec, lists); };
    });
  };

  const Group shuffles(title<Space>("shuffle in each cell"), Lists::cells * Lists::mean);
  add(shuffles, "shuffle", [](const Space& exec, const Lists& lists) {
    krng::parallel_for("perf", range_of(exec, Lists::cells), Shuffle<Space>{lists});
  });
  add(shuffles, "Kokkos' pool",
      [](const Space& exec, const Lists& lists) { launch(exec, Lists::cells, lists); });
  shuffles.target("shuffle", "Kokkos' pool", 1);

  // Both sorts are timed with the copy that gives them unsorted lists again.
  const Group sorts(title<Space>("sort in each cell"), Lists::cells * Lists::mean);
  add(sorts, "sort_by_id", [](const Space& exec, const Lists& lists) {
    Kokkos::deep_copy(exec, lists.list, lists.unsorted);
    sort_by_id(exec, lists.list, lists.count, lists.ids);
  });
  add(sorts, "Kokkos' sort_thread", [](const Space& exec, const Lists& lists) {
    constexpr int size = std::is_same_v<Space, Host> ? 1 : 16;  // of a team, and of its vectors
    Kokkos::deep_copy(exec, lists.list, lists.unsorted);
    Kokkos::parallel_for("perf", Kokkos::TeamPolicy<Space>(exec, Lists::cells / size, size, size),
                         lists);
  });
  sorts.target("sort_by_id", "Kokkos' sort_thread", 2);
}

const Registration registration([] {
  if constexpr (has_gpu) compare<Device>();
  compare<Host>();
});

}  // namespace
}  // namespace krng::perf::cell_benchmark

// The ways in which applications call Kokkos' pool: through const copies held in functors, from
// ranges, teams and reductions, and not always giving the state back.
#include <algorithm>
#include <krng/compat.hpp>
#include <thread>

#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Words = std::vector<std::uint64_t>;
constexpr int items = 50'000;
constexpr int launches = 3;

bool all_differ(Words words) {
  std::sort(words.begin(), words.end());
  return std::adjacent_find(words.begin(), words.end()) == words.end();
}

/// A whole object is copied into each kernel, as a "fix" of a molecular dynamics code is.
template <class Space, bool indexed>
struct Fix {
  using Pool = compat::RandomPool<Space>;
  Pool pool{42, items};
  Kokkos::View<std::uint64_t*, Space> out{"out", 2 * items* launches};
  int launch = 0;

  KOKKOS_FUNCTION static std::uint64_t by_value(typename Pool::generator_type generator) {
    return generator.urand64();
  }

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    auto generator = indexed ? pool.get_state(i) : pool.get_state();
    std::uint64_t* const mine = &out(2 * (launch * items + i));
    mine[0] = generator.urand64();
    mine[1] = by_value(generator);
    if (i % 3 == 0) return;
    pool.free_state(generator);
    if (i % 3 == 1) pool.free_state(generator);
  }

  Words run() {
    for (launch = 0; launch < launches; ++launch)
      Kokkos::parallel_for(Range<Space>(0, items), *this);
    return to_vector(out);
  }
};

TEMPLATE_LIST_TEST_CASE("a forgotten or doubled free_state neither hangs nor repeats", "", Spaces) {
  CHECK(all_differ(Fix<TestType, false>().run()));
  CHECK(all_differ(Fix<TestType, true>().run()));
}

TEMPLATE_LIST_TEST_CASE("get_state(i) continues, and is the same on every backend", "", Spaces) {
  const compat::RandomPool<Kokkos::HostSpace> pool(42, items);
  Words expected(2 * items * launches);
  for (int i = 0; i < items; ++i) {
    auto generator = pool.get_state(i);
    for (int k = 0; k < 2 * launches; ++k) {
      expected[2 * (k / 2 * items + i) + k % 2] = generator.urand64();
    }
  }
  CHECK(Fix<TestType, true>().run() == expected);
}

template <class Space>
struct PerCell {
  static constexpr int cells = 500;
  static constexpr int particles = 100;
  compat::RandomPool<typename Space::device_type> pool{7};
  Kokkos::View<std::uint64_t*, Space> out{"out", cells* particles};

  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Space>::member_type& team) const {
    // Every thread holds a state across a barrier, which would deadlock if states were scarce.
    auto generator = pool.get_state();
    team.team_barrier();
    for (int k = team.team_rank(); k < particles; k += team.team_size()) {
      out(team.league_rank() * particles + k) = generator.urand64();
    }
    pool.free_state(generator);
  }
};

TEMPLATE_LIST_TEST_CASE("the threads of teams get numbers of their own", "", Spaces) {
  const PerCell<TestType> kernel;
  Kokkos::parallel_for(Kokkos::TeamPolicy<TestType>(kernel.cells, Kokkos::AUTO), kernel);
  CHECK(all_differ(to_vector(kernel.out)));
}

template <class Space>
struct FreePath {
  const compat::RandomPool<Space> pool{9};

  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, double& sum) const {
    auto generator = pool.get_state();
    sum -= Kokkos::log(generator.frand());
    pool.free_state(generator);
  }
};

TEMPLATE_LIST_TEST_CASE("a reduction takes the logarithm of frand", "", Spaces) {
  double sum = 0;
  Kokkos::parallel_reduce(Range<TestType>(0, 1'000'000), FreePath<TestType>{}, sum);
  CHECK(std::fabs(sum - 1e6) < 5e3);
}

TEST_CASE("host threads outside Kokkos share a pool") {
  const compat::RandomPool<Kokkos::HostSpace> pool(1);
  Words words(4 * items);
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int t = 0; t < 4; ++t) {
    threads.emplace_back([&, t] {
      for (int i = 0; i < items; ++i) words[t * items + i] = pool.get_state().urand64();
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(all_differ(words));
}

}  // namespace
}  // namespace krng::test

// variates and pair_variates, against draw<k> and streams.pair in a plain loop on the host.
#include <cstdint>
#include <krng/algorithms/pair_variates.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/variates.hpp>
#include <krng/distributions.hpp>
#include <random>
#include <utility>
#include <vector>

#include "appetites.hpp"
#include "own_distribution.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Hashes = std::vector<std::uint64_t>;

constexpr int item_count = 330;

/// The definition of variates.
template <class Distribution, class Engine>
struct InGroups {
  static constexpr int size = detail::values_per_block<Distribution>;

  KOKKOS_FUNCTION auto operator()() {
    if (taken % size == 0) group = draw<size>(distribution, engine);
    return group[taken++ % size];
  }

  Distribution distribution;
  Engine& engine;
  Kokkos::Array<detail::ResultOf<Distribution, Engine>, size> group{};
  int taken = 0;
};

/// Item i starts at any word and takes 2 i values. Some items draw other words in between: often,
/// once, or a whole block once.
template <class Values, class Engine>
KOKKOS_FUNCTION std::uint64_t take_values(std::int64_t i, Values& z, Engine& engine) {
  std::uint64_t hash = 1;
  for (int k = 0; k < i % 4; ++k) fold<1>(hash, engine);
  for (int k = 0; k < 2 * i; ++k) {
    hash = hash * 3 + hash_of(z());
    if ((i % 7 == 1 && k % 9 == 0) || (i % 7 == 2 && k == i)) fold<1>(hash, engine);
    if (i % 7 == 3 && k == i) fold<4>(hash, engine);
  }
  fold<2>(hash, engine);
  return hash;
}

template <class Space, class Distribution>
struct TakeVariates {
  template <class Engine>
  KOKKOS_FUNCTION void operator()(std::int64_t i, Engine& engine) const {
    auto z = variates(distribution, engine);
    out[i] = take_values(i, z, engine);
  }
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    auto lease = pool.acquire(i);
    (*this)(i, lease);
  }

  Distribution distribution;
  Pool<Space> pool;
  std::uint64_t* out;
};

/// Launches a plain kernel and one of krng's loops in turn on one pool.
template <class Space, class Distribution>
void check_variates(const Distribution& distribution) {
  Hashes expected[3];
  for (int i = 0; i < item_count; ++i) {
    Philox4x32 engine = Streams(4).impl_engine(detail::Domain::pool, i);
    for (Hashes& hashes : expected) {
      InGroups<Distribution, Philox4x32> z{distribution, engine};
      hashes.push_back(take_values(i, z, engine));
    }
  }
  on_each_simd_path([&] {
    const Kokkos::View<std::uint64_t*, Space> out("out", item_count);
    const TakeVariates<Space, Distribution> body{
        distribution, {Streams(4), item_count}, out.data()};
    for (int launch = 0; launch < 3; ++launch) {
      CAPTURE(launch);
      if (launch == 1) {
        krng::parallel_for(Range<Space>(0, item_count), body.pool, body);
      } else {
        Kokkos::parallel_for(Range<Space>(0, item_count), body);
      }
      CHECK(same_bits(to_vector(out), expected[launch]));
    }
  });
}

TEMPLATE_LIST_TEST_CASE("variates gives successive groups, and moves its engine as they do", "",
                        Spaces) {
  check_variates<TestType>(Normal<double>{1, 2});
  check_variates<TestType>(Normal<float>{});
  check_variates<TestType>(Normal<Kokkos::complex<float>>{});
  check_variates<TestType>(UniformInt<std::uint32_t>{0, 3'000'000'000});
  check_variates<TestType>(Gamma<double>{0.4});
}

TEST_CASE("variates owns a temporary engine, and takes one of the standard library") {
  auto z = variates(Exponential<double>{}, Streams(4)(5));
  auto standard = variates(Exponential<double>{}, std::mt19937(6));
  const auto wanted = draw<101>(Exponential<double>{}, Streams(4)(5));
  const auto wanted_standard = draw<101>(Exponential<double>{}, std::mt19937(6));
  for (int k = 0; k < 101; ++k) {
    CHECK(z() == wanted[k]);
    CHECK(standard() == wanted_standard[k]);
  }
}

TEST_CASE("variates follows a generator that is replaced, and refuses one that is moved away") {
  const Uniform<double> law;
  Generator generator = Streams(4)(5);
  auto z = variates(law, generator);
  for (int k = 0; k < 40; ++k) z();
  generator = Streams(4)(6);
  generator.discard(80);  // to the same word of another stream
  CHECK(z() == draw<41>(law, Streams(4)(6))[40]);

  auto second = variates(law, generator);
  for (int k = 0; k < 40; ++k) second();
  const Generator successor = std::move(generator);
  KRNG_CHECK_INVALID("moved from", second());
}

/// Atom i has i / 2 neighbours, whose ids lie on both sides of its own.
struct NeighbourId {
  KOKKOS_FUNCTION std::int64_t operator()(int k) const { return (k * 7919 + atom) % 1000 - 300; }
  int atom;
};

template <class Wanted>
struct AddPairs {
  /// A serial loop, which goes backwards for odd atoms.
  KOKKOS_FUNCTION void operator()(int i) const {
    const auto z = pair_variates(wanted, Streams(4), i, i / 2, NeighbourId{i});
    for (int j = 0; j < i / 2; ++j) {
      const int k = i % 2 == 0 ? j : i / 2 - 1 - j;
      out[i] += (k + 1) * hash_of(z(k));
    }
  }

  Wanted wanted;
  std::uint64_t* out;
};

/// Adds the same terms twice: over a team's threads, and over the lanes of one of them.
template <class Team, class Wanted>
struct AddPairsInTeam {
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const int i = team.league_rank();
    const auto z = pair_variates(wanted, Streams(4), i, i / 2, NeighbourId{i});
    const auto add = [&](int k, std::uint64_t& sum) { sum += (k + 1) * hash_of(z(k)); };
    std::uint64_t by_threads = 0;
    std::uint64_t by_lanes = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, i / 2), add, by_threads);
    Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, i / 2), add, by_lanes);
    Kokkos::single(Kokkos::PerTeam(team), [&] { out[i] = 2 * by_threads - by_lanes; });
  }

  Wanted wanted;
  std::uint64_t* out;
};

template <class Distribution>
auto of_pair(const Distribution& distribution, Generator generator) {
  return distribution(generator);
}

template <int N, class Distribution>
auto of_pair(const Draws<N, Distribution>& wanted, Generator generator) {
  return draw<N>(wanted.distribution, generator);
}

template <class Space, class Wanted>
void check_pairs(const Wanted& wanted) {
  Hashes expected(item_count);
  for (int i = 0; i < item_count; ++i) {
    for (int k = 0; k < i / 2; ++k) {
      expected[i] += (k + 1) * hash_of(of_pair(wanted, Streams(4).pair(NeighbourId{i}(k), i)));
    }
  }
  on_each_simd_path([&] {
    const Kokkos::View<std::uint64_t*, Space> out("out", item_count);
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, item_count),
                         AddPairs<Wanted>{wanted, out.data()});
    CHECK(same_bits(to_vector(out), expected));

    using Teams = Kokkos::TeamPolicy<Space>;
    Kokkos::deep_copy(out, 0);
    Kokkos::parallel_for(Teams(item_count, Kokkos::min(Space().concurrency(), 2),
                               Kokkos::min(Teams::vector_length_max(), 4)),
                         AddPairsInTeam<typename Teams::member_type, Wanted>{wanted, out.data()});
    CHECK(same_bits(to_vector(out), expected));
  });
}

TEMPLATE_LIST_TEST_CASE("pair_variates gives the values of streams.pair, in loops and teams", "",
                        Spaces) {
  check_pairs<TestType>(Normal<double>{});
  check_pairs<TestType>(UniformInt<std::uint32_t>{0, 3'000'000'000});
  check_pairs<TestType>(draws<1>(UniformInt<std::uint32_t>{0, 3'000'000'000}));
  check_pairs<TestType>(OnSphere<float>{});
  check_pairs<TestType>(OwnDistribution{7});
  check_pairs<TestType>(draws<3>(Normal<float>{}));
  check_pairs<TestType>(draws<2>(Gamma<double>{0.4}));
}

TEST_CASE("pair_variates takes a View of ids, and refuses bad arguments") {
  const Kokkos::View<int*, Kokkos::HostSpace> ids("ids", 20);
  ids(19) = 8;
  const Normal<double> law;
  const auto z = pair_variates(law, Streams(4), 3, 20, ids);
  CHECK(z(19) == law(Streams(4).pair(3, 8)));
  KRNG_CHECK_INVALID("from 0 to count - 1; got 20", z(20));
  KRNG_CHECK_INVALID("from 0 to count - 1; got -1", z(-1));
  KRNG_CHECK_INVALID("count must not be negative", pair_variates(law, Streams(4), 3, -1, ids));
  KRNG_CHECK_INVALID("never assigned", pair_variates(law, Streams(), 3, 20, ids));
}

}  // namespace
}  // namespace krng::test

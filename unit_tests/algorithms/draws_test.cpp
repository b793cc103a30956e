// krng::draws<N> in krng::parallel_for and krng::parallel_reduce, against draw<N> on each item's
// generator.
#include <krng/algorithms/draws.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/parallel_reduce.hpp>
#include <krng/distributions.hpp>
#include <krng/engines/xoshiro256pp.hpp>
#include <krng/streams/checkpoint.hpp>
#include <krng/sums/reproducible_sum.hpp>
#include <utility>

#include "appetites.hpp"
#include "own_distribution.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

// GCC 12 misreads the string that Kokkos builds for the name of a tagged kernel.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

namespace krng::test {
namespace {

using Hashes = std::vector<std::uint64_t>;
using Triple = Kokkos::Array<double, 3>;

/// It rejects 30% of the words.
UniformInt<std::uint32_t> wasteful() { return {0, 3'000'000'000}; }

/// It adds, so that an item that ran twice is seen.
template <int N, class Distribution>
struct RecordValues {
  using Values = Kokkos::Array<detail::ResultOf<Distribution, Generator>, N>;

  KOKKOS_FUNCTION void operator()(std::int64_t i, const Values& values) const {
    out[i - first] += hash_of(values);
  }

  std::uint64_t* out;
  std::int64_t first = 0;
};

template <int N, class Distribution>
Hashes by_definition(const Distribution& distribution, const Streams& streams, std::int64_t first,
                     std::int64_t count) {
  Hashes hashes;
  for (std::int64_t i = first; i < first + count; ++i) {
    hashes.push_back(hash_of(draw<N>(distribution, streams(i))));
  }
  return hashes;
}

std::uint64_t sum_of(const Hashes& hashes) {
  std::uint64_t sum = 0;
  for (const std::uint64_t hash : hashes) sum += hash;
  return sum;
}

template <class Space>
Kokkos::View<std::uint64_t*, Space> zeros(std::int64_t count) {
  return Kokkos::View<std::uint64_t*, Space>("out", count);
}

/// The first and the number of items. The last range crosses 2^32.
constexpr std::pair<std::int64_t, std::int64_t> ranges[] = {
    {0, 0}, {0, 1}, {0, 31}, {-7, 33}, {5, 257}, {0, 5000}, {(std::int64_t{1} << 32) - 70, 300}};

/// `on_host` is the same distribution, with its table in the host's memory.
template <class Space, int N, class Distribution, class OnHost>
void check_ranges(const char* law, const Distribution& distribution, const OnHost& on_host) {
  for (const auto& range : ranges) {
    const std::int64_t first = range.first;
    const std::int64_t count = range.second;
    CAPTURE(law, N, first, count);
    const Hashes wanted = by_definition<N>(on_host, Streams(4), first, count);
    on_each_simd_path([&] {
      const auto out = zeros<Space>(count);
      krng::parallel_for("test", Range<Space>(first, first + count), Streams(4),
                         draws<N>(distribution), RecordValues<N, Distribution>{out.data(), first});
      CHECK(same_bits(to_vector(out), wanted));
    });
  }
}

template <class Space, int N, class Distribution>
void check_ranges(const char* law, const Distribution& distribution) {
  check_ranges<Space, N>(law, distribution, distribution);
}

TEMPLATE_LIST_TEST_CASE("draws<N> equals draw<N>, in whole groups and in parts", "", Spaces) {
  check_ranges<TestType, 3>("normal", Normal<double>{});
  check_ranges<TestType, 1>("uniform", Uniform<float>{-1, 3});
  check_ranges<TestType, 8>("uniform", Uniform<float>{-1, 3});
  check_ranges<TestType, 6>("integers", wasteful());
  check_ranges<TestType, 5>("table", Discrete<int, TestType>{1, 0, 2, 1e-9, 4},
                            Discrete<int, Kokkos::HostSpace>{1, 0, 2, 1e-9, 4});
}

TEMPLATE_LIST_TEST_CASE("draws<N> equals draw<N> where items take unequal words", "", Spaces) {
  for (const double shape : {0.4, 1.1}) check_ranges<TestType, 2>("gamma", Gamma<double>{shape});
  for (const double mean : {3, 40}) check_ranges<TestType, 2>("Poisson", Poisson<int>{mean});
  for (const int n : {20, 1000}) check_ranges<TestType, 1>("binomial", Binomial<int>{n, 0.7});
  check_ranges<TestType, 3>("a user's own", OwnDistribution{7});
}

TEMPLATE_LIST_TEST_CASE("draws<N> takes vectors, and N of any size", "", Spaces) {
  check_ranges<TestType, 2>("sphere", OnSphere<float>{});
  check_ranges<TestType, 37>("normal", Normal<double>{1, 2});
  check_ranges<TestType, 253>("normal", Normal<double>{});
  check_ranges<TestType, 1000>("normal", Normal<double>{});
  check_ranges<TestType, 130>("integers", wasteful());
  check_ranges<TestType, 300>("a user's own", OwnDistribution{2});
}

/// Three normals an item, in every form of the two calls.
struct Kick {
  struct Tag {};

  KOKKOS_FUNCTION void operator()(std::int64_t i, const Triple& z) const { out[i] += hash_of(z); }
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, const Triple& z, std::uint64_t& sum) const {
    sum += hash_of(z);
  }
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, std::int64_t i, const Triple& z) const {
    out[i] -= hash_of(z);
  }
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, std::int64_t i, const Triple& z, std::uint64_t& sum,
                                  std::int64_t& last) const {
    sum += hash_of(z);
    last = i > last ? i : last;
  }

  std::uint64_t* out = nullptr;
};

auto kicks() { return draws<3>(Normal<double>{}); }

Hashes kicks_of(const Streams& streams, std::int64_t count) {
  return by_definition<3>(Normal<double>{}, streams, 0, count);
}

TEMPLATE_LIST_TEST_CASE("draws<N> keeps a policy's tag and schedule", "", Spaces) {
  using Tagged = Kokkos::RangePolicy<TestType, Kokkos::Schedule<Kokkos::Dynamic>, Kick::Tag>;
  constexpr int n = 1001;
  const Hashes wanted = kicks_of(Streams(4), n);
  Hashes negated = wanted;
  for (std::uint64_t& hash : negated) hash = 0 - hash;
  on_each_simd_path([&] {
    for (const int chunk : {1, 37, 600}) {
      CAPTURE(chunk);
      const Tagged range(0, n, Kokkos::ChunkSize(chunk));
      const auto out = zeros<TestType>(n);
      krng::parallel_for("test", range, Streams(4), kicks(), Kick{out.data()});
      CHECK(same_bits(to_vector(out), negated));

      std::uint64_t sum = 0;
      std::int64_t last = 0;
      krng::parallel_reduce("test", range, Streams(4), kicks(), Kick{}, sum,
                            Kokkos::Max<std::int64_t>(last));
      CHECK(sum == sum_of(wanted));
      CHECK(last == n - 1);
    }
  });
}

/// So many values that a GPU draws them by teams.
struct LongPath {
  struct Tag {};
  using Path = Kokkos::Array<double, 99>;

  KOKKOS_FUNCTION void operator()(Tag /*tag*/, std::int64_t i, const Path& z, std::uint64_t& sum,
                                  std::int64_t& last) const {
    sum += hash_of(z);
    last = i > last ? i : last;
  }
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, const Path& z,
                                  ReproducibleSum<double>& sum) const {
    sum += z[98];
  }
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, const Path& z, double& most) const {
    most = Kokkos::max(most, z[98]);
  }
  KOKKOS_FUNCTION void operator()(std::int64_t i, const Path& z) const { out[i] += hash_of(z); }

  std::uint64_t* out = nullptr;
};

TEMPLATE_LIST_TEST_CASE("a long draws<N> takes a tag and several results", "", Spaces) {
  std::uint64_t sum = 0;
  std::int64_t last = 0;
  krng::parallel_reduce(Kokkos::RangePolicy<TestType, LongPath::Tag>(3, 1001), Streams(4),
                        draws<99>(Normal<double>{}), LongPath{}, sum,
                        Kokkos::Max<std::int64_t>(last));
  CHECK(sum == sum_of(by_definition<99>(Normal<double>{}, Streams(4), 3, 998)));
  CHECK(last == 1000);
}

TEMPLATE_LIST_TEST_CASE("a long draws<N> reduces into one result, over any range", "", Spaces) {
  const auto path = draws<99>(Normal<double>{});
  for (const int count : {0, 1001}) {
    ReproducibleSum<double> wanted;
    double wanted_most = Kokkos::reduction_identity<double>::max();
    for (int i = 0; i < count; ++i) {
      const double last = draw<99>(Normal<double>{}, Streams(4)(i))[98];
      wanted += last;
      wanted_most = Kokkos::max(wanted_most, last);
    }
    ReproducibleSum<double> sum;
    krng::parallel_reduce(Range<TestType>(0, count), Streams(4), path, LongPath{}, sum);
    CHECK(sum.value() == wanted.value());
    double most = 0;
    krng::parallel_reduce(Range<TestType>(0, count), Streams(4), path, LongPath{},
                          Kokkos::Max<double>(most));
    CHECK(most == wanted_most);
  }
}

TEST_CASE("a long draws<N> takes a count") {
  const auto out = zeros<Kokkos::DefaultExecutionSpace>(77);
  krng::parallel_for(77, Streams(4), draws<99>(Normal<double>{}), LongPath{out.data()});
  CHECK(same_bits(to_vector(out), by_definition<99>(Normal<double>{}, Streams(4), 0, 77)));
}

struct KickInBox {
  using Point = Kokkos::Array<std::int64_t, 3>;

  KOKKOS_FUNCTION void operator()(int i, int j, int k, const Triple& z) const {
    out[((i - lower[0]) * sides[1] + j - lower[1]) * sides[2] + k - lower[2]] += hash_of(z);
  }
  KOKKOS_FUNCTION void operator()(int /*i*/, int /*j*/, int /*k*/, const Triple& z,
                                  std::uint64_t& sum) const {
    sum += hash_of(z);
  }

  Point lower;
  Point sides;
  std::uint64_t* out;
};

template <class Space, Kokkos::Iterate order>
using Box = Kokkos::MDRangePolicy<Space, Kokkos::Rank<3, order, order>, Kokkos::IndexType<int>>;

TEMPLATE_LIST_TEST_CASE("a point of a box gets draw<N> of streams(i, j, k)", "", Spaces) {
  using Point = KickInBox::Point;
  using Kokkos::Iterate;
  const Point lower{-2, 5, -20};
  for (const Point& sides : {Point{3, 4, 257}, Point{33, 31, 3}, Point{1, 1, 1}, Point{4, 0, 4}}) {
    CAPTURE(sides[0], sides[1], sides[2]);
    const Point upper{lower[0] + sides[0], lower[1] + sides[1], lower[2] + sides[2]};
    Hashes wanted;
    for (std::int64_t i = lower[0]; i < upper[0]; ++i) {
      for (std::int64_t j = lower[1]; j < upper[1]; ++j) {
        for (std::int64_t k = lower[2]; k < upper[2]; ++k) {
          wanted.push_back(hash_of(draw<3>(Normal<double>{}, Streams(4)(i, j, k))));
        }
      }
    }
    on_each_simd_path([&] {
      const auto out = zeros<TestType>(wanted.size());
      const KickInBox body{lower, sides, out.data()};
      krng::parallel_for("test", Box<TestType, Iterate::Right>(lower, upper), Streams(4), kicks(),
                         body);
      CHECK(same_bits(to_vector(out), wanted));

      std::uint64_t sum = 0;
      krng::parallel_reduce("test", Box<TestType, Iterate::Left>(lower, upper, Point{2, 3, 5}),
                            Streams(4), kicks(), body, sum);
      CHECK(sum == sum_of(wanted));
    });
  }
}

constexpr int pool_size = 700;
constexpr std::uint64_t first_id = (std::uint64_t{1} << 32) - 300;

/// How a pool's slots are moved before a launch.
enum class Nudge { none, one_word, some_blocks, ragged, near_carry };

template <class Slots>
struct NudgeSlot {
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    auto lease = pool.acquire(i);
    const std::int64_t words = nudge == Nudge::one_word      ? 1
                               : nudge == Nudge::some_blocks ? i % 3 * 4
                               : nudge == Nudge::ragged      ? i * i % 11
                                                             : 0;
    for (std::int64_t k = 0; k < words; ++k) lease();
    // So far that the low half of the block's number soon wraps.
    if constexpr (std::is_same_v<typename decltype(lease)::result_type, std::uint32_t>) {
      if (nudge == Nudge::near_carry) lease.discard((std::uint64_t{1} << 34) - 1 - i % 16);
    }
  }

  Slots pool;
  Nudge nudge;
};

/// Calls launch(range, pool, wanted) for one pool, and leases the slots of its twin on the
/// host.
template <class Space, class Engine, int N, class Distribution, class Launch>
void check_launches(const Distribution& distribution, const Launch& launch) {
  using Slots = Pool<Space, Engine>;
  using Twin = Pool<Kokkos::HostSpace, Engine>;
  on_each_simd_path([&] {
    for (const Nudge nudge :
         {Nudge::none, Nudge::one_word, Nudge::some_blocks, Nudge::ragged, Nudge::near_carry}) {
      const Slots pool(3, pool_size, first_id);
      const Twin twin(3, pool_size, first_id);
      Kokkos::parallel_for(Range<Space>(0, pool_size), NudgeSlot<Slots>{pool, nudge});
      for (int i = 0; i < pool_size; ++i) NudgeSlot<Twin>{twin, nudge}(i);
      // The third launch leaves some slots behind.
      for (const int margin : {0, 0, 37, 0}) {
        CAPTURE(N, nudge, margin);
        Hashes wanted(pool_size);
        for (int i = margin; i < pool_size - margin; ++i) {
          wanted[i] = hash_of(draw<N>(distribution, twin.acquire(i)));
        }
        launch(Range<Space>(margin, pool_size - margin), pool, wanted);
        CHECK((save_bytes(pool) == save_bytes(twin)));
      }
    }
  });
}

template <class Space, class Engine, int N, class Distribution>
void check_pool(const Distribution& distribution) {
  check_launches<Space, Engine, N>(
      distribution,
      [&](const Range<Space>& range, const Pool<Space, Engine>& pool, const Hashes& wanted) {
        const auto out = zeros<Space>(pool_size);
        krng::parallel_for("test", range, pool, draws<N>(distribution),
                           RecordValues<N, Distribution>{out.data()});
        CHECK(same_bits(to_vector(out), wanted));
      });
}

TEMPLATE_LIST_TEST_CASE("a slot moves on as draw<N> moves it, from any word", "", Spaces) {
  check_pool<TestType, Philox4x32, 3>(Normal<double>{});
  check_pool<TestType, Philox4x32, 1>(Uniform<float>{});
  check_pool<TestType, Philox4x32, 253>(Normal<float>{});
  check_pool<TestType, Philox4x32, 6>(wasteful());
  check_pool<TestType, Philox4x32, 2>(Gamma<double>{0.4});
  check_pool<TestType, Philox4x32, 3>(OwnDistribution{7});
  check_pool<TestType, Xoshiro256pp, 3>(Normal<double>{});
}

TEMPLATE_LIST_TEST_CASE("a reduction moves a pool's slots alike", "", Spaces) {
  check_launches<TestType, Philox4x32, 3>(
      Normal<double>{},
      [](const Range<TestType>& range, const Pool<TestType>& pool, const Hashes& wanted) {
        std::uint64_t sum = 0;
        krng::parallel_reduce(range, pool, kicks(), Kick{}, sum);
        CHECK(sum == sum_of(wanted));
      });
}

TEST_CASE("every form of a call with draws<N> takes one step of its source") {
  constexpr int n = 257;
  krng::seed(9);
  const Source source = default_source();
  const auto out = zeros<Kokkos::DefaultExecutionSpace>(n);
  const Kick body{out.data()};
  std::uint64_t sum = 0;
  const auto check_for = [&](std::uint64_t step) {
    CHECK(same_bits(to_vector(out), kicks_of(source.at(step), n)));
    Kokkos::deep_copy(out, 0);
  };
  krng::parallel_for("test", n, source, kicks(), body);
  check_for(0);
  krng::parallel_for(n, source, kicks(), body);
  check_for(1);
  krng::parallel_for("test", n, kicks(), body);
  check_for(2);
  krng::parallel_for(n, kicks(), body);
  check_for(3);
  krng::parallel_reduce("test", n, source, kicks(), body, sum);
  CHECK(sum == sum_of(kicks_of(source.at(4), n)));
  krng::parallel_reduce(n, source, kicks(), body, sum);
  CHECK(sum == sum_of(kicks_of(source.at(5), n)));
  krng::parallel_reduce("test", n, kicks(), body, sum);
  CHECK(sum == sum_of(kicks_of(source.at(6), n)));
  krng::parallel_reduce(n, kicks(), body, sum);
  CHECK(sum == sum_of(kicks_of(source.at(7), n)));

  krng::parallel_for(0, source, kicks(), body);
  krng::parallel_reduce(0, source, kicks(), body, sum);
  CHECK(sum == 0);
  CHECK(source.step() == 10);
}

TEST_CASE("a refused call with draws<N> changes nothing") {
  const Source source(9);
  const Pool<> pool(3, 10);
  const auto before = save_bytes(pool);
  const auto out = zeros<Kokkos::DefaultExecutionSpace>(11);
  const Kick body{out.data()};
  std::uint64_t sum = 5;
  KRNG_CHECK_INVALID("count must not be negative", krng::parallel_for(-1, source, kicks(), body));
  KRNG_CHECK_INVALID("count must not be negative",
                     krng::parallel_reduce(-1, source, kicks(), body, sum));
  KRNG_CHECK_INVALID("leaves the pool", krng::parallel_for(11, pool, kicks(), body));
  KRNG_CHECK_INVALID("leaves the pool", krng::parallel_reduce(11, pool, kicks(), body, sum));
  KRNG_CHECK_INVALID("never seeded", krng::parallel_for(1, Pool<>(), kicks(), body));
  CHECK(source.step() == 0);
  CHECK(sum == 5);
  CHECK(to_vector(out) == Hashes(11));
  CHECK((save_bytes(pool) == before));
}

}  // namespace
}  // namespace krng::test

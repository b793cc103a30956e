#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <krng/streams/pool.hpp>
#include <set>

#include "support/errors.hpp"
#include "support/events.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Lease = Pool<>::Lease;
static_assert(!std::is_copy_constructible_v<Lease> && !std::is_base_of_v<Philox4x32, Lease>);
static_assert(!std::is_convertible_v<Lease&, Philox4x32> &&
              !std::is_convertible_v<Lease&, Generator>);

using Words = std::vector<std::uint32_t>;

/// Each item skips some words and draws `each`; odd items leave early if asked to.
template <class Space>
struct Draw {
  Pool<Space> pool;
  std::uint32_t* out;
  int each;
  std::uint64_t skip;
  bool leave_early;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    auto lease = pool.acquire(i);
    lease.discard(skip);
    for (int k = 0; k < each; ++k) {
      out[i * each + k] = lease();
      if (leave_early && i % 2 == 1) return;
    }
  }
};

template <class Space>
Words launch(const Pool<Space>& pool, int each, std::uint64_t skip = 0, bool leave_early = false,
             const Space& exec = Space()) {
  const Kokkos::View<std::uint32_t*, Space> out(Kokkos::view_alloc(exec, "out"),
                                                pool.size() * each);
  Kokkos::parallel_for(Range<Space>(exec, 0, pool.size()),
                       Draw<Space>{pool, out.data(), each, skip, leave_early});
  exec.fence();
  return to_vector(out);
}

Words expected(const Streams& streams, std::uint64_t first_id, int slots, std::uint64_t skip,
               int each) {
  Words words;
  for (int i = 0; i < slots; ++i) {
    Philox4x32 engine = streams.impl_engine(detail::Domain::pool, first_id + i);
    engine.discard(skip);
    for (int k = 0; k < each; ++k) words.push_back(engine());
  }
  return words;
}

TEMPLATE_LIST_TEST_CASE("launches through const copies continue word for word", "", Spaces) {
  const Pool<TestType> pool(Streams(1), 300);
  std::uint64_t drawn = 0;
  for (int each = 1; each <= 10; drawn += each++) {
    const Pool<TestType> copy = pool;
    CHECK(launch(copy, each) == expected(Streams(1), 0, 300, drawn, each));
  }
}

TEMPLATE_LIST_TEST_CASE("a seed stands for a source's first step, and a Streams for itself", "",
                        Spaces) {
  const Words of_seed = launch(Pool<TestType>(42, 5), 4);
  CHECK(of_seed == expected(Source(42).at(0), 0, 5, 0, 4));
  CHECK(of_seed == launch(Pool<TestType>(Source(42), 5), 4));
  const Words of_streams = launch(Pool<TestType>(Streams(42), 5), 4);
  CHECK(of_streams == expected(Streams(42), 0, 5, 0, 4));
  CHECK(of_streams != of_seed);
}

TEMPLATE_LIST_TEST_CASE("a slot counts past 2^31 and 2^32 words, and a reseed clears that", "",
                        Spaces) {
  const std::uint64_t skip = (std::uint64_t{1} << GENERATE(31, 32)) - 2;
  const Pool<TestType> pool(Streams(1), 5);
  const Pool<TestType> copy = pool;
  CHECK(launch(pool, 3, skip) == expected(Streams(1), 0, 5, skip, 3));
  CHECK(launch(pool, 3) == expected(Streams(1), 0, 5, skip + 3, 3));
  pool.seed(Streams(2));
  CHECK(launch(copy, 3) == expected(Streams(2), 0, 5, 0, 3));
}

TEMPLATE_LIST_TEST_CASE("a slot depends on its id, not on the pool's size", "", Spaces) {
  const Words whole = launch(Pool<TestType>(42, 1000), 2);
  CHECK(launch(Pool<TestType>(42, 100, 900), 2) == Words(whole.begin() + 1800, whole.end()));
  CHECK(whole == expected(Source(42).at(0), 0, 1000, 0, 2));
}

TEMPLATE_LIST_TEST_CASE("a pool takes one step of a source, even when empty", "", Spaces) {
  const Source source(42);
  Pool<TestType> pool;
  pool = Pool<TestType>(source, 0);
  pool = Pool<TestType>(source, 4);
  CHECK(launch(pool, 1) == expected(source.at(1), 0, 4, 0, 1));
  KRNG_CHECK_INVALID("size must not be negative; got -1", Pool<TestType>(source, -1));
  CHECK(source.step() == 2);
}

TEMPLATE_LIST_TEST_CASE("items that return early neither hang nor repeat", "", Spaces) {
  const Pool<TestType> pool(7, 100);
  std::multiset<std::uint32_t> drawn;
  for (int i = 0; i < 3; ++i) {
    const Words words = launch(pool, 2, 0, true);
    drawn.insert(words.begin(), words.end());
  }
  CHECK(drawn.erase(0) == 150);
  CHECK(std::adjacent_find(drawn.begin(), drawn.end()) == drawn.end());
}

TEMPLATE_LIST_TEST_CASE("a pool made on an instance can be used there at once", "", Spaces) {
  constexpr int slots = 1 << 20;
  const TestType exec = Kokkos::Experimental::partition_space(TestType(), std::vector<int>{1})[0];
  Pool<TestType> pool;
  const Events events = events_of([&] { pool = Pool<TestType>(exec, Streams(3), slots); });
  CHECK(same_bits(launch(pool, 1, 0, false, exec), expected(Streams(3), 0, slots, 0, 1)));
  CHECK(events.labels ==
        std::vector<std::string>{"krng::Pool", "krng::Pool::status", "krng::Pool::seed"});
  CHECK(events.bytes_allocated <= 8 * slots + 1024);  // Kokkos adds headers
}

TEST_CASE("an unseeded pool and an index out of range have clear messages") {
  using HostPool = Pool<Kokkos::HostSpace>;
  KRNG_CHECK_INVALID("never seeded", HostPool().acquire(0));
  KRNG_CHECK_INVALID("the pool is empty", HostPool().seed(1));
  KRNG_CHECK_INVALID("out of range of the pool's size; got 4", HostPool(1, 4).acquire(4));
  KRNG_CHECK_INVALID("out of range of the pool's size; got -1", HostPool(1, 4).acquire(-1));
}

}  // namespace
}  // namespace krng::test

// krng::parallel_for and krng::parallel_reduce given a pool, against leases in a plain kernel.
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/parallel_reduce.hpp>
#include <krng/engines/xoshiro256pp.hpp>
#include <krng/streams/checkpoint.hpp>
#include <utility>

#include "appetites.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

constexpr int slots = 1500;

struct FeedSlot {
  Appetite appetite;
  std::uint64_t* out;

  template <class Engine>
  KOKKOS_FUNCTION void operator()(std::int64_t i, Engine& engine) const {
    out[i] = feed(appetite, i, engine);
  }
  KOKKOS_FUNCTION void operator()(std::int64_t i, Generator& generator, int& count) const {
    (*this)(i, generator);
    ++count;
  }
};

/// Skips so far that the count of words passes 2^32 in a later launch, in some slots.
struct SkipSlot {
  template <class Engine>
  KOKKOS_FUNCTION void operator()(std::int64_t i, Engine& engine) const {
    engine();
    if (i % 3 == 0) engine.discard((std::uint64_t{1} << 32) - i % 40);
  }
};

struct OneOutput {
  std::uint64_t* out;
  template <class Engine>
  KOKKOS_FUNCTION void operator()(std::int64_t i, Engine& engine) const {
    out[i] = engine();
  }
};

template <class Slots, class Body>
struct ByLease {
  Slots pool;
  Body body;
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    auto lease = pool.acquire(i);
    body(i, lease);
  }
};

template <class Space, class Slots, class Body>
void by_lease(const Range<Space>& range, const Slots& pool, const Body& body) {
  Kokkos::parallel_for(range, ByLease<Slots, Body>{pool, body});
}

TEMPLATE_LIST_TEST_CASE("the calls and leases can be mixed freely, word for word", "", Spaces) {
  on_each_simd_path([] {
    constexpr std::uint64_t first_id = (std::uint64_t{1} << 32) - 700;
    const Pool<TestType> mixed(3, slots, first_id);
    const Pool<TestType> plain(3, slots, first_id);
    const Kokkos::View<std::uint64_t*, TestType> got("got", slots);
    const Kokkos::View<std::uint64_t*, TestType> wanted("wanted", slots);
    int launch = 0;
    for (int round = 0; round < 4; ++round) {
      for (const Appetite appetite : appetites) {
        // The first round keeps the slots in step at first; later ones leave some out.
        const Range<TestType> range(round * 37, slots - round * 101);
        const FeedSlot body{appetite, got.data()};
        int count = 0;
        if (++launch % 5 == 0) {
          by_lease(range, mixed, body);
        } else if (launch % 5 == 3) {
          krng::parallel_reduce("test", range, mixed, body, count);
          CHECK(count == range.end() - range.begin());
        } else {
          krng::parallel_for("test", range, mixed, body);
        }
        by_lease(range, plain, FeedSlot{appetite, wanted.data()});
        INFO("launch " << launch);
        CHECK(same_bits(to_vector(got), to_vector(wanted)));
      }
      krng::parallel_for("test", Range<TestType>(0, slots), mixed, SkipSlot{});
      by_lease(Range<TestType>(0, slots), plain, SkipSlot{});
    }
    CHECK((save_bytes(mixed) == save_bytes(plain)));
  });
}

TEMPLATE_LIST_TEST_CASE("a pool of another engine gives the body that engine", "", Spaces) {
  const Pool<TestType, Xoshiro256pp> mixed(3, slots);
  const Pool<TestType, Xoshiro256pp> plain(3, slots);
  const Kokkos::View<std::uint64_t*, TestType> got("got", slots);
  const Kokkos::View<std::uint64_t*, TestType> wanted("wanted", slots);
  for (int launch = 0; launch < 3; ++launch) {
    krng::parallel_for(Range<TestType>(launch, slots), mixed, OneOutput{got.data()});
    by_lease(Range<TestType>(launch, slots), plain, OneOutput{wanted.data()});
    CHECK(same_bits(to_vector(got), to_vector(wanted)));
  }
}

struct MoveAndReturn {
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, Generator& generator) const {
    Generator mine = std::move(generator);
    mine();
    generator = std::move(mine);
  }
};

TEST_CASE("a generator that is moved away and back keeps its slot's place") {
  const Pool<> mixed(3, slots);
  const Pool<> plain(3, slots);
  const Kokkos::View<std::uint64_t*> out("out", slots);
  krng::parallel_for("test", slots, mixed, MoveAndReturn{});
  by_lease(Range<Kokkos::DefaultExecutionSpace>(0, slots), plain, OneOutput{out.data()});
  CHECK((save_bytes(mixed) == save_bytes(plain)));
}

TEST_CASE("a count runs where the pool can be reached") {
  const Pool<Kokkos::HostSpace> pool(3, 5);
  const Kokkos::View<std::uint64_t*, Kokkos::HostSpace> out("out", 5);
  krng::parallel_for(5, pool, OneOutput{out.data()});
  CHECK(out(4) == Pool<Kokkos::HostSpace>(3, 5).acquire(4)());
}

TEMPLATE_LIST_TEST_CASE("a range that leaves the pool is refused before the launch", "", Spaces) {
  const Pool<TestType> pool(3, 10);
  const auto before = save_bytes(pool);
  const Kokkos::View<std::uint64_t*, TestType> out("out", 11);
  const FeedSlot body{Appetite::one_word, out.data()};
  int count = -1;
  KRNG_CHECK_INVALID("krng::parallel_for: the range from 0 to 11 leaves the pool, whose size is 10",
                     krng::parallel_for("test", Range<TestType>(0, 11), pool, body));
  KRNG_CHECK_INVALID("from -1 to 5 leaves",
                     krng::parallel_for("test", Range<TestType>(-1, 5), pool, body));
  KRNG_CHECK_INVALID("krng::parallel_reduce: the range from 10 to 11",
                     krng::parallel_reduce("test", Range<TestType>(10, 11), pool, body, count));
  KRNG_CHECK_INVALID("count must not be negative", krng::parallel_for("test", -1, pool, body));
  KRNG_CHECK_INVALID("never seeded", krng::parallel_for("test", 1, Pool<TestType>(), body));
  krng::parallel_for("test", 0, Pool<TestType>(), body);  // as on a rank with no particles
  CHECK(count == -1);
  CHECK(to_vector(out) == std::vector<std::uint64_t>(11));
  CHECK((save_bytes(pool) == before));
}

}  // namespace
}  // namespace krng::test

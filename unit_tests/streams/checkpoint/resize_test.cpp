// Pool::resize, alone and across checkpoints. The reference is a pool that never changes its size.
#include <algorithm>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/engines.hpp>
#include <support/errors.hpp>
#include <support/events.hpp>

#include "files.hpp"
#include "used_pools.hpp"

namespace krng::test {
namespace {

using OnHost = Kokkos::DefaultHostExecutionSpace;

template <class P>
std::vector<std::uint64_t> draw_from_first(const P& pool, std::int64_t count) {
  const Kokkos::View<std::uint64_t*, typename P::memory_space> last("last", count);
  Kokkos::parallel_for(Range<typename P::execution_space>(0, count), DrawById<P>{pool, last});
  return to_vector(last);
}

enum class Restart : std::uint8_t { never, into_empty, into_sized };

template <class P>
void check_sizes(Restart restart) {
  CAPTURE(detail::slot_format<typename P::engine_type>().engine, restart);
  const P reference(42, 900, 7);
  P pool(42, 0, 7);
  for (const std::int64_t size : {0, 5, 300, 300, 20, 0, 100, 301, 2, 900}) {
    CAPTURE(size);
    pool.resize(size);
    REQUIRE(pool.size() == size);
    REQUIRE(draw_from(pool) == draw_from_first(reference, size));
    if (restart == Restart::never) continue;
    P resumed = restart == Restart::into_empty ? P() : P(1, size, 7);
    load_bytes(save_bytes(pool), resumed);
    pool = resumed;
  }
}

TEST_CASE("A pool that grows and shrinks draws as one that was always large") {
  using Space = Kokkos::DefaultExecutionSpace;
  for (const Restart restart : {Restart::never, Restart::into_empty, Restart::into_sized}) {
    check_sizes<Pool<Space>>(restart);
    check_sizes<Pool<Space, Xoshiro256pp>>(restart);
    check_sizes<Pool<Space, Xorwow>>(restart);
    check_sizes<Pool<Space, Mrg32k3a>>(restart);
  }
}

TEMPLATE_LIST_TEST_CASE("Growing runs on the given instance, and shrinking does no work", "",
                        Spaces) {
  const TestType exec = Kokkos::Experimental::partition_space(TestType(), std::vector<int>{1})[0];
  Pool<TestType> pool(exec, 42, 10);
  const Pool<TestType> keeps_the_old_memory = pool;
  const Events growing = events_of([&] { pool.resize(exec, 50); });
  CHECK(growing.fences == 0);
  CHECK(growing.devices == std::vector{Kokkos::Tools::Experimental::device_id(exec)});
  const Events within = events_of([&] {
    pool.resize(exec, 3);
    pool.resize(exec, 50);
  });
  CHECK((within.fences == 0 && within.labels.empty()));
  exec.fence();
  CHECK(draw_from(pool) == draw_from(Pool<TestType>(42, 50)));
}

TEST_CASE("Growing by one slot at a time copies each slot only a few times") {
  constexpr int size = 2000;
  Pool<OnHost> pool(42, 0);
  const Events events = events_of([&] {
    for (int k = 1; k <= size; ++k) pool.resize(k);
  });
  CHECK(events.bytes_allocated < 10 * 8 * size);
  CHECK(save_bytes(pool) == save_bytes(Pool<OnHost>(42, size)));

  const Pool<OnHost> copy = pool;
  pool.resize(size + 1);  // for which there is room
  KRNG_CHECK_INVALID("this copy was made before", copy.acquire(0));
}

TEST_CASE("A load leaves behind the copies that could reach another pool's slots") {
  Pool<OnHost> pool(1, 10);
  const Pool<OnHost> larger = pool;
  pool.resize(4);
  load_bytes(saved(1, 10, 0), pool);
  KRNG_CHECK_INVALID("this copy was made before", larger.acquire(7));
  CHECK(draw_from(pool) == draw_from(used_pool(1, 4, 0)));
}

TEST_CASE("A reseed reaches the slots beyond the size, and those that come later") {
  Pool<> pool = used_pool(1, 50, 0);
  pool.resize(10);
  pool.seed(2);
  pool.resize(80);
  CHECK(draw_from(pool) == draw_from(Pool<>(2, 80)));
}

struct DrawNothing {
  template <class Engine>
  KOKKOS_FUNCTION void operator()(int /*i*/, Engine& /*generator*/) const {}
};

template <class P>
void check_earlier_copy() {
  P pool(1, 20);
  const P reference(1, 20);
  P copy = pool;
  pool.resize(10);
  CHECK(draw_from(copy) == draw_from(reference));
  pool.resize(20);
  CHECK(draw_from(pool) == draw_from(reference));

  pool.resize(21);
  const char* const message = "this copy was made before the pool grew";
  KRNG_CHECK_INVALID(message, copy.acquire(0));
  KRNG_CHECK_INVALID(message, parallel_for(Kokkos::RangePolicy<OnHost>(0, 5), copy, DrawNothing()));
  KRNG_CHECK_INVALID(message, copy.seed(1));
  KRNG_CHECK_INVALID(message, copy.resize(5));
  KRNG_CHECK_INVALID(message, save_bytes(copy));
  KRNG_CHECK_INVALID(message, load_bytes(save_bytes(pool), copy));
  copy = pool;
  CHECK(draw_from_first(copy, 20) == draw_from(reference));
}

TEST_CASE("An earlier copy shares the slots until they move, and is refused after that") {
  check_earlier_copy<Pool<OnHost>>();
  check_earlier_copy<Pool<OnHost, Xoshiro256pp>>();
}

TEST_CASE("A resize that cannot be right is refused, and changes nothing") {
  KRNG_CHECK_INVALID("never seeded", Pool<>().resize(1));
  Pool<> pool(9, 10);
  load_bytes(saved(1, 10, 0) + saved(1, 10, 30), pool);
  KRNG_CHECK_INVALID("must not be negative", pool.resize(-1));
  KRNG_CHECK_INVALID("more than any memory holds", pool.resize(INT64_MAX));
  KRNG_CHECK_INVALID("resize before loading", pool.resize(31));
  CHECK(pool.size() == 10);
  CHECK(draw_from(pool) == draw_from(used_pool(1, 10, 0)));
  pool.resize(30);
  KRNG_CHECK_INVALID("resize before loading", pool.resize(31));

  Pool<> smaller(9, 5);
  load_bytes(saved(1, 10, 0), smaller);
  KRNG_CHECK_INVALID("resize before loading", smaller.resize(6));
  Pool<> restarted_twice;
  load_bytes(save_bytes(smaller), restarted_twice);
  KRNG_CHECK_INVALID("resize before loading", restarted_twice.resize(6));

  // The first release wrote no seed for a pool of no slots.
  Pool<> empty;
  load_bytes(record(2, text("philox4x32") + u32(2) + family(Streams()) + u64(3) + u64(0)), empty);
  KRNG_CHECK_INVALID("no slots and no seed", empty.resize(1));
  empty.seed(4);
  empty.resize(6);
  CHECK(draw_from(empty) == draw_from(Pool<>(4, 6, 3)));
}

/// A record of version 2, from its fields after the engine's and the seed's.
std::string record_of(std::initializer_list<std::uint64_t> fields) {
  std::string body = text("philox4x32") + u32(2) + family(Streams(1));
  for (const std::uint64_t field : fields) body += u64(field);
  return record(2, body, 2);
}

TEST_CASE("A reserve has the documented format, and gives way to another pool's slots") {
  Pool<> pool(Streams(1), 3, 3);
  draw_from(pool);
  pool.resize(1);
  const std::string shrunk = as_string(save_bytes(pool));
  CHECK(shrunk == record_of({3, 1, 2, 0, 4, 5, 1}));
  CHECK(shrunk == contents(kept_file("v2_pool_shrunk.krng")));

  for (const std::string& bytes : {shrunk, contents(kept_file("v1_pool_shrunk.krng"))}) {
    Pool<> alone;
    load_bytes(bytes, alone);
    CHECK(as_string(save_bytes(alone)) == shrunk);

    Pool<> joined;
    load_bytes(bytes + pool_record("philox4x32", 2, 4, 1, u64(9)), joined);
    joined.resize(3);
    CHECK(as_string(save_bytes(joined)) ==
          pool_record("philox4x32", 2, 3, 3, u64(4) + u64(9) + u64(1)));
  }
}

TEST_CASE("The ids of others have the documented format, and wrap around") {
  Pool<> pool(7, 1, UINT64_MAX);
  load_bytes(pool_record("philox4x32", 2, UINT64_MAX - 1, 3, u64(4) + u64(5) + u64(6)) +
                 record_of({1, 1, 0, 1, 100, 50, 9}),
             pool);
  CHECK(as_string(save_bytes(pool)) ==
        record_of({UINT64_MAX, 1, 0, 3, 0, 2, 100, 50, UINT64_MAX - 1, 1, 5}));
  KRNG_CHECK_INVALID("resize before loading", pool.resize(2));
}

}  // namespace
}  // namespace krng::test

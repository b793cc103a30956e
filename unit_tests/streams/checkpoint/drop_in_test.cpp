// Restarts of the drop-in pool. The reference is a pool that is never saved.
#include <algorithm>
#include <krng/compat.hpp>
#include <support/errors.hpp>

#include "files.hpp"
#include "used_pools.hpp"

namespace krng::test {
namespace {

using DropIn = compat::RandomPool<>;
using Draws = std::vector<std::uint64_t>;

enum class Call : std::uint8_t { indexed, any, reseed, for_id };

/// Item i draws 1 to 3 words, so that some states stop inside a block.
template <class P>
struct UseDropIn {
  P pool;
  Call call;
  std::uint64_t first_id;
  std::uint64_t* last;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    const std::uint64_t id = first_id + i;
    if (call == Call::reseed) {
      if (id % 4 == 1) pool.free_state(typename P::generator_type(id, i));
      return;
    }
    auto gen = call == Call::indexed
                   ? pool.get_state(i)
                   : (call == Call::any ? pool.get_state() : pool.get_state_for(id, 3));
    for (std::uint64_t k = 0; k <= id % 3; ++k) last[i] = gen.urand64();
  }
};

template <class P>
Draws use(const P& pool, Call call, std::int64_t count, std::uint64_t first_id = 0) {
  const Kokkos::View<std::uint64_t*, typename P::device_type> last("last", count);
  Kokkos::parallel_for(Range<typename P::execution_space>(0, count),
                       UseDropIn<P>{pool, call, first_id, last.data()});
  return to_vector(last);
}

template <class P>
P after_use(const P& pool, std::int64_t count, std::uint64_t first_id = 0) {
  use(pool, Call::reseed, count, first_id);
  use(pool, Call::indexed, count, first_id);
  return pool;
}

DropIn used_part(std::uint64_t first_id, std::int64_t count) {
  return after_use(DropIn(42, first_id, count), count, first_id);
}

void add_to(Draws& all, const Draws& more) { all.insert(all.end(), more.begin(), more.end()); }

bool has_repeats(Draws all) {
  std::sort(all.begin(), all.end());
  return std::adjacent_find(all.begin(), all.end()) != all.end();
}

TEMPLATE_LIST_TEST_CASE("The drop-in's indexed states go on, on any backend and in every copy", "",
                        Spaces) {
  for (const std::int64_t size : {10, 2000}) {  // a small pool on a CPU is padded
    const DropIn original = after_use(DropIn(42, size), size);
    compat::Random_XorShift1024_Pool<TestType> there;
    load_bytes(save_bytes(original), there);
    CHECK(save_bytes(there).size() == save_bytes(original).size());
    CHECK(use(there, Call::indexed, size) == use(original, Call::indexed, size));

    DropIn back(7, size);
    use(back, Call::indexed, size);
    const DropIn copy = back;
    const Folder folder;
    save(folder / "pool", there);
    load(folder / "pool", back);
    CHECK(use(copy, Call::indexed, size) == use(original, Call::indexed, size));
    CHECK(use(back, Call::indexed, size) == use(original, Call::indexed, size));
    CHECK(use(copy, Call::for_id, 50) == use(original, Call::for_id, 50));
  }
}

TEMPLATE_LIST_TEST_CASE("get_state() repeats nothing over restarts that change the threads", "",
                        Spaces) {
  constexpr int count = 5000;
  const TestType half = Kokkos::Experimental::partition_space(TestType(), std::vector{1, 1})[0];
  Draws all;
  auto bytes = save_bytes(DropIn(42));
  add_to(all, use(DropIn(42), Call::any, count));
  const auto resume = [&](auto pool) {
    const auto copy = pool;
    load_bytes(bytes, pool);
    add_to(all, use(copy, Call::any, count));
    add_to(all, use(pool, Call::any, count));
    bytes = save_bytes(pool);
  };
  for (int turn = 0; turn < 2; ++turn) {
    resume(compat::RandomPool<TestType>(half, 42));
    resume(DropIn(42));
  }
  CHECK(!has_repeats(all));
}

TEST_CASE("A drop-in of another size loses no state") {
  const DropIn reference(42, 30);
  DropIn small(7, 4);
  load_bytes(save_bytes(after_use(DropIn(42, 20), 20)), small);
  after_use(reference, 20);
  CHECK(use(small, Call::indexed, 4) == use(reference, Call::indexed, 4));
  DropIn large(7, 30);
  use(large, Call::indexed, 30);
  load_bytes(save_bytes(small), large);
  CHECK(use(large, Call::indexed, 30) == use(reference, Call::indexed, 30));
}

TEST_CASE("Parts of a drop-in resume under another split") {
  const Folder folder;
  Draws any;
  for (const auto& [name, part] : {std::pair{"a", used_part(0, 45)}, {"b", used_part(45, 45)}}) {
    save(folder / name, part);
    add_to(any, use(part, Call::any, 100));
  }
  for (const std::uint64_t first : {0, 30, 60}) {
    DropIn part(7, first, 30);
    load({folder / "b", folder / "a"}, part);
    CHECK(use(part, Call::indexed, 30, first) ==
          use(used_part(first, 30), Call::indexed, 30, first));
    CHECK(save_bytes(part).size() == save_bytes(used_part(first, 30)).size());
    add_to(any, use(part, Call::any, 100));
  }
  CHECK(!has_repeats(any));
}

TEST_CASE("A drop-in takes no state for new that another part may have used") {
  const char* const message = "no checkpoint holds the ids 100 to 199";
  DropIn whole(42, 200);
  DropIn second(42, 100, 100);
  for (const DropIn& first : {DropIn(42, 0, 100), used_part(0, 100)}) {
    KRNG_CHECK_REFUSED(message, load_bytes(save_bytes(first), whole));
    KRNG_CHECK_REFUSED(message, load_bytes(save_bytes(first), second));
    DropIn in_between;
    load_bytes(save_bytes(first), in_between);
    KRNG_CHECK_REFUSED(message, load_bytes(save_bytes(in_between), whole));
  }
  CHECK(as_string(save_bytes(DropIn(42, 0, 100))) == contents(kept_file("v2_drop_in_part.krng")));

  // A part with no states needs none, and a whole pool that used none leaves all at their start.
  DropIn stateless(7, 5, 0);
  load_bytes(save_bytes(used_part(0, 100)), stateless);
  CHECK(use(stateless, Call::for_id, 9) == use(whole, Call::for_id, 9));
  load_bytes(save_bytes(DropIn(42, 2)), second);
  CHECK(use(second, Call::indexed, 100) == use(DropIn(42, 100, 100), Call::indexed, 100));
}

std::string drop_in_record(std::uint64_t loads, const std::string& reseeded, std::uint64_t slot) {
  return record(4, u64(loads) + u32(1) + u64(reseeded.size() / 40) + reseeded + text("drop-in") +
                       u32(2) + family(Source(42).at(0)) + u64(4) + u64(2) + u64(slot) + u64(0));
}

TEST_CASE("The drop-in's bytes are those of the documented format") {
  Xoshiro256pp engine(5);
  engine.discard(3);
  std::string reseeded = u64(5);
  for (int w = 0; w < 8; ++w) reseeded += u32(engine.state()[w]);
  CHECK(as_string(save_bytes(used_part(4, 2))) == drop_in_record(0, reseeded, 2));

  DropIn loaded;
  load(kept_file("v1_drop_in.krng"), loaded);
  CHECK(as_string(save_bytes(loaded)) == drop_in_record(1, reseeded, 2));
}

TEST_CASE("Checkpoints that do not fit the drop-in are named, and change nothing") {
  DropIn part = used_part(4, 2);
  const std::string before = as_string(save_bytes(part));
  const auto bytes_of = [](const DropIn& pool) { return as_string(save_bytes(pool)); };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {saved(42, 9, 0), "holds a Pool, not a drop-in pool"},
      {bytes_of(used_part(0, 5)), "no checkpoint holds the ids 5 to 5"},
      {before + before, "two checkpoints hold the id 4"},
      {before + bytes_of(DropIn(43, 6, 2)), "another seed"},
      {before.substr(0, 90), "is cut off"},
      {drop_in_record(UINT64_MAX, "", 0), "number of restarts is impossible"},
      {drop_in_record(0, u64(5) + std::string(32, '\0'), 0), "id 5 is impossible"},
      {drop_in_record(0, "", 1ULL << 63), "id 4 is impossible"}};
  for (const auto& bad : cases) KRNG_CHECK_REFUSED(bad.second, load_bytes(bad.first, part));
  CHECK(bytes_of(part) == before);

  DropIn whole(42, 6);
  KRNG_CHECK_REFUSED("no checkpoint holds the ids 0 to 3", load_bytes(before, whole));
  Pool<> pool;
  KRNG_CHECK_REFUSED("holds a drop-in pool, not a Pool", load_bytes(before, pool));
  KRNG_CHECK_INVALID("never seeded", save_bytes(DropIn()));
}

}  // namespace
}  // namespace krng::test

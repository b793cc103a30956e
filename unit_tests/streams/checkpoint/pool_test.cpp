#include <filesystem>
#include <krng/engines.hpp>
#include <krng/streams/checkpoint.hpp>
#include <string>
#include <support/errors.hpp>
#include <support/spaces.hpp>
#include <vector>

#include "files.hpp"
#include "records.hpp"
#include "used_pools.hpp"

namespace {

using krng::Pool;
using krng::Streams;
using krng::test::as_string;
using krng::test::draw_from;
using krng::test::pool_record;
using krng::test::saved;
using krng::test::u32;
using krng::test::u64;
using krng::test::used_pool;
using Words = std::vector<std::uint64_t>;
using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;

template <class Engine>
void check_engine(const std::string& name) {
  CAPTURE(name);
  using P = Pool<Device, Engine>;
  const std::string path = krng::test::kept_file("v1_pool_" + name + ".krng");
  CHECK(saved<P>(42, 7, 100) == krng::test::contents(path));

  P empty;
  krng::load(path, empty);
  CHECK(empty.first_id() == 100);
  CHECK(draw_from(empty) == draw_from(used_pool<P>(42, 7, 100)));

  P middle(0, 9, 103);
  const P copy = middle;
  krng::load_bytes(saved<P>(42, 20, 107) + saved<P>(42, 7, 100), middle);
  CHECK((copy.first_id() == 103 && copy.size() == 9));
  CHECK(draw_from(copy) == draw_from(used_pool<P>(42, 9, 103)));

  KRNG_CHECK_REFUSED("another seed",
                     krng::load_bytes(saved<P>(43, 20, 107) + saved<P>(42, 7, 100), middle));
}

template <class Engine>
void check_zero_state_is_refused(std::uint32_t words) {
  Pool<Device, Engine> pool;
  const std::string slots = std::string(4 * words, '\1') + std::string(4 * words, '\0');
  KRNG_CHECK_REFUSED("the state of id 8 is impossible",
                     krng::load_bytes(pool_record(Engine::name, words, 7, 2, slots), pool));
  CHECK(pool.size() == 0);
}

}  // namespace

TEST_CASE("Pools of every engine resume, from files of version 1 too") {
  check_engine<krng::Philox4x32>("philox4x32");
  check_engine<krng::Xorwow>("xorwow");
  check_engine<krng::Mrg32k3a>("mrg32k3a");
  check_engine<krng::Xoshiro256pp>("xoshiro256pp");
  check_zero_state_is_refused<krng::Xorwow>(6);
  check_zero_state_is_refused<krng::Mrg32k3a>(6);
  check_zero_state_is_refused<krng::Xoshiro256pp>(8);
}

TEST_CASE("A pool's bytes are those of the documented format") {
  const Pool<> pool(Streams(1), 2, 3);
  draw_from(pool);
  CHECK(as_string(krng::save_bytes(pool)) == pool_record("philox4x32", 2, 3, 2, u64(4) + u64(5)));

  constexpr std::uint64_t drawn = (5ULL << 32) + 6;
  const std::string far_on = pool_record("philox4x32", 2, 0, 1, u64(drawn));
  Pool<> loaded;
  krng::load_bytes(far_on, loaded);
  CHECK(as_string(krng::save_bytes(loaded)) == far_on);
  auto engine = krng::Philox4x32::at_block(Streams(1).key(), Streams(1).mask(), 8ULL << 56);
  engine.discard(drawn);
  CHECK(draw_from(loaded) == Words{engine()});
}

TEMPLATE_LIST_TEST_CASE("A pool resumes on another backend", "", krng::test::Spaces) {
  constexpr std::int64_t size = 300000;  // more than one transfer
  const Pool<> original = used_pool(1, size, 0);
  Pool<TestType> there;
  krng::load_bytes(krng::save_bytes(original), there);
  CHECK(draw_from(there) == draw_from(original));
  Pool<Host> back(2, size);
  krng::load_bytes(krng::save_bytes(there), back);
  CHECK(draw_from(back) == draw_from(original));
}

TEST_CASE("Files of one split load under another") {
  const krng::test::Folder folder;
  const std::vector<std::filesystem::path> paths = {folder / "b", folder / "none", folder / "a"};
  krng::save(paths[0], used_pool(1, 550, 450));
  krng::save(paths[1], used_pool(1, 0, 450));
  krng::save(paths[2], used_pool(1, 450, 0));

  for (const std::uint64_t first : {0, 300, 450, 700}) {
    Pool<> pool(9, 300, first);
    krng::load(paths, pool);
    CHECK(draw_from(pool) == draw_from(used_pool(1, 300, first)));
  }
  Pool<> whole;
  krng::load({paths[0].c_str(), paths[2].c_str()}, whole);
  CHECK(draw_from(whole) == draw_from(used_pool(1, 1000, 0)));

  // A rank may have no items, before or after.
  Pool<> idle(9, 0, 77);
  krng::load(paths, idle);
  CHECK((idle.size() == 0 && idle.first_id() == 77));
  Pool<> empty;
  krng::load(paths[1], empty);
  CHECK((empty.size() == 0 && empty.first_id() == 450));

  Pool<> wrapping(9, 4, UINT64_MAX - 1);
  krng::load_bytes(saved(1, 3, 1) + saved(1, 6, UINT64_MAX - 4), wrapping);
  CHECK(draw_from(wrapping) == draw_from(used_pool(1, 4, UINT64_MAX - 1)));
}

TEST_CASE("Checkpoints that do not fit a pool are named, and change nothing") {
  Pool<> pool = used_pool(5, 10, 10);
  const auto before = krng::save_bytes(pool);
  const std::string all = saved(1, 30, 0);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {saved(1, 18, 12), "no checkpoint holds the ids 10 to 11"},
      {saved(1, 15, 0), "no checkpoint holds the ids 15 to 19"},
      {saved(1, 5, 20), "no checkpoint holds the ids 10 to 19"},
      {saved(1, 13, 0) + saved(1, 9, 14), "no checkpoint holds the ids 13 to 13"},
      {saved(1, 15, 0) + saved(1, 9, 14), "two checkpoints hold the id 14"},
      {all + saved(2, 1, 50), "another seed"},
      {saved<Pool<Device, krng::Xorwow>>(1, 30, 0), R"(engine "xorwow", not "philox4x32")"},
      {pool_record("\x1b[2J", 2, 0, 0, ""), "engine \"?[2J\""},
      {as_string(krng::save_bytes(krng::Source(1))), "holds a Source, not a Pool"},
      {pool_record("philox4x32", 0, 0, 0, ""), "states of 0 words"},
      {pool_record("philox4x32", 2, 0, (1ULL << 61) + 1, u64(0)), "does not match"},
      {all + "junk", "extra bytes"},
      {all + all.substr(0, 40), "is cut off"},
      {"", "is empty"}};
  for (const auto& bad : cases) KRNG_CHECK_REFUSED(bad.second, krng::load_bytes(bad.first, pool));
  KRNG_CHECK_REFUSED("list of files is empty", krng::load(std::vector<std::string>(), pool));
  CHECK(krng::save_bytes(pool) == before);

  Pool<> empty;
  KRNG_CHECK_REFUSED("ids 5 to 99", krng::load_bytes(saved(1, 5, 0) + saved(1, 5, 100), empty));
  KRNG_CHECK_REFUSED("two checkpoints hold the id 0", krng::load_bytes(all + all, empty));
  KRNG_CHECK_INVALID("never seeded", krng::save_bytes(empty));
}

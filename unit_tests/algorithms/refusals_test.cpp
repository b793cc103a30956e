// A call that throws has changed nothing, and an object that was moved from is empty.
#include <cstdint>
#include <krng/krng.hpp>
#include <tuple>
#include <utility>

#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
using Ints = Kokkos::View<int*, Host>;
using Table = Discrete<int, Host>;

/// All that a call could change.
struct World {
  Source source{1};
  Pool<Host> pool{2, 8};
  Kokkos::View<int**, Kokkos::LayoutRight, Host> matrix{"matrix", 4, 2};
  Ints ints{matrix.data(), 8};

  World() {
    for (int i = 0; i < 8; ++i) ints(i) = 1000 + i;
  }

  [[nodiscard]] auto state() const {
    return std::tuple(save_bytes(source), save_bytes(default_source()), save_bytes(pool),
                      to_vector(ints));
  }

  template <class Call>
  void refuses(const char* cause, const Call& call) const {
    const auto before = state();
    KRNG_CHECK_INVALID(cause, call());
    CAPTURE(cause);
    CHECK((state() == before));
  }
};

struct Overwrite {
  template <class Given>
  KOKKOS_FUNCTION void operator()(std::int64_t i, Given& /*given*/) const {
    ints(i) = 0;
  }
  template <class Given>
  KOKKOS_FUNCTION void operator()(std::int64_t i, Given& generator, int& sum) const {
    sum += ints(i) = static_cast<int>(generator() % 2);
  }

  Ints ints;
};

Kokkos::RangePolicy<Host> first_items(int count) { return {0, count}; }

TEST_CASE_METHOD(World, "a refused fill changes nothing") {
  const Kokkos::View<double*, Host> means("means", 8);
  means(7) = -1;
  refuses("reaches", [&] { fill(ints, source, Poisson<std::int64_t>(3e9)); });
  refuses("reaches", [&] { fill(ints, Poisson<std::int64_t>(3e9)); });
  refuses("never given a table", [&] { fill(ints, source, Table()); });
  refuses("not allocated", [&] { fill(Ints(static_cast<int*>(nullptr), 8), source, Table{1}); });
  refuses("Window", [&] { fill(ints, Streams(1), Table{1}, Window<1>{{1}, {8}}); });
  refuses("mean must be", [&] { fill(ints, source, per_element<Poisson<int>>(means)); });
  refuses("output's shape", [&] { fill(matrix, source, per_element<Poisson<int>>(means)); });
  refuses("overlaps the output",
          [&] { fill(Ints(&ints(1), 7), source, per_element<Poisson<int>>(Ints(&ints(0), 7))); });
}

TEST_CASE_METHOD(World, "a refused kernel changes nothing") {
  const Overwrite body{ints};
  const auto no_table = draws<1>(Table());
  int sum = 0;
  refuses("leaves the pool", [&] { krng::parallel_for(first_items(9), pool, body); });
  refuses("table", [&] { krng::parallel_for(first_items(8), source, no_table, body); });
  refuses("leaves the pool", [&] { krng::parallel_reduce(first_items(9), pool, body, sum); });
}

TEST_CASE_METHOD(World, "a refused shuffle, sample or pool changes nothing") {
  const Ints nowhere(static_cast<int*>(nullptr), 8);
  refuses("not allocated", [&] { shuffle(nowhere, source); });
  refuses("not allocated", [&] { random_permutation(nowhere, source); });
  refuses("longer than", [&] { sample_without_replacement(ints, 7, source); });
  refuses("largest index", [&] { sample_without_replacement(ints, UINT32_MAX, source); });
  refuses("overlap",
          [&] { sample_without_replacement(Ints(&ints(5), 3), Ints(&ints(0), 6), source); });
  refuses("negative", [&] { Pool<Host>(source, -1); });
  refuses("empty", [&] { Pool<Host>().seed(source); });
  refuses("out of range", [&] { static_cast<void>(pool.acquire(8)); });
  refuses("extents differ", [&] { static_cast<void>(compare(ints, matrix)); });

  const SimdPath path = simd_path();
  const SimdPath lacking = is_available(SimdPath::neon) ? SimdPath::avx2 : SimdPath::neon;
  refuses("does not have", [&] { set_simd_path(lacking); });
  CHECK(simd_path() == path);
}

TEST_CASE_METHOD(World, "columns of one matrix do not overlap") {
  const auto left = Kokkos::subview(matrix, Kokkos::ALL, 0);
  const auto right = Kokkos::subview(matrix, Kokkos::ALL, 1);
  sample_without_replacement(left, right, source);
  CHECK(left(0) + left(1) + left(2) + left(3) == 1001 + 1003 + 1005 + 1007);
  fill(left, source, per_element<UniformInt<int>>(right, right));
  CHECK(compare(left, right).equal());
}

// CMakeLists.txt runs these two with their values of KRNG_SIMD.
TEST_CASE_METHOD(World, "a bad KRNG_SIMD changes nothing", "[.bad_simd]") {
  int sum = 0;
  refuses("KRNG_SIMD", [&] { fill(ints, source, Table{1}); });
  refuses("KRNG_SIMD", [&] { fill(ints, source, per_element<Poisson<int>>(ints)); });
  refuses("KRNG_SIMD", [&] { krng::parallel_for(first_items(8), pool, Overwrite{ints}); });
  refuses("KRNG_SIMD",
          [&] { krng::parallel_reduce(first_items(8), source, Overwrite{ints}, sum); });
}

TEST_CASE("KRNG_SIMD may be in any letter case", "[.simd_in_capitals]") {
  CHECK(simd_path() == SimdPath::portable);
}

/// Moves from the object, by construction or by assignment, to one that is gone at once.
template <class T>
T& emptied(T& object, bool by_assignment) {
  if (by_assignment) {
    T taker;
    taker = std::move(object);
  } else {
    const T taker(std::move(object));
  }
  return object;  // NOLINT(bugprone-use-after-move)
}

TEST_CASE_METHOD(World, "an object that was moved from is empty") {
  for (const bool by_assignment : {false, true}) {
    Pool<Host> moved(1, 8, 5);
    CHECK(emptied(moved, by_assignment).size() == 0);
    refuses("moved from", [&] { static_cast<void>(moved.acquire(0)); });
    refuses("never seeded", [&] { krng::parallel_for(first_items(8), moved, Overwrite{ints}); });
    refuses("never seeded", [&] { static_cast<void>(save_bytes(moved)); });
    refuses("empty", [&] { moved.seed(source); });
    load_bytes(save_bytes(pool), moved);
    CHECK(save_bytes(moved) == save_bytes(pool));

    Table table{1, 2};
    PiecewiseLinear<double, Host> shape({0, 1}, {1, 2});
    refuses("moved from", [&] { fill(ints, source, emptied(table, by_assignment)); });
    refuses("moved from", [&] { emptied(shape, by_assignment)(Philox4x32()); });

    Workspace<Host> workspace;
    const Ints sample("sample", 8);
    sample_without_replacement(sample, 1000, Streams(1), workspace);
    REQUIRE(workspace.size() > 0);
    CHECK(emptied(workspace, by_assignment).size() == 0);
    sample_without_replacement(ints, 1000, Streams(1), workspace);
    CHECK(compare(ints, sample).equal());
  }
}

TEST_CASE("a per_element that was moved from still holds its Views") {
  auto law = per_element<Poisson<int>>(Ints("means", 8));
  // NOLINTBEGIN(bugprone-use-after-move, performance-move-const-arg)
  const auto taker = std::move(law);
  CHECK(std::get<0>(taker.parameters).use_count() == 2);
  // NOLINTEND(bugprone-use-after-move, performance-move-const-arg)
}

struct UnknownBackend {
  int* fences;

  static const char* name() { return "Tasks"; }
  void fence(const char* /*label*/) const { ++*fences; }
};

TEST_CASE("the host waits for a check that a backend may not have finished") {
  int fences = 0;
  detail::finish_on_host(UnknownBackend{&fences}, "test");
  CHECK(fences == 1);
}

}  // namespace
}  // namespace krng::test

// The tools for the particles of a cell. The model checks the values that the draws give.
#include <algorithm>
#include <array>
#include <krng/algorithms/shuffle.hpp>
#include <krng/algorithms/sort_by_id.hpp>
#include <krng/distributions/new_id.hpp>
#include <krng/distributions/round_randomly.hpp>
#include <krng/math.hpp>
#include <map>
#include <numeric>
#include <random>

#include "support/errors.hpp"
#include "support/pearson.hpp"
#include "support/scripted_engine.hpp"
#include "support/spaces.hpp"

namespace krng::test::cell_tools {

template <class Ids>
struct ByValue {
  KOKKOS_FUNCTION auto operator()(int i) const { return ids(i); }
  Ids ids;
};

namespace {

template <class Space>
std::vector<int> shuffled_rows(int rows) {
  const Kokkos::View<int* [5], Kokkos::LayoutLeft, Space> list("list", rows);
  const Kokkos::View<int*, Space> codes("codes", rows);
  const Streams streams(3);
  Kokkos::parallel_for(
      Range<Space>(0, rows), KOKKOS_LAMBDA(std::int64_t row) {
        for (int k = 0; k < 5; ++k) list(row, k) = k;
        Generator gen = streams(row);
        krng::shuffle(Kokkos::subview(list, row, Kokkos::pair(0, 4)), gen);
        const auto indices = distinct_indices<3>(4, streams(row));
        for (int k = 0; k < 5; ++k) codes(row) = 10 * codes(row) + list(row, k);
        for (int k = 0; k < 3; ++k) codes(row) = indices[k] == list(row, k) ? codes(row) : -1;
      });
  return to_vector(codes);
}

TEMPLATE_LIST_TEST_CASE("a kernel's shuffle gives each order alike, and starts with the indices",
                        "", Spaces) {
  std::map<int, double> seen;
  for (const int code : shuffled_rows<TestType>(48'000)) ++seen[code];
  std::vector<double> counts;
  std::array<int, 4> order{0, 1, 2, 3};
  do {
    counts.push_back(
        seen[10'000 * order[0] + 1000 * order[1] + 100 * order[2] + 10 * order[3] + 4]);
  } while (std::next_permutation(order.begin(), order.end()));
  CHECK(seen.size() == 24);
  CHECK(std::abs(pearson_deviate(counts)) < 4);
}

TEST_CASE("a shuffle takes a word for each element but the last, from any engine") {
  for (const int length : {0, 1, 2, 20}) {
    ScriptedEngine engine;
    krng::shuffle(Kokkos::View<double*, Kokkos::HostSpace>("x", length), engine);
    CHECK(static_cast<int>(engine.used()) == std::max(length - 1, 0));
  }
  std::mt19937_64 standard(1);
  auto all = distinct_indices<6>(6.0, standard);
  std::sort(all.data(), all.data() + 6);
  for (int k = 0; k < 6; ++k) CHECK(all[k] == k);
  KRNG_CHECK_INVALID("n must be at least K; got 1", distinct_indices<2>(1, standard));
  KRNG_CHECK_INVALID("a whole number that an int holds", distinct_indices<2>(2.5, standard));
  if constexpr (!detail::runs_on_host<Kokkos::DefaultExecutionSpace>) {
    KRNG_CHECK_INVALID("the host cannot access",
                       krng::shuffle(Kokkos::View<int*>("x", 3), standard));
  }
}

TEST_CASE("round_randomly goes up with exactly the chance of the fraction") {
  const auto rounded = [](double x, std::vector<std::uint32_t> words) {
    ScriptedEngine engine(words);
    const auto result = round_randomly<std::int64_t>(x, engine);
    CHECK(engine.used() == words.size());
    return result;
  };
  CHECK(rounded(2.25, {0x3FFFFFFF}) == 3);
  CHECK(rounded(2.25, {0x40000000}) == 2);
  CHECK(rounded(-2.25, {0x3FFFFFFF}) == -3);
  CHECK(rounded(-2.25, {0x40000000}) == -2);
  CHECK(rounded(7, {0}) == 7);
  CHECK(rounded(0x1p-40, {0, 0xFFFFFF}) == 1);
  CHECK(rounded(0x1p-40, {0, 0x1000000}) == 0);
  CHECK(rounded(-0x1p63, {0}) == INT64_MIN);

  ScriptedEngine engine;
  CHECK(round_randomly(Exact<double>(2147483647), engine) == 2147483647);
  for (const double x : {2147483647.5, -2147483648.5, 1e30, HUGE_VAL, std::nan("")}) {
    KRNG_CHECK_INVALID("within the range of the result's type", round_randomly(x, engine));
  }
  KRNG_CHECK_INVALID("got -0.5", round_randomly<unsigned>(-0.5, engine));
}

TEST_CASE("new ids cover their range, and no more") {
  CHECK(new_id(ScriptedEngine({1, 0})) == std::int64_t{1} << 48);
  CHECK(new_id(ConstantEngine<std::uint64_t>{UINT64_MAX}) == INT64_MAX);
}

/// Row r of each form of lists has r items, so the lengths run past the longest that is counted.
template <class Space, class Layout, class Id>
void check_sorted_lists() {
  constexpr int rows = 520;
  constexpr int items = rows * (rows - 1) / 2;
  std::mt19937_64 random(4);
  const Kokkos::View<Id*, Kokkos::HostSpace> ids("ids", items);
  const Kokkos::View<int**, Layout, Kokkos::HostSpace> table("table", rows, rows);
  const Kokkos::View<int*, Kokkos::HostSpace> counts("counts", rows);
  const Kokkos::View<std::size_t*, Kokkos::HostSpace> offsets("offsets", rows + 1);
  const Kokkos::View<int*, Kokkos::HostSpace> packed("packed", items);
  for (int i = 0; i < items; ++i) ids(i) = static_cast<Id>(i % 2 == 0 ? random() : i);
  std::iota(packed.data(), packed.data() + items, 0);
  std::shuffle(packed.data(), packed.data() + items, random);
  std::vector<int> expected = to_vector(packed);
  for (int row = 0; row < rows; ++row) {
    counts(row) = row;
    offsets(row + 1) = offsets(row) + row;
    for (int k = 0; k < rows; ++k) table(row, k) = k < row ? packed(offsets(row) + k) : -1;
    std::sort(expected.data() + offsets(row), expected.data() + offsets(row + 1),
              [&](int a, int b) { return ids(a) < ids(b); });
  }

  const auto there = [](const auto& view) {
    return Kokkos::create_mirror_view_and_copy(typename Space::memory_space(), view);
  };
  const auto sorted_packed = there(packed);
  const auto sorted_table = there(table);
  const auto ids_there = there(ids);
  const auto offsets_there = there(offsets);
  const auto counts_there = there(counts);
  sort_by_id(Space(), sorted_packed, offsets_there, ids_there);
  sort_by_id(Space(), sorted_table, counts_there, ByValue<decltype(ids_there)>{ids_there});
  CHECK(to_vector(sorted_packed) == expected);
  Kokkos::deep_copy(table, sorted_table);
  int wrong = 0;
  for (int row = 0; row < rows; ++row) {
    for (int k = 0; k < rows; ++k)
      wrong += table(row, k) != (k < row ? expected[offsets(row) + k] : -1) ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEMPLATE_LIST_TEST_CASE("lists of both forms and of any length are sorted by id", "", Spaces) {
  const SimdPath before = simd_path();
  for (const SimdPath path : simd_paths) {
    if (!is_available(path)) continue;
    set_simd_path(path);
    check_sorted_lists<TestType, Kokkos::LayoutLeft, std::int64_t>();
    check_sorted_lists<TestType, Kokkos::LayoutRight, std::uint64_t>();
  }
  set_simd_path(before);
}

TEST_CASE("sort_by_id takes no lists, but not more counts than rows") {
  const Kokkos::View<int*> ids("ids", 3);
  sort_by_id(Kokkos::View<int*>(), Kokkos::View<int*>(), ids);
  KRNG_CHECK_INVALID("more counts than rows; got 3",
                     sort_by_id(Kokkos::View<int**>("list", 2, 2), ids, ids));
}

}  // namespace
}  // namespace krng::test::cell_tools

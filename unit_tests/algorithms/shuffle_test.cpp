#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <cstdint>
#include <krng/algorithms/shuffle.hpp>
#include <map>
#include <numeric>
#include <string>
#include <support/errors.hpp>
#include <support/events.hpp>
#include <support/spaces.hpp>
#include <unordered_map>
#include <vector>

namespace {

using krng::Source;
using krng::Streams;
using krng::test::Spaces;
using krng::test::to_vector;
using Items = std::vector<std::uint64_t>;
using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;
template <class Space>
using Indices = Kokkos::View<std::uint64_t*, Space>;

/// The first k items of a shuffle of n, word for word as random_permutation's entry has it.
Items by_definition(const Streams& streams, std::uint64_t k, std::uint64_t n) {
  __extension__ using Wide = unsigned __int128;
  std::unordered_map<std::uint64_t, std::uint64_t> moved;
  const auto item = [&](std::uint64_t place) -> std::uint64_t& {
    return moved.try_emplace(place, place).first->second;
  };
  Items items;
  for (std::uint64_t i = 0; i < k; ++i) {
    auto words = krng::Philox4x32::at_block(streams.key(), i ^ streams.mask(), 9ULL << 56);
    const std::uint64_t m = n - i;
    Wide product = 0;
    do {
      const std::uint64_t low = words();
      product = Wide{low + (std::uint64_t{words()} << 32)} * m;
    } while (static_cast<std::uint64_t>(product) < (Wide{1} << 64) % m);
    std::swap(item(i), item(i + static_cast<std::uint64_t>(product >> 64)));
    items.push_back(item(i));
  }
  return items;
}

template <class Space>
Items sample(const Streams& streams, std::uint64_t k, std::uint64_t n) {
  const Indices<Space> out("out", k);
  krng::sample_without_replacement(out, n, streams);
  return to_vector(out);
}

/// Sets a contiguous View to 0, 1, ... in the order of memory.
template <class View>
View numbered(const View& view) {
  const auto host = Kokkos::create_mirror_view(view);
  std::iota(host.data(), host.data() + host.size(), 0);
  Kokkos::deep_copy(view, host);
  return view;
}

/// The public call, or the method of a GPU whatever the space.
template <class View>
void shuffle_by(bool tracing, const View& view, const Streams& streams) {
  if (!tracing) return krng::shuffle(view, streams);
  using Space = typename View::execution_space;
  krng::Workspace<Space> workspace;
  krng::detail::shuffle_by_tracing(Space(), krng::detail::rows_of(view), streams, workspace);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("A shuffle and a permutation follow the definition", "", Spaces) {
  const std::uint64_t n = GENERATE(1, 2, 3, 5, 63, 64, 65, 129, 1000, 40000);
  CAPTURE(n);
  const Streams streams(n);
  const Items expected = by_definition(streams, n, n);

  const Indices<TestType> view("view", n);
  krng::random_permutation(view, streams);
  CHECK(to_vector(view) == expected);
  for (const bool tracing : {false, true}) {
    shuffle_by(tracing, numbered(view), streams);
    CHECK(to_vector(view) == expected);
  }
}

TEMPLATE_LIST_TEST_CASE("A sample is the start of the permutation", "", Spaces) {
  // Around 2^32 the table changes its width; at 2^63 + 5000 nearly half the words are rejected.
  const auto n = GENERATE(as<std::uint64_t>(), 1, 2, 7, 1025, 3000, 100000, 0xFFFFFFFF, 1ULL << 32,
                          1ULL << 63, (1ULL << 63) + 5000, UINT64_MAX);
  const Items expected = by_definition(Streams(n), std::min<std::uint64_t>(n, 3000), n);
  for (const std::uint64_t k : {0, 1, 2, 6, 1023, 1024, 1025, 2999, 3000}) {
    CAPTURE(k, n);
    if (k > n) continue;
    CHECK(sample<TestType>(Streams(n), k, n) == Items(expected.begin(), expected.begin() + k));
  }
}

TEST_CASE("A sample whose targets meet, from more than 2^32 items") {
  // Among 300000 targets below 2^32 about ten come twice, and twenty are the place of a step.
  constexpr std::uint64_t k = 300000;
  constexpr std::uint64_t n = (1ULL << 32) + 1;
  CHECK(sample<Device>(Streams(1), k, n) == by_definition(Streams(1), k, n));
}

TEST_CASE("The steps may be filed in any order") {
  constexpr std::uint32_t k = 512;
  const std::uint64_t n = GENERATE(512, 513, 2000);
  CAPTURE(n);
  std::vector<std::uint32_t> heads(k);
  std::vector<std::uint32_t> next(k);
  const krng::detail::SwapTable<std::uint32_t> table{heads.data(), next.data(), k - 1, n,
                                                     Streams(1)};
  for (const std::uint64_t step : by_definition(Streams(2), k, k)) {
    table(static_cast<std::int64_t>(step));
  }
  Items origins;
  for (std::uint32_t i = 0; i < k; ++i) origins.push_back(table.origin(i));
  CHECK(origins == by_definition(Streams(1), k, n));
}

TEMPLATE_LIST_TEST_CASE("The values of a seed never change", "", Spaces) {
  CHECK(sample<TestType>(Source(42).next(), 10, 10) == Items{3, 4, 6, 9, 1, 5, 7, 0, 2, 8});
  CHECK(sample<TestType>(Source(42).next(), 3, 1ULL << 63) ==
        Items{3456198943831593198, 3487430384290286056, 5211181926235543382});
}

TEST_CASE("Every permutation and every ordered sample is equally likely") {
  const auto [k, n, outcomes] = GENERATE(table<int, int, int>(
      {{2, 2, 2}, {3, 3, 6}, {4, 4, 24}, {5, 5, 120}, {6, 6, 720}, {1, 3, 3}, {3, 7, 210}}));
  CAPTURE(k, n);
  // Many small launches are slow on more than one thread.
  using Space = krng::catalog::SerialOrHost;
  const int trials = std::is_same_v<Space, Host> && Host().concurrency() > 1 ? 7200 : 72000;
  const Source source(n);
  const Indices<Space> out("out", k);
  krng::Workspace<Space> workspace;
  std::map<Items, int> counts;
  for (int trial = 0; trial < trials; ++trial) {
    krng::sample_without_replacement(out, n, source, workspace);
    Space().fence();
    ++counts[Items(out.data(), out.data() + k)];
  }
  REQUIRE(static_cast<int>(counts.size()) == outcomes);

  const double mean = static_cast<double>(trials) / outcomes;
  double chi_square = 0;
  for (const auto& entry : counts) chi_square += std::pow(entry.second - mean, 2) / mean;
  // The Wilson-Hilferty cube root is close to normal.
  const double variance = 2.0 / (9 * (outcomes - 1));
  CHECK((std::cbrt(chi_square / (outcomes - 1)) - 1 + variance) / std::sqrt(variance) < 4.5);
}

TEMPLATE_LIST_TEST_CASE("Rows move whole in any layout, and gaps are untouched", "", Spaces) {
  constexpr int n = 50;
  const Items order = by_definition(Streams(7), n, n);
  const Kokkos::View<int***, Kokkos::LayoutLeft, TestType> all("all", n, 4, 3);
  const auto middle = Kokkos::subview(all, Kokkos::ALL, std::pair(1, 3), Kokkos::ALL);
  const auto at = [](std::uint64_t i, int j, int l) { return int(i) + n * (j + 4 * l); };

  for (const bool tracing : {false, true}) {
    numbered(all);
    shuffle_by(tracing, middle, Streams(7));
    std::vector<int> expected;
    for (int l = 0; l < 3; ++l) {
      for (int j = 0; j < 4; ++j) {
        for (int i = 0; i < n; ++i) expected.push_back(at(j % 3 == 0 ? i : order[i], j, l));
      }
    }
    CHECK(to_vector(all) == expected);
  }

  const Kokkos::View<int***, Kokkos::LayoutRight, TestType> chosen("chosen", 9, 4, 3);
  krng::sample_without_replacement(chosen, typename decltype(all)::const_type(numbered(all)),
                                   Streams(7));
  std::vector<int> expected(chosen.size());
  for (int e = 0; e < 9 * 12; ++e) expected[e] = at(order[e / 12], e / 3 % 4, e % 3);
  CHECK(to_vector(chosen) == expected);

  const Kokkos::View<std::uint64_t**, Kokkos::LayoutRight, TestType> pairs("pairs", n, 2);
  krng::random_permutation(Kokkos::subview(pairs, Kokkos::ALL, 1), Streams(7));
  Items interleaved(2 * order.size());
  for (int i = 0; i < n; ++i) interleaved[2 * i + 1] = order[i];
  CHECK(to_vector(pairs) == interleaved);
}

TEST_CASE("Views that are shuffled with the same streams stay aligned") {
  const Device exec;
  const Source rng(3);
  const auto features = numbered(Kokkos::View<int**, Kokkos::LayoutRight>("features", 100, 3));
  const auto labels = numbered(Indices<Device>("labels", 100));

  krng::Workspace<Device> workspace;
  for (int epoch = 0; epoch < 3; ++epoch) {
    const krng::Streams streams = rng.next();
    krng::shuffle(exec, features, streams, workspace);
    krng::shuffle(exec, labels, streams, workspace);  // in the same order
  }

  const Items order = to_vector(labels);
  CHECK(!std::is_sorted(order.begin(), order.end()));
  std::vector<int> expected(300);
  for (int e = 0; e < 300; ++e) expected[e] = 3 * static_cast<int>(order[e / 3]) + e % 3;
  CHECK(to_vector(features) == expected);
}

TEST_CASE("Each call takes one step, even on empty input") {
  const Source source(5);
  for (const int n : {0, 1, 20}) {
    const Indices<Device> view("view", n);
    const std::uint64_t step = source.step();
    krng::shuffle(numbered(view), source);
    CHECK(to_vector(view) == by_definition(source.at(step), n, n));
    krng::random_permutation(Device(), view, source);
    CHECK(to_vector(view) == by_definition(source.at(step + 1), n, n));
    krng::sample_without_replacement(Device(), view, 30, source);
    CHECK(to_vector(view) == by_definition(source.at(step + 2), n, 30));
    krng::sample_without_replacement(view, numbered(Indices<Device>("items", 30)), source);
    CHECK(to_vector(view) == by_definition(source.at(step + 3), n, 30));
    CHECK(source.step() == step + 4);
  }

  const Indices<Device> view("view", 20);
  krng::seed(5);
  krng::shuffle(view);
  krng::random_permutation(view);
  krng::sample_without_replacement(view, 30);
  CHECK(to_vector(view) == by_definition(source.at(2), 20, 30));
}

TEST_CASE("Bad arguments are named, and take no step") {
  const Source source(1);
  const Indices<Device> five("five", 5);
  const Indices<Device> four("four", 4);
  using krng::sample_without_replacement;
  KRNG_CHECK_INVALID("longer than the population; got 5",
                     sample_without_replacement(five, 4, source));
  KRNG_CHECK_INVALID("longer than the population", sample_without_replacement(five, four, source));
  KRNG_CHECK_INVALID("negative; got -1", sample_without_replacement(five, -1, source));
  KRNG_CHECK_INVALID("overlap", sample_without_replacement(five, five, source));
  using Table = Kokkos::View<int**, Device>;
  KRNG_CHECK_INVALID("extents",
                     sample_without_replacement(Table("a", 2, 3), Table("b", 4, 2), source));
  KRNG_CHECK_INVALID("not allocated", krng::shuffle(Kokkos::View<std::uint64_t[4]>(), source));
  using Small = Kokkos::View<std::int8_t*, Device>;
  KRNG_CHECK_INVALID("largest index; got 128", krng::random_permutation(Small("a", 129), source));
  KRNG_CHECK_INVALID("largest index", sample_without_replacement(Small("a", 2), 129, source));
  CHECK(source.step() == 0);

  const Small full("full", 128);
  krng::random_permutation(full, source);
  const auto values = to_vector(full);
  CHECK(Items(values.begin(), values.end()) == by_definition(source.at(0), 128, 128));
}

TEMPLATE_LIST_TEST_CASE("With a workspace, a second call neither allocates nor fences", "",
                        Spaces) {
  const TestType exec;
  const Indices<TestType> view("view", 20000);
  krng::Workspace<TestType> workspace;
  krng::sample_without_replacement(exec, view, 1ULL << 63, Streams(1), workspace);
  CHECK(workspace.size() <= 24 * view.size());

  const auto calls = [&] {
    krng::shuffle(exec, view, Streams(1), workspace);
    krng::random_permutation(view, Streams(1), workspace);
    krng::sample_without_replacement(exec, view, 1ULL << 63, Streams(1), workspace);
  };
  calls();
  const krng::test::Events events = krng::test::events_of(calls);
  CHECK(events.bytes_allocated == 0);
  CHECK(events.fences == 0);
  CHECK(events.labels.size() >= 3);
  for (const std::string& label : events.labels) CHECK(label.rfind("krng::", 0) == 0);
}

#include <algorithm>
#include <array>
#include <cmath>
#include <krng/distributions/uniform.hpp>
#include <krng/streams/source.hpp>
#include <set>

#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

static_assert(sizeof(Streams) == 16 && std::is_trivially_copyable_v<Streams>);
static_assert(!std::is_copy_constructible_v<Generator> && std::is_move_constructible_v<Generator>);

KOKKOS_FUNCTION std::uint64_t first_word(Generator generator) {
  return detail::next_word<std::uint64_t>(generator);
}

TEST_CASE("seeds, ids, steps, splits, names, pairs and uses share no words") {
  std::set<std::uint64_t> seen;
  std::size_t count = 0;
  const auto add = [&](auto&& engine) {
    for (int i = 0; i < 4; ++i, ++count) seen.insert(detail::next_word<std::uint64_t>(engine));
  };
  constexpr std::uint64_t big = std::uint64_t{1} << 32;
  const std::array<std::uint64_t, 8> values{0, 1, 2, 5, 1318319, big, big + 5, ~std::uint64_t{0}};
  for (const std::uint64_t seed : values) {
    const Streams streams(seed);
    const Source source(seed);
    for (const std::uint64_t k : values) {
      add(Philox4x32(seed, k));
      add(streams(k));
      add(streams.split(k)(0));
      add(streams.split(k).split(k)(0));
      add(streams.impl_engine(detail::Domain::fill, k));
      add(streams.impl_engine(detail::Domain::pool, k));
      add(streams.engine<Philox4x32>(k));
      add(source.at(k)(0));
      add(source.split(std::to_string(k)).at(0)(0));
      for (const std::uint64_t other : values) {
        if (other <= k) add(streams.pair(k, other));
      }
    }
  }
  CHECK(seen.size() == count);
}

TEST_CASE("points of different ranks and indices share no words") {
  const Streams streams(3);
  std::set<std::uint64_t> seen;
  std::size_t count = 0;
  const auto add = [&](Generator generator) {
    for (int k = 0; k < 3; ++k, ++count) seen.insert(detail::next_word<std::uint64_t>(generator));
  };
  constexpr std::array<int, 4> values{0, 1, -1, INT32_MIN};
  for (int n = 0; n < 4096; ++n) {
    const auto i = [&](int d) { return values[(n >> 2 * d) % 4]; };
    if (n < 4) add(streams(i(0)));
    if (n < 16) add(streams(i(0), i(1)));
    if (n < 64) add(streams(i(0), i(1), i(2)));
    if (n < 256) add(streams(i(0), i(1), i(2), i(3)));
    if (n < 1024) add(streams(i(0), i(1), i(2), i(3), i(4)));
    add(streams(i(0), i(1), i(2), i(3), i(4), i(5)));
  }
  CHECK(seen.size() == count);
}

TEST_CASE(
    "a point's generator does not depend on the types of its indices, whose limit is checked") {
  const Streams streams(3);
  CHECK(first_word(streams(-5, 7, 9)) ==
        first_word(streams(std::int64_t{-5}, std::size_t{7}, short{9})));
  KRNG_CHECK_INVALID("from -2^31 to 2^31 - 1; got 2147483648", streams(0, 1U << 31));
  KRNG_CHECK_INVALID("got -2147483649", streams(std::int64_t{INT32_MIN} - 1, 0, 0));
  KRNG_CHECK_INVALID("got 18446744073709551615", streams(0, 0, UINT64_MAX));
}

TEST_CASE("neighbouring points are uncorrelated along every axis") {
  constexpr int steps = 200'000;
  const Streams streams(4);
  for (int axis = 0; axis < 6; ++axis) {
    const auto noise = [&](int n) {
      const auto i = [&](int d) { return d == axis ? n - steps / 2 : 0; };
      return uniform<float>(streams(i(0), i(1), i(2), i(3), i(4), i(5))) - 0.5;
    };
    double sum = 0;
    for (int n = 0; n < steps; ++n) sum += noise(n) * noise(n + 1);
    CHECK(std::fabs(sum) < 5 * std::sqrt(steps) / 12);
  }
}

TEST_CASE("over seeds 0 to 999, each bit of the first four draws is set in about half") {
  std::array<int, 128> set{};
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const auto words = Streams(seed)(0).words<4>();
    for (std::size_t bit = 0; bit < set.size(); ++bit)
      set[bit] += (words[bit / 32] >> bit % 32) & 1;
  }
  const auto [fewest, most] = std::minmax_element(set.begin(), set.end());
  CHECK(*fewest > 500 - 80);  // 5 standard deviations
  CHECK(*most < 500 + 80);
}

TEST_CASE("a clone repeats its original") {
  Generator generator = Streams(1)(2);
  generator();
  Generator clone = generator.clone();
  for (int i = 0; i < 9; ++i) CHECK(clone() == generator());
}

TEST_CASE("pair noise is symmetric, and uncorrelated between pairs over 10^7 steps") {
  constexpr int steps = 10'000'000;
  const Source source(4);
  CHECK(first_word(source.at(0).pair(1, 2)) == first_word(source.at(0).pair(2, 1)));
  double shared_particle = 0;
  double same_sum = 0;
  for (int step = 0; step < steps; ++step) {
    const Streams streams = source.next();
    const auto noise = [&](int a, int b) { return uniform<float>(streams.pair(a, b)) - 0.5; };
    shared_particle += noise(1, 2) * noise(1, 3);
    same_sum += noise(1, 4) * noise(2, 3);
  }
  CHECK(std::fabs(shared_particle) < 5 * std::sqrt(steps) / 12);
  CHECK(std::fabs(same_sum) < 5 * std::sqrt(steps) / 12);
}

/// One level of a binary tree in heap order, seeded inside the kernel.
struct GrowLevel {
  Streams* nodes;
  std::uint64_t* values;
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    nodes[i] = i == 1 ? Streams(5) : nodes[i / 2].split(i % 2);
    values[i] = first_word(nodes[i](0));
  }
};

void walk(const Streams& node, std::size_t i, std::vector<std::uint64_t>& values) {
  if (i >= values.size()) return;
  values[i] = first_word(node(0));
  walk(node.split(1), 2 * i + 1, values);
  walk(node.split(0), 2 * i, values);
}

TEMPLATE_LIST_TEST_CASE("a tree of depth 20 is the same in any order, without repeats", "",
                        Spaces) {
  constexpr std::int64_t size = std::int64_t{2} << 20;
  const Kokkos::View<Streams*, TestType> nodes("nodes", size);
  const Kokkos::View<std::uint64_t*, TestType> values("values", size);
  for (std::int64_t level = 1; level < size; level *= 2) {
    Kokkos::parallel_for(Range<TestType>(level, 2 * level), GrowLevel{nodes.data(), values.data()});
  }
  std::vector<std::uint64_t> depth_first(size);
  walk(Streams(5), 1, depth_first);
  CHECK(same_bits(to_vector(values), depth_first));
  std::sort(depth_first.begin(), depth_first.end());
  CHECK(std::adjacent_find(depth_first.begin(), depth_first.end()) == depth_first.end());
}

}  // namespace
}  // namespace krng::test

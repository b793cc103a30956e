// krng::parallel_reduce with each kind of result that Kokkos takes, against a loop on the host.
#include <algorithm>
#include <array>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/parallel_reduce.hpp>
#include <numeric>

#include "support/errors.hpp"
#include "support/spaces.hpp"

// GCC 12 misreads the string that Kokkos builds for the name of a tagged kernel.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

namespace krng::test {
namespace {

constexpr int items = 3000;
using Sum = std::uint64_t;

std::vector<Sum> first_words(const Streams& streams) {
  std::vector<Sum> words(items);
  for (int i = 0; i < items; ++i) words[i] = streams(i)();
  return words;
}

Sum sum_of_words(const Streams& streams) {
  const std::vector<Sum> words = first_words(streams);
  return std::accumulate(words.begin(), words.end(), Sum{0});
}

struct AddWord {
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, Generator& generator, Sum& sum) const {
    sum += generator();
  }
  KOKKOS_FUNCTION void operator()(int /*i*/, int /*j*/, Generator& generator, Sum& sum) const {
    sum += generator();
  }
};

TEST_CASE("a count takes a source, streams or nothing, with or without a label") {
  const Source source(2);
  seed(8);
  std::array<Sum, 6> sums{};
  krng::parallel_reduce("test", items, source, AddWord{}, sums[0]);
  krng::parallel_reduce(items, source, AddWord{}, sums[1]);
  krng::parallel_reduce("test", items, Streams(5), AddWord{}, sums[2]);
  krng::parallel_reduce(items, Streams(5), AddWord{}, sums[3]);
  krng::parallel_reduce("test", items, AddWord{}, sums[4]);
  krng::parallel_reduce(items, AddWord{}, sums[5]);
  CHECK(sums == std::array{sum_of_words(source.at(0)), sum_of_words(source.at(1)),
                           sum_of_words(Streams(5)), sum_of_words(Streams(5)),
                           sum_of_words(Source(8).at(0)), sum_of_words(Source(8).at(1))});

  KRNG_CHECK_INVALID("krng::parallel_reduce: the count must not be negative",
                     krng::parallel_reduce("test", -1, source, AddWord{}, sums[0]));
  CHECK(source.step() == 2);
  krng::parallel_reduce("test", 0, source, AddWord{}, sums[0]);
  CHECK(sums[0] == 0);
  CHECK(source.step() == 3);
}

TEMPLATE_LIST_TEST_CASE("the result may be a View, over a dynamic range or a box", "", Spaces) {
  const Kokkos::View<Sum, TestType> result("result");
  const Kokkos::RangePolicy<TestType, Kokkos::Schedule<Kokkos::Dynamic>> range(
      0, items, Kokkos::ChunkSize(64));
  krng::parallel_reduce("test", range, Streams(5), AddWord{}, result);
  CHECK(to_vector(result)[0] == sum_of_words(Streams(5)));

  Sum plain = 0;
  for (int i = -4; i < 30; ++i) {
    for (int j = 2; j < 50; ++j) plain += Streams(5)(i, j)();
  }
  const Kokkos::MDRangePolicy<TestType, Kokkos::Rank<2>, Kokkos::IndexType<int>> box({-4, 2},
                                                                                     {30, 50});
  krng::parallel_reduce("test", box, Streams(5), AddWord{}, result);
  CHECK(to_vector(result)[0] == plain);
}

using Lowest = Kokkos::MinLoc<Sum, std::int64_t, Kokkos::HostSpace>;

struct SumAndLowest {
  KOKKOS_FUNCTION void operator()(std::int64_t i, Generator& generator,
                                  Lowest::value_type& lowest) const {
    Sum unused = 0;
    (*this)(i, generator, unused, lowest);
  }
  KOKKOS_FUNCTION void operator()(std::int64_t i, Generator& generator, Sum& sum,
                                  Lowest::value_type& lowest) const {
    const Sum word = generator();
    sum += word;
    if (word < lowest.val) lowest = {word, i};
  }
};

TEMPLATE_LIST_TEST_CASE("the results may be reducers, and there may be several", "", Spaces) {
  const std::vector<Sum> words = first_words(Source(8).at(0));
  const auto place = std::min_element(words.begin(), words.end()) - words.begin();
  Lowest::value_type lowest{};
  krng::parallel_reduce("test", Range<TestType>(0, items), Source(8), SumAndLowest{},
                        Lowest(lowest));
  CHECK(lowest.loc == place);

  Sum sum = 0;
  lowest = {};
  seed(8);
  krng::parallel_reduce("test", Range<TestType>(0, items), SumAndLowest{}, sum, Lowest(lowest));
  CHECK(sum == sum_of_words(Source(8).at(0)));
  CHECK(lowest.loc == place);
}

/// The lowest word in each of several classes: an array, whose init and join are not a sum's.
struct LowestOfEach final {
  using value_type = Sum[];
  unsigned value_count;

  KOKKOS_FUNCTION void operator()(std::int64_t i, Generator& generator, value_type lowest) const {
    lowest[i % value_count] = Kokkos::min(lowest[i % value_count], Sum{generator()});
  }
  KOKKOS_FUNCTION void init(value_type lowest) const {
    for (unsigned k = 0; k < value_count; ++k) lowest[k] = UINT64_MAX;
  }
  KOKKOS_FUNCTION void join(value_type lowest, const value_type other) const {
    for (unsigned k = 0; k < value_count; ++k) lowest[k] = Kokkos::min(lowest[k], other[k]);
  }
};

TEMPLATE_LIST_TEST_CASE("a body may reduce an array, with its own init and join", "", Spaces) {
  const std::vector<Sum> words = first_words(Source(8).at(0));
  std::vector<Sum> plain(5, UINT64_MAX);
  for (int i = 0; i < items; ++i) plain[i % 5] = std::min(plain[i % 5], words[i]);
  const Kokkos::View<Sum*, Kokkos::HostSpace> lowest("lowest", 5);
  seed(8);
  krng::parallel_reduce("test", Range<TestType>(0, items), LowestOfEach{5}, lowest);
  Kokkos::fence();
  CHECK(to_vector(lowest) == plain);
}

/// It names no value_type, which Kokkos then takes from the result.
struct HalfOfLowest {
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, Generator& generator, Sum& lowest) const {
    join(lowest, generator());
  }
  KOKKOS_FUNCTION void init(Sum& lowest) const { lowest = UINT64_MAX; }
  KOKKOS_FUNCTION void join(Sum& lowest, const Sum& other) const {
    lowest = Kokkos::min(lowest, other);
  }
  KOKKOS_FUNCTION void final(Sum& lowest) const { lowest /= 2; }
};

TEMPLATE_LIST_TEST_CASE("a body may reduce a scalar with its own init, join and final", "",
                        Spaces) {
  const std::vector<Sum> words = first_words(Streams(5));
  Sum half = 0;
  krng::parallel_reduce("test", Range<TestType>(0, items), Streams(5), HalfOfLowest{}, half);
  CHECK(half == *std::min_element(words.begin(), words.end()) / 2);
}

/// It has no result, but stores the exclusive or of the words in final().
struct TaggedParity {
  struct Tag {};
  using value_type = Sum;
  Sum* out;

  KOKKOS_FUNCTION void operator()(Tag /*tag*/, std::int64_t /*i*/, Generator& generator,
                                  Sum& parity) const {
    parity ^= generator();
  }
  KOKKOS_FUNCTION void join(Tag /*tag*/, Sum& parity, const Sum& other) const { parity ^= other; }
  KOKKOS_FUNCTION void final(Tag /*tag*/, Sum& parity) const { *out = parity; }
};

TEMPLATE_LIST_TEST_CASE("a tag reaches the body, its join and its final", "", Spaces) {
  Sum plain = 0;
  for (const Sum word : first_words(Source(8).at(0))) plain ^= word;
  const Kokkos::View<Sum, TestType> out("out");
  seed(8);
  krng::parallel_reduce("test", Kokkos::RangePolicy<TestType, TaggedParity::Tag>(0, items),
                        TaggedParity{out.data()});
  CHECK(to_vector(out)[0] == plain);
}

struct CountItems {
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/) const {}
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, int& count) const { ++count; }
};

TEST_CASE("a call that names no namespace and takes no generator is still Kokkos'") {
  using Kokkos::parallel_for;
  using Kokkos::parallel_reduce;
  using krng::parallel_for;
  using krng::parallel_reduce;
  seed(8);
  int labelled = 0;
  int unlabelled = 0;
  parallel_for(items, CountItems{});
  parallel_reduce("test", items, CountItems{}, labelled);
  parallel_reduce(Kokkos::RangePolicy<>(0, items), CountItems{}, unlabelled);
  CHECK(labelled == items);
  CHECK(unlabelled == items);
  CHECK(default_source().step() == 0);
}

}  // namespace
}  // namespace krng::test

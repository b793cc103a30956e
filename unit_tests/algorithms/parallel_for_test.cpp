#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/distributions/normal.hpp>
#include <utility>

#include "appetites.hpp"
#include "support/errors.hpp"
#include "support/events.hpp"
#include "support/spaces.hpp"

// GCC 12 misreads the string that Kokkos builds for the name of a tagged kernel.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

namespace krng::test {

// In an unnamed namespace, nvcc would warn that its pass for the device never calls this.
struct KeepGenerators {
  using execution_space = Kokkos::DefaultHostExecutionSpace;  // where a count then runs
  std::vector<Generator>* kept;

  void operator()(std::int64_t i, Generator& generator) const {
    generator();
    kept[i].push_back(i % 2 == 0 ? generator.clone() : std::move(generator));
  }
};

namespace {

struct Inverted {};

struct Nothing {
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/) const {}
};

struct Record {
  std::uint32_t* out;
  Source held{0};  // as applications hold one in the objects that they copy into kernels

  KOKKOS_FUNCTION void operator()(std::int64_t i, Generator& generator) const {
    out[i] = generator();
  }
  KOKKOS_FUNCTION void operator()(Inverted /*tag*/, std::int64_t i, Generator& generator) const {
    out[i] = ~generator();
  }
};

std::vector<std::uint32_t> expected(const Streams& streams, int begin, int end) {
  std::vector<std::uint32_t> words(end);
  for (int i = begin; i < end; ++i) words[i] = streams(i)();
  return words;
}

TEMPLATE_LIST_TEST_CASE("item i gets streams(i), under any schedule", "", Spaces) {
  const Kokkos::View<std::uint32_t*, TestType> out("out", 5000);
  const Record record{out.data()};
  const Kokkos::RangePolicy<TestType, Kokkos::Schedule<Kokkos::Dynamic>> policy(
      7, 5000, Kokkos::ChunkSize(3));
  for (int step = 0; step < 10; ++step) {
    const Record copy = record;
    krng::parallel_for("test", policy, copy.held, copy);
    CHECK(to_vector(out) == expected(Source(0).at(step), 7, 5000));
  }
  const Kokkos::RangePolicy<TestType, Inverted> tagged(0, 1);
  krng::parallel_for("test", tagged, Streams(1), record);
  CHECK(to_vector(out)[0] == ~Streams(1)(0)());
}

TEST_CASE("a count runs on the default space and takes one step, even if it is 0") {
  const Kokkos::View<std::uint32_t*> out("out", 10);
  seed(5);
  krng::parallel_for("test", 0, Record{out.data()});
  KRNG_CHECK_INVALID("count must not be negative; got -3",
                     krng::parallel_for("test", -3, Record{out.data()}));
  krng::parallel_for("test", out.size(), Record{out.data()});
  CHECK(to_vector(out) == expected(Source(5).at(1), 0, 10));
  krng::parallel_for(10, Record{out.data()});
  CHECK(to_vector(out) == expected(Source(5).at(2), 0, 10));
}

struct FeedRange {
  Appetite appetite;
  std::int64_t begin;
  std::uint64_t* out;
  KOKKOS_FUNCTION void operator()(std::int64_t i, Generator& generator) const {
    out[i - begin] += feed(appetite, i, generator);  // so that an item that ran twice is seen
  }
};

template <class Space, class Policy>
void check_range(Appetite appetite, const Policy& policy) {
  const Streams streams(9);
  const auto begin = static_cast<std::int64_t>(policy.begin());
  std::vector<std::uint64_t> plain(policy.end() - policy.begin());
  for (std::size_t k = 0; k < plain.size(); ++k) {
    Generator generator = streams(begin + k);
    plain[k] = feed(appetite, begin + k, generator);
  }
  const Kokkos::View<std::uint64_t*, Space> out("out", plain.size());
  krng::parallel_for("test", policy, streams, FeedRange{appetite, begin, out.data()});
  INFO("appetite " << static_cast<int>(appetite) << ", " << plain.size() << " items from "
                   << begin);
  CHECK(same_bits(to_vector(out), plain));
}

TEMPLATE_LIST_TEST_CASE("computing ahead changes no word, however the items draw", "", Spaces) {
  using Dynamic =
      Kokkos::RangePolicy<TestType, Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::IndexType<int>>;
  constexpr std::int64_t carry = std::int64_t{1} << 32;
  on_each_simd_path([] {
    for (const Appetite appetite : appetites) {
      for (const int count : {0, 1, 2, 9, 127, 128, 129, 385, 2500})
        check_range<TestType>(appetite, Range<TestType>(3, 3 + count));
      for (const std::int64_t begin : {std::int64_t{-300}, carry - 100, INT64_MAX - (carry << 1)}) {
        check_range<TestType>(appetite, Range<TestType>(begin, begin + 500));
      }
      for (const int chunk : {1, 2, 16, 1024})
        check_range<TestType>(appetite, Dynamic(-50, 1500, Kokkos::ChunkSize(chunk)));
    }
  });
}

/// Treats its generator in every way that Generator allows.
struct Handle {
  Streams other;
  std::uint64_t* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i, Generator& generator) const {
    std::uint64_t hash = 0;
    for (int k = 0; k < i % 7; ++k) fold<1>(hash, generator);
    if (i % 5 == 0) {
      Generator clone = generator.clone();
      fold<3>(hash, clone);
    } else if (i % 5 == 1) {
      generator.discard(i % 2 == 0 ? i : ~std::uint64_t{0});
    } else if (i % 5 == 2) {
      Generator moved = std::move(generator);
      fold<2>(hash, moved);
      generator = std::move(moved);
    } else if (i % 5 == 3) {
      generator = other(i);
    }
    fold<4>(hash, generator);
    out[i] = hash;
  }
};

TEMPLATE_LIST_TEST_CASE("a body may clone, skip, move and replace its generator", "", Spaces) {
  std::vector<std::uint64_t> plain(1000);
  for (int i = 0; i < 1000; ++i) {
    Generator generator = Streams(1)(i);
    Handle{Streams(2), plain.data()}(i, generator);
  }
  const Kokkos::View<std::uint64_t*, TestType> out("out", 1000);
  krng::parallel_for(Range<TestType>(0, 1000), Streams(1), Handle{Streams(2), out.data()});
  CHECK(same_bits(to_vector(out), plain));
}

TEST_CASE("a generator that is cloned or moved outlives its kernel") {
  std::vector<std::vector<Generator>> kept(300);
  krng::parallel_for("test", kept.size(), Streams(1), KeepGenerators{kept.data()});
  int wrong = 0;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    Generator plain = Streams(1)(i);
    plain();
    for (int k = 0; k < 9; ++k) wrong += kept[i].at(0)() != plain();
  }
  CHECK(wrong == 0);
}

TEMPLATE_LIST_TEST_CASE("a call is one kernel with the user's label, on the user's instance", "",
                        Spaces) {
  const TestType exec = Kokkos::Experimental::partition_space(TestType(), std::vector<int>{1})[0];
  const Kokkos::View<std::uint32_t*, TestType> out("out", 100);
  const Record record{out.data()};
  const Range<TestType> range(exec, 0, 100);
  const Events plain = events_of([&] { Kokkos::parallel_for("mine", range, Nothing{}); });
  const Events events = events_of([&] { krng::parallel_for("mine", range, Streams(1), record); });
  CHECK(events.labels == std::vector<std::string>{"mine"});
  CHECK(events.devices == plain.devices);
  CHECK(events.fences == 0);
  exec.fence();
  CHECK(to_vector(out) == expected(Streams(1), 0, 100));
}

struct CountVisits {
  int* visits;
  KOKKOS_FUNCTION void operator()(std::int64_t i) const { Kokkos::atomic_inc(visits + i); }
};

TEMPLATE_LIST_TEST_CASE("the slices of a count visit each item once", "", Spaces) {
  const auto [count, kernels] = GENERATE(table<int, std::size_t>({{0, 1}, {10, 1}, {21, 3}}));
  const Kokkos::View<int*, TestType> visits("visits", 40);
  const Events events = events_of([&, count = count] {
    detail::launch_in_slices("mine", TestType(), count, CountVisits{visits.data()}, 10);
  });
  std::vector<int> once(40);
  std::fill_n(once.begin(), count, 1);
  CHECK(to_vector(visits) == once);
  CHECK(events.labels == std::vector<std::string>(kernels, "mine"));
}

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
/// Keeps the first word of every 2^30th item.
struct Sparse {
  std::uint32_t* out;
  KOKKOS_FUNCTION void operator()(std::int64_t i, Generator& generator) const {
    if (i % (1 << 30) == 0) out[i >> 30] = generator();
  }
};

TEST_CASE("a count may pass 2^32") {
  const Kokkos::View<std::uint32_t*> out("out", 6);
  krng::parallel_for((std::int64_t{5} << 30) + 1, Streams(1), Sparse{out.data()});
  const auto words = to_vector(out);
  for (std::int64_t k = 0; k < 6; ++k) CHECK(words[k] == Streams(1)(k << 30)());
}

struct OneDraw {
  Streams streams;
  double* out;
  KOKKOS_FUNCTION void operator()(const Kokkos::TeamPolicy<>::member_type& team) const {
    out[team.team_rank()] = normal<double>(streams(team.team_rank()));
  }
};

TEST_CASE("a kernel with one draw launches with 1024 threads a block") {
  const Kokkos::View<double*> out("out", 1024);
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, 1024), OneDraw{Streams(1), out.data()});
  CHECK(to_vector(out).back() == normal<double>(Streams(1)(1023)));
}
#endif

}  // namespace
}  // namespace krng::test

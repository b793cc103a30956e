#include <krng/algorithms/parallel_for.hpp>
#include <krng/distributions/normal.hpp>

#include "support/errors.hpp"
#include "support/spaces.hpp"

// GCC 12 misreads the string that Kokkos builds for the name of a tagged kernel.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

namespace krng::test {
namespace {

struct Inverted {};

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
}

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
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

#include <Kokkos_DynRankView.hpp>
#include <krng/krng.hpp>

#include "appetites.hpp"
#include "fill_reference.hpp"
#include "support/errors.hpp"
#include "support/events.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

const Streams streams(11);

template <class Space, class Distribution>
void check_vector(const Distribution& distribution, std::size_t count, std::uint64_t first = 0) {
  CAPTURE(count, first);
  const Kokkos::View<detail::ResultOf<Distribution, Generator>*, Space> view("view", count);
  fill(view, streams, distribution, Window<1>{{first}, {first + count}});
  CHECK(same_bits(to_vector(view), elements(distribution, streams, first, count)));
}

TEMPLATE_LIST_TEST_CASE("a shorter vector is a prefix of a longer one", "", Spaces) {
  for (const std::size_t count : {1, 3, 127, 128, 129, 1000, 1'100'003}) {
    check_vector<TestType>(Normal<float>{}, count);
  }
  check_vector<TestType>(Uniform<double>{}, 10'000'000);
  check_vector<TestType>(Normal<double>{}, 1'100'001);
}

TEST_CASE("a fill of a few blocks has the same values on each SIMD path") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  on_each_simd_path([] {
    for (std::size_t count = 1; count < 70; ++count) {
      check_vector<Host>(Uniform<double>{}, count);
      check_vector<Host>(Normal<float>{}, 2 * count, (std::uint64_t{1} << 34) - 40);
    }
  });
}

TEST_CASE("a tool is told of a kernel even for a fill that the caller could do itself") {
  const Kokkos::View<double*, Kokkos::HostSpace> view("view", 10);
  const Events events = events_of([&] { fill(view, streams, Uniform<double>{}); });
  CHECK(events.labels == std::vector<std::string>{"krng::fill"});
  CHECK(to_vector(view) == elements(Uniform<double>{}, streams, 0, 10));
}

TEMPLATE_LIST_TEST_CASE("windows cross 2^32 elements and 2^32 blocks", "", Spaces) {
  for (const int power : {32, 33, 34, 62}) {
    for (const std::uint64_t before : {8, 5, 80'000}) {
      check_vector<TestType>(Normal<float>{}, 160'000, (std::uint64_t{1} << power) - before);
      check_vector<TestType>(Uniform<double>{}, 99'999, (std::uint64_t{1} << power) - before);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("the rows of a window may be more than 2^32 blocks apart", "", Spaces) {
  constexpr std::uint64_t width = (std::uint64_t{1} << 33) + 1;
  const Kokkos::View<float**, Kokkos::LayoutRight, TestType> view("view", 20, 30);
  fill(view, streams, Normal<float>{}, Window<2>{{0, 7}, {20, width}});
  std::vector<float> expected;
  for (std::uint64_t row = 0; row < 20; ++row) {
    const auto values = elements(Normal<float>{}, streams, row * width + 7, 30);
    expected.insert(expected.end(), values.begin(), values.end());
  }
  CHECK(same_bits(to_vector(view), expected));
}

/// Nothing but a call operator, and that not a template.
struct Dice {
  KOKKOS_FUNCTION int operator()(Generator& generator) const {
    int rolls = 1;
    while (UniformInt<int>{1, 6}(generator) != 6) ++rolls;
    return rolls;
  }
};

struct Folded : Normal<float> {
  KOKKOS_FUNCTION float operator()(Generator& generator) const {
    return Kokkos::fabs(Normal<float>::operator()(generator));
  }
};

TEMPLATE_LIST_TEST_CASE("every kind of element, and a user's own distribution", "", Spaces) {
  for (const std::uint64_t first : {0, 1}) {
    check_vector<TestType>(Uniform<Kokkos::Experimental::half_t>{}, 70'001, first);
    check_vector<TestType>(Uniform<Kokkos::Experimental::bhalf_t>{}, 70'001, first);
    check_vector<TestType>(Uniform<Kokkos::complex<double>>{-1.0, 1.0}, 1001, first);
    check_vector<TestType>(UniformInt<std::uint8_t>{0, 99}, 70'001, first);
    check_vector<TestType>(Dice{}, 3001, first);
  }
  const Kokkos::View<float*, TestType> folded("folded", 100);
  fill(folded, streams, Folded{});
  const auto values = to_vector(folded);
  CHECK(*std::min_element(values.begin(), values.end()) > 0);
}

TEMPLATE_LIST_TEST_CASE("Views of any rank and layout agree by logical index", "", Spaces) {
  const Normal<float> distribution;
  const auto expected = elements(distribution, streams, 0, 5 * 6 * 7);

  const Kokkos::View<float, TestType> scalar("scalar");
  fill(scalar, streams, distribution);
  CHECK(to_vector(scalar)[0] == expected[0]);

  const Kokkos::View<float***, Kokkos::LayoutRight, TestType> right("right", 5, 6, 7);
  const Kokkos::View<float** [7], Kokkos::LayoutLeft, TestType> left("left", 5, 6);
  const Kokkos::DynRankView<float, Kokkos::LayoutLeft, TestType> dynamic("dynamic", 5, 6, 7);
  fill(right, streams, distribution);
  fill(left, streams, distribution);
  fill(dynamic, streams, distribution);
  CHECK(to_vector(right) == expected);
  std::vector<float> transposed(expected.size());
  for (int j = 0; j < 210; ++j) transposed[j / 42 + 5 * (j / 7 % 6) + 30 * (j % 7)] = expected[j];
  CHECK(to_vector(left) == transposed);
  CHECK(to_vector(Kokkos::View<float*, TestType>(dynamic.data(), 210)) == transposed);

  // A strided subview: its gaps stay as they were.
  fill(Kokkos::subview(right, Kokkos::ALL, 2, Kokkos::pair(1, 4)), streams, distribution);
  std::vector<float> patched = expected;
  for (int j = 0; j < 15; ++j) patched[j / 3 * 42 + 2 * 7 + 1 + j % 3] = expected[j];
  CHECK(to_vector(right) == patched);
}

TEMPLATE_LIST_TEST_CASE("each call with a source takes one step, even on nothing", "", Spaces) {
  const Kokkos::View<float*, TestType> view("view", 9);
  const Normal<float> distribution;
  seed(3);
  fill(Kokkos::View<float**, TestType>("empty", 4, 0), distribution);
  fill(Kokkos::View<float*, TestType>(), default_source(), distribution);
  fill(TestType(), view, default_source(), distribution);
  fill(TestType(), view, distribution);
  CHECK(to_vector(view) == elements(distribution, Source(3).at(3), 0, 9));
}

TEMPLATE_LIST_TEST_CASE("a fill is one labelled kernel, with no allocation or fence", "", Spaces) {
  const Kokkos::View<float**, Kokkos::LayoutLeft, TestType> matrix("matrix", 100, 3);
  const Kokkos::View<float*, TestType> vector("vector", 100);
  const auto both = [&] {
    const Source source(1);
    fill(TestType(), vector, source.split("a"), Normal<float>{});
    fill(matrix, source, Normal<float>{});
  };
  both();  // Kokkos sets itself up at the first launch
  const Events events = events_of(both);
  CHECK(events.bytes_allocated == 0);
  CHECK(events.fences == 0);
  CHECK(events.labels == std::vector<std::string>(2, "krng::fill"));
}

TEST_CASE("a bad window is an error that leaves the View as it was") {
  const Kokkos::View<float**> view("view", 4, 4);
  const Normal<float> distribution;
  KRNG_CHECK_INVALID("dimension 1: origin 7 and extent 4, but global extent 10",
                     fill(view, streams, distribution, Window<2>{{0, 7}, {10, 10}}));
  KRNG_CHECK_INVALID("dimension 0: origin -1",
                     fill(view, streams, distribution, Window<2>{{-1, 0}, {10, 10}}));
  KRNG_CHECK_INVALID("whole number",
                     fill(view, streams, distribution, Window<2>{std::array{0.0, 2.5}, {10, 10}}));
  KRNG_CHECK_INVALID("multiply to 2^64",
                     fill(view, streams, distribution, Window<2>{{0, 0}, {INT64_MAX, 4}}));
  KRNG_CHECK_INVALID("rank", fill(Kokkos::DynRankView<float>("view", 4), streams, distribution,
                                  Window<2>{{0, 0}, {4, 4}}));
  KRNG_CHECK_INVALID("not allocated", fill(Kokkos::View<float[3]>(), streams, distribution));
  CHECK(to_vector(view) == std::vector<float>(16));
}

TEST_CASE("a vector long enough for a GPU thread to make several rounds", "[.][large]") {
  check_vector<Kokkos::DefaultExecutionSpace>(UniformInt<std::uint8_t>{0, 99}, 101'000'003);
}

TEST_CASE("more than 2^32 elements", "[.][large]") {
  constexpr std::int64_t count = (std::int64_t{1} << 32) + 1000;
  const Kokkos::View<std::uint8_t*> view(Kokkos::view_alloc(Kokkos::WithoutInitializing, "view"),
                                         count);
  const UniformInt<std::uint8_t> distribution{0, 255};
  for (const std::int64_t origin : {0, 1}) {
    fill(view, streams, distribution, Window<1>{{origin}, {count + 1}});
    for (const std::int64_t first : {std::int64_t{0}, count / 2 - 1000, count - 2000}) {
      CHECK(to_vector(Kokkos::subview(view, Kokkos::pair(first, first + 2000))) ==
            elements(distribution, streams, origin + first, 2000));
    }
  }
}

}  // namespace
}  // namespace krng::test

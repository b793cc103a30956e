#include <cmath>
#include <krng/math.hpp>
#include <krng/sums/scatter_sum.hpp>
#include <random>
#include <utility>

// It comes last, to show that a program may still include it.
#include <Kokkos_Graph.hpp>

#include "exact_sum.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Shared = Kokkos::Experimental::ScatterNonDuplicated;
using HostSum = ScatterSum<double*, Kokkos::HostSpace>;

/// Adds term i to bin i mod extent(0).
template <class Sum>
void scatter(const Sum& sum, const std::vector<double>& values) {
  using Space = typename Sum::execution_space;
  const auto terms = view_of<Space>(values);
  Kokkos::parallel_for(
      Range<Space>(0, terms.size()), KOKKOS_LAMBDA(std::int64_t i) {
        auto bins = sum.access();
        bins[i % sum.extent(0)] += terms(i);
      });
  Kokkos::fence();
}

/// Calls check(empty sum) for each way in which the space can add.
template <class Space, class Check>
void for_each_way(const Check& check) {
  check(ScatterSum<double*, Space>());
  check(ScatterSum<double*, Space, Shared>());
}

TEMPLATE_LIST_TEST_CASE("a word is the sum of its terms, each rounded to the nearest unit", "",
                        Spaces) {
  for_each_way<TestType>([](auto empty) {
    const decltype(empty) sum("bins", 3000, 7);
    REQUIRE(sum.resolution() == 0x1p-41);
    std::mt19937_64 random(1);
    std::vector<double> terms;
    std::vector<std::int64_t> expected(7);
    for (int i = 0; i < 70'000; ++i) {
      // Every third term is a tie.
      const double u = std::uniform_real_distribution<double>(-1, 1)(random);
      terms.push_back(i % 3 == 0 ? (std::floor(u * 1e6) + 0.5) * 0x1p-41
                                 : std::ldexp(u, 4 - i % 53));
      expected[i % 7] += std::llrint(terms.back() * 0x1p41);
    }
    scatter(sum, terms);
    CHECK(to_vector(sum.words()) == expected);
    CHECK(to_vector(sum.words()) == expected);
    CHECK(to_vector(sum.values())[3] == static_cast<double>(expected[3]) * 0x1p-41);

    for (double& term : terms) term = -term;
    scatter(sum, terms);
    CHECK(same_bits(to_vector(sum.values()), std::vector<double>(7, 0)));
  });
}

TEMPLATE_LIST_TEST_CASE("a bin may pass the limit on the way to its total", "", Spaces) {
  // A CPU lets its word wrap, and an NVIDIA GPU need not.
  constexpr bool on_host = Kokkos::SpaceAccessibility<TestType, Kokkos::HostSpace>::accessible;
  const int count = on_host ? 30'000 : 400;
  for_each_way<TestType>([=](auto empty) {
    const decltype(empty) sum("bins", 1.75, 2);
    std::vector<double> terms;
    for (const double sign : {1, -1}) {
      for (int k = 0; k < count; ++k) terms.insert(terms.end(), {1.75 * sign, -1.5 * sign});
    }
    terms.insert(terms.end(), {1.75, -0.25});
    scatter(sum, terms);
    CHECK(to_vector(sum.values()) == std::vector{1.75, -0.25});
  });
}

TEMPLATE_LIST_TEST_CASE("a term or a total beyond the limit is an error", "", Spaces) {
  for_each_way<TestType>([](auto empty) {
    const decltype(empty) sum("bins", 1, 2);
    for (const double bad : {1 + 0x1p-52, -4096.0, 1e300, HUGE_VAL, std::nan("")}) {
      scatter(sum, {-0.5, 0.5, bad, 0, -bad});
      KRNG_CHECK_INVALID("a term is beyond the limit, or is a NaN", sum.values());
      KRNG_CHECK_INVALID("a term is beyond the limit, or is a NaN", sum.words());
      sum.reset();
    }

    scatter(sum, {1, -1, 0, -0x1p-52});
    KRNG_CHECK_INVALID("a total is beyond the limit; got -1.0000000000000002", sum.values());
    CHECK(to_vector(sum.words())[1] == -(std::int64_t{1} << 52) - 1);
    scatter(sum, {0, 0.5});
    CHECK(to_vector(sum.values())[0] == 1);

    // Each of these totals is 0 modulo 2^64 units. In the last, the two bins wrap opposite ways.
    for (const auto& [first, second] : {std::pair{1.0, 0.0}, {0.0, -0x1p-7}, {0.25, -0.25}}) {
      std::vector<double> terms;
      for (int k = 0; k < 4096 / std::max(first, -second); ++k)
        terms.insert(terms.end(), {first, second});
      sum.reset();
      scatter(sum, terms);
      KRNG_CHECK_INVALID("a total went over 500 times the limit", sum.values());
    }

    // Four ranks' words of this size would add up to 0.
    sum.reset();
    scatter(sum, std::vector<double>(2000, 1));
    KRNG_CHECK_INVALID("a total is beyond the limit; got 1000", sum.words());
  });
}

TEMPLATE_LIST_TEST_CASE("a limit under which the terms vanish is an error", "", Spaces) {
  for_each_way<TestType>([](auto empty) {
    for (const double limit : {std::numeric_limits<double>::max(), 1e30, 1e15, 1e13}) {
      const decltype(empty) sum("bins", limit, 2);
      scatter(sum, std::vector<double>(1000, 0.1));
      KRNG_CHECK_INVALID("the limit is so large that the terms vanish", sum.values());
      scatter(sum, {limit / 4, 0, -limit / 4});  // beside these, they are negligible
      CHECK(std::abs(to_vector(sum.values())[1] - 50) <= 250 * sum.resolution());
      sum.reset();
      scatter(sum, {0, -0.0, sum.resolution()});
      CHECK(to_vector(sum.values()) == std::vector{sum.resolution(), 0.0});
    }
  });
}

TEMPLATE_LIST_TEST_CASE("what is written to the words is part of the totals", "", Spaces) {
  for_each_way<TestType>([](auto empty) {
    const decltype(empty) sum("bins", 1, 2);
    scatter(sum, {1e-30});
    Kokkos::deep_copy(Kokkos::subview(sum.words(), 1), std::int64_t{1} << 50);
    CHECK(to_vector(sum.values()) == std::vector{0.0, 0.25});
    scatter(sum, {0.5, 0.5});
    CHECK(to_vector(sum.values()) == std::vector{0.5, 0.75});
  });
}

template <class Space, class Layout, class OutLayout>
void check_three_dimensions() {
  const Space exec;
  const ScatterSum<float** [2], Layout, Space> sum(exec, "box", 1e4, 3, 5);
  Kokkos::parallel_for(
      Range<Space>(exec, 0, 300), KOKKOS_LAMBDA(int k) {
        auto bins = sum.access();
        bins(k % 3, k % 5, k % 2) += Exact<float>(k % 3 * 100 + k % 5 * 10);
        bins(k % 3, k % 5, k % 2) -= -(k % 2);
        ++bins(0, 0, 0);
        bins(0, 0, 0)--;
      });
  const Kokkos::View<float***, OutLayout, Space> whole("whole", 4, 5, 3);
  const auto out = Kokkos::subview(whole, std::pair(1, 4), Kokkos::ALL, std::pair(0, 2));
  Kokkos::deep_copy(exec, whole, 7);
  sum.read(exec, out);
  sum.contribute_into(exec, out);
  const auto words = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), sum.words());
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), whole);
  for (int k = 0; k < 30; ++k) {
    const int total = 10 * (k % 3 * 100 + k % 5 * 10 + k % 2);
    CHECK(host(k % 3 + 1, k % 5, k % 2) == 2 * total);
    CHECK(words(k % 3, k % 5, k % 2) * sum.resolution() == total);
  }
  CHECK((host(0, 0, 0) == 7 && host(2, 2, 2) == 7));
}

TEMPLATE_LIST_TEST_CASE("any layout is read into any other", "", Spaces) {
  check_three_dimensions<TestType, Kokkos::LayoutLeft, Kokkos::LayoutLeft>();
  check_three_dimensions<TestType, Kokkos::LayoutLeft, Kokkos::LayoutRight>();
  check_three_dimensions<TestType, Kokkos::LayoutRight, Kokkos::LayoutRight>();
}

TEST_CASE("a word that wraps as the threads' copies are added to it is noticed") {
  const HostSum sum("bins", 1, 2);
  const Kokkos::View<double*, Kokkos::HostSpace> out("out", 2);
  auto bins = sum.access();
  bins(1) += 0.5;
  for (int k = 0; k < 2047; ++k) bins(0) += 1;
  bins(0) += 0.875;
  bins(0) += 0.125;  // which stays in the copy, and makes 2^63 units
  KRNG_CHECK_INVALID("over 500 times", sum.contribute_into(out));
  for (int k = 0; k < 2048; ++k) bins(0) -= 1;
  sum.contribute_into(out);
  CHECK(to_vector(out) == std::vector{0.0, 0.5});
}

TEST_CASE("an access on the host may be kept while the totals are read") {
  const ScatterSum<double, Kokkos::HostSpace, Kokkos::Experimental::ScatterDuplicated> sum(
      "one bin", 10);
  auto bins = sum.access();
  for (int k = 1; k <= 3; ++k) {
    bins() += 0.5;
    CHECK(sum.values()() == 0.5 * k);
  }
}

TEST_CASE("a ScatterSum names its bad arguments") {
  for (const double limit : {0.0, -1.0, 1e-300, HUGE_VAL, std::nan("")}) {
    KRNG_CHECK_INVALID("the limit must be finite and at least", HostSum("bins", limit, 1));
  }
  KRNG_CHECK_INVALID("more than a float holds",
                     ScatterSum<float*, Kokkos::HostSpace>("bins", 1e39, 1));
  KRNG_CHECK_INVALID("an extent must not be negative; got -1", HostSum("bins", 1, -1));
  KRNG_CHECK_INVALID(
      "extents must be the sum's; got 4",
      HostSum("bins", 1, 3).read(Kokkos::View<double*, Kokkos::HostSpace>("out", 4)));
}

TEST_CASE("copies of a ScatterSum share the bins, and one that was moved from has none") {
  HostSum sum("bins", 1, 3);
  const HostSum copy = sum;
  const HostSum moved = std::move(sum);
  copy.access()(2) += 0.5;
  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  for (const HostSum& empty : {sum, HostSum()}) {
    empty.reset();
    CHECK((!empty.is_allocated() && empty.extent(0) == 0));
    KRNG_CHECK_INVALID("never assigned", empty.words());
  }
  CHECK(moved.values()(2) == 0.5);
  CHECK(HostSum("none", 1, 0).values().size() == 0);
}

}  // namespace
}  // namespace krng::test

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <krng/algorithms/resample.hpp>
#include <limits>
#include <numeric>
#include <vector>

#include "support/errors.hpp"
#include "support/events.hpp"
#include "support/pearson.hpp"
#include "support/spaces.hpp"
#include "weights.hpp"

namespace krng::test {
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
constexpr Resampling schemes[] = {Resampling::systematic, Resampling::stratified,
                                  Resampling::multinomial};

template <class Space, class Weights>
std::vector<int> ancestors_of(int m, const Weights& weights, const Streams& streams,
                              Resampling scheme) {
  const Kokkos::View<int*, Space> ancestors("ancestors", m);
  resample(ancestors, weights, streams, scheme);
  return to_vector(ancestors);
}

std::vector<double> counts_of(const std::vector<int>& ancestors, std::size_t n) {
  std::vector<double> counts(n);
  for (const int i : ancestors) ++counts.at(i);
  return counts;
}

/// The textbook's method in long double, which agrees unless a point is within 1e-16 of a sum.
std::vector<int> textbook(int m, const std::vector<double>& weights, const Streams& streams,
                          Resampling scheme) {
  std::vector<long double> sums(weights.begin(), weights.end());
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  Philox4x32 engine = streams.impl_engine(detail::Domain::resample, 0);
  std::vector<int> ancestors(m);
  long double u = 0;
  for (int j = 0; j < m; ++j) {
    if (j == 0 || scheme != Resampling::systematic)
      u = detail::next_word<std::uint64_t>(engine) * 0x1p-64L;
    const long double point = scheme == Resampling::multinomial ? u : (j + u) / m;
    ancestors[j] = static_cast<int>(
        std::upper_bound(sums.begin(), sums.end(), point * sums.back()) - sums.begin());
  }
  return ancestors;
}

TEMPLATE_LIST_TEST_CASE("resampling is the textbook's, for any two sizes", "", Spaces) {
  for (const int n : {1, 2, 5, 1000, 70001}) {
    const auto weights = ragged_weights(n);
    const auto plain = weights_on<TestType>(weights);
    const auto logarithms = log_weights(weights_on<TestType>(logarithms_of(weights, -800)));
    for (const int m : {1, 3, 513, 40000}) {
      for (const Resampling scheme : schemes) {
        CAPTURE(n, m, scheme);
        const auto expected = textbook(m, weights, Streams(m), scheme);
        CHECK((ancestors_of<TestType>(m, plain, Streams(m), scheme) == expected));
        CHECK((ancestors_of<TestType>(m, logarithms, Streams(m), scheme) == expected));
      }
    }
  }
}

TEST_CASE("a CPU that sorts its points by region finds the same ancestors") {
  Workspace<Host> workspace;
  for (const int n : {1, 5, 70001}) {
    const auto weights = ragged_weights(n);
    const auto view = weights_on<Host>(weights);
    for (const int m : {1, 513, 40000}) {
      CAPTURE(n, m);
      const Kokkos::View<int*, Host> ancestors("ancestors", m);
      detail::resample_rows(Host(), detail::checked_choice<Host>("test", ancestors, view),
                            Streams(m), Resampling::multinomial, workspace, /*many=*/1);
      CHECK((to_vector(ancestors) == textbook(m, weights, Streams(m), Resampling::multinomial)));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("systematic counts are within one of their expectation", "", Spaces) {
  // The second set has half of its weight in items that a float's running sum would lose.
  std::vector<double> dust((1 << 18) + 1, 0x1p-18);
  dust[0] = 1;
  for (const auto& weights : {ragged_weights(5000), dust, std::vector<double>(100'003, 0.1)}) {
    constexpr int m = 100'003;
    const auto counts =
        counts_of(ancestors_of<TestType>(m, weights_on<TestType>(weights), Streams(1), schemes[0]),
                  weights.size());
    const long double total = std::accumulate(weights.begin(), weights.end(), 0.0L);
    int wrong = 0;
    for (std::size_t i = 0; i < weights.size(); ++i)
      wrong += std::abs(counts[i] - m * weights[i] / total) >= 1 - 1e-9;
    CHECK(wrong == 0);
  }
}

TEST_CASE("each scheme chooses in proportion to the weights") {
  const std::vector<double> weights{3, 0.5, 1, 7, 0.01, 2};
  const auto view = weights_on<Host>(weights);
  CHECK(std::abs(pearson_deviate(
            counts_of(ancestors_of<Host>(400'000, view, Streams(1), schemes[2]), 6), weights)) < 4);
  for (const Resampling scheme : schemes) {
    std::vector<int> one_of_three(6000);
    for (int seed = 0; seed < 6000; ++seed)
      one_of_three[seed] = ancestors_of<Host>(3, view, Streams(seed), scheme)[seed % 3];
    CHECK(pearson_deviate(counts_of(one_of_three, 6), weights) < 4);
  }
}

TEMPLATE_LIST_TEST_CASE("the scale and the type of the weights make no difference", "", Spaces) {
  const std::vector<double> small{0, 3, 1, -0.0, 7, 5, 0};
  const auto expected = textbook(1000, small, Streams(2), schemes[2]);
  const auto check = [&](auto unit) {
    std::vector<decltype(unit)> weights(small.begin(), small.end());
    for (auto& w : weights) {
      // Flush-to-zero would spoil a product with a subnormal unit, whose bits are a plain count.
      using T = decltype(unit);
      const auto bits = detail::bit_cast<detail::BitsOf<T>>(unit);
      const bool is_subnormal = (bits & detail::Ieee<T>::exponent_mask) == 0;
      w = is_subnormal ? detail::bit_cast<T>(bits * static_cast<decltype(bits)>(w)) : w * unit;
    }
    CHECK((ancestors_of<TestType>(1000, weights_on<TestType>(weights), Streams(2), schemes[2]) ==
           expected));
  };
  for (const double unit : {0x1p-1074, 0x1p-1024, 0x1p1021}) check(unit);  // the last sum overflows
  for (const float unit : {0x1p-149F, 1.0F, 0x1p125F}) check(unit);

  const double lowest = std::numeric_limits<double>::lowest();
  const auto extreme =
      log_weights(weights_on<TestType>(std::vector{lowest, -lowest, -HUGE_VAL, -lowest}));
  CHECK(ancestors_of<TestType>(4, extreme, Streams(2), schemes[0]) == std::vector{1, 1, 3, 3});
}

TEST_CASE("the first and the last point choose no weight of zero") {
  const std::uint64_t sums[] = {0, 0, 5, 5, 9, 9, 9, 9, 9, 9};
  const detail::RunningSums running{sums, 10};
  for (const int m : {1, 2, 3, 1000}) {
    const detail::Strata strata(m);
    const std::uint64_t first = running.level(strata.point(0, 0));
    const std::uint64_t last = running.level(strata.point(m - 1, UINT64_MAX));
    CHECK(std::vector{running.search(first, 0, 9), running.walk(first, 0),
                      running.search(last, 0, 9),
                      running.walk(last, 0)} == std::vector<std::int64_t>{2, 2, 4, 4});
  }
}

TEMPLATE_LIST_TEST_CASE(
    "resampling takes columns, and with a workspace neither allocates nor fences", "", Spaces) {
  const TestType exec;
  const auto weights = ragged_weights(600);
  const auto pairs = weights_on<TestType>(weights);
  const Kokkos::View<const double**, Kokkos::LayoutRight, TestType> matrix(pairs.data(), 300, 2);
  const Kokkos::View<int**, Kokkos::LayoutRight, TestType> out("out", 50, 2);
  Workspace<TestType> workspace;
  const auto call = [&] {
    resample(exec, Kokkos::subview(out, Kokkos::ALL, 1), Kokkos::subview(matrix, Kokkos::ALL, 0),
             Streams(3), schemes[2], workspace);
  };
  check_region("krng::resample", call);
  const Events events = events_of(call);
  CHECK(events.bytes_allocated == 0);
  CHECK(events.fences == 0);

  std::vector<double> column(300);
  for (std::size_t i = 0; i < 300; ++i) column[i] = weights[2 * i];
  std::vector<int> expected;
  for (const int i : textbook(50, column, Streams(3), schemes[2]))
    expected.insert(expected.end(), {0, i});
  CHECK(to_vector(out) == expected);
}

TEST_CASE("resampling takes one step, and none if it refuses its arguments") {
  const Source source(1);
  const Kokkos::View<int*, Host> out("out", 4);
  const auto with = [&](const std::vector<double>& weights) {
    resample(out, weights_on<Host>(weights), source);
  };
  const auto with_logarithms = [&](const std::vector<double>& values) {
    resample(out, log_weights(weights_on<Host>(values)), source);
  };
  KRNG_CHECK_INVALID("krng::resample: a weight is negative, at index 1", with({1, -1e-320, NAN}));
  KRNG_CHECK_INVALID("a weight is NaN, at index 2", with({1, 0, -NAN}));
  KRNG_CHECK_INVALID("a weight is infinite, at index 0", with({HUGE_VAL, 1}));
  KRNG_CHECK_INVALID("the weights are all zero", with({0, -0.0}));
  KRNG_CHECK_INVALID("there are no weights", with({}));
  KRNG_CHECK_INVALID("a weight is NaN, at index 0", with_logarithms({NAN}));
  KRNG_CHECK_INVALID("a weight is infinite, at index 1", with_logarithms({-1, HUGE_VAL}));
  KRNG_CHECK_INVALID("the weights are all zero", with_logarithms({-HUGE_VAL, -HUGE_VAL}));
  const auto many = weights_on<Host>(std::vector<double>(129, 1));
  KRNG_CHECK_INVALID("must hold the index",
                     resample(Kokkos::View<std::int8_t*, Host>("narrow", 3), many, source));
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the mistake
  KRNG_CHECK_INVALID("no such scheme", resample(out, many, source, Resampling{3}));
  const Kokkos::View<const float*, Host> same(reinterpret_cast<float*>(out.data()), 4);
  KRNG_CHECK_INVALID("must not overlap", resample(out, same, source));
  CHECK(source.step() == 0);
  CHECK(to_vector(out) == std::vector<int>(4));

  resample(Kokkos::View<int*, Host>("empty", 0), many, source);
  Workspace<Host> workspace;
  resample(out, many, source, workspace);
  CHECK(source.step() == 2);
  CHECK(to_vector(out) == ancestors_of<Host>(4, many, source.at(1), Resampling::systematic));
  const Streams next = default_source().at(default_source().step());
  resample(out, many, Resampling::multinomial);
  CHECK(to_vector(out) == ancestors_of<Host>(4, many, next, Resampling::multinomial));
}

}  // namespace
}  // namespace krng::test

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <krng/algorithms/weighted_sample.hpp>
#include <numeric>
#include <string>
#include <vector>

#include "support/errors.hpp"
#include "support/events.hpp"
#include "support/pearson.hpp"
#include "support/spaces.hpp"
#include "weights.hpp"

namespace krng::test {
namespace {

template <class Space, class Weights>
std::vector<int> weighted_sample_of(int k, const Weights& weights, const Streams& streams) {
  const Kokkos::View<int*, Space> chosen("chosen", k);
  weighted_sample_without_replacement(chosen, weights, streams);
  return to_vector(chosen);
}

/// By the sample sort, which is how a GPU does it.
template <class Space, class Weights>
std::vector<int> sorted_sample_of(int k, const Weights& weights, const Streams& streams) {
  const Kokkos::View<int*, Space> chosen("chosen", k);
  Workspace<Space> workspace;
  detail::race_on_device(Space(), detail::checked_choice<Space>("test", chosen, weights), streams,
                         workspace);
  return to_vector(chosen);
}

/// The items whose weights are above zero, by rising E / w.
std::vector<int> order_of_arrival(const std::vector<double>& weights, const Streams& streams) {
  Philox4x32 engine = streams.impl_engine(detail::Domain::weighted_sample, 0);
  std::vector<long double> times(weights.size());
  std::vector<int> items;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    times[i] = -std::log((detail::next_word<std::uint64_t>(engine) + 0.5L) * 0x1p-64L);
    if (weights[i] == 0) continue;
    times[i] /= weights[i];
    items.push_back(static_cast<int>(i));
  }
  std::sort(items.begin(), items.end(), [&](int a, int b) { return times[a] < times[b]; });
  return items;
}

TEMPLATE_LIST_TEST_CASE("a weighted sample is the start of the race", "", Spaces) {
  for (const int n : {1, 2, 7, 1025, 70001}) {
    const auto weights = ragged_weights(n);
    const auto plain = weights_on<TestType>(weights);
    const auto logarithms = log_weights(weights_on<TestType>(logarithms_of(weights, 900)));
    const auto order = order_of_arrival(weights, Streams(n));
    const auto all = static_cast<int>(order.size());
    for (const int k : {1, all / 100 + 1, all / 3 + 1, all}) {
      CAPTURE(n, k);
      const std::vector<int> expected(order.begin(), order.begin() + k);
      CHECK((weighted_sample_of<TestType>(k, plain, Streams(n)) == expected));
      CHECK((weighted_sample_of<TestType>(k, logarithms, Streams(n)) == expected));
      CHECK((sorted_sample_of<TestType>(k, plain, Streams(n)) == expected));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("equal weights give one order at any scale", "", Spaces) {
  const auto order = order_of_arrival(std::vector<double>(3000, 1), Streams(1));
  const std::vector<int> expected(order.begin(), order.begin() + 20);
  const auto all = [](auto weight) { return weights_on<TestType>(std::vector(3000, weight)); };
  CHECK(weighted_sample_of<TestType>(20, all(0x1p-149F), Streams(1)) == expected);
  CHECK(weighted_sample_of<TestType>(20, all(1e308), Streams(1)) == expected);
  CHECK(weighted_sample_of<TestType>(20, log_weights(all(-1e300)), Streams(1)) == expected);
}

TEMPLATE_LIST_TEST_CASE("items that are masked by a huge log-weight come last, in their order", "",
                        Spaces) {
  constexpr int n = 5000;
  std::vector<double> logarithms(n, -1e30);
  std::vector<double> masked(n, 1);
  std::vector<double> open(n, 0);
  for (int i = 700; i < n; i += 100)
    std::tie(logarithms[i], masked[i], open[i]) = std::tuple(0, 0, 1);
  std::vector<int> expected = order_of_arrival(open, Streams(1));
  const std::vector<int> rest = order_of_arrival(masked, Streams(1));
  expected.insert(expected.end(), rest.begin(), rest.end());
  for (const int k : {n, 100, 10}) {
    expected.resize(k);
    const auto weights = log_weights(weights_on<TestType>(logarithms));
    CHECK(weighted_sample_of<TestType>(k, weights, Streams(1)) == expected);
    CHECK(sorted_sample_of<TestType>(k, weights, Streams(1)) == expected);
  }
}

TEMPLATE_LIST_TEST_CASE("the sample sort settles ties that the errors' leading bits do not", "",
                        Spaces) {
  constexpr int n = 1500;
  const Kokkos::View<int*, TestType> chosen("chosen", n);
  const auto weights = log_weights(weights_on<TestType>(std::vector(n, -1e30)));
  const auto choice = detail::checked_choice<TestType>("test", chosen, weights);
  auto race = detail::start_race(choice.weights, Streams(1));
  race.item_mask = UINT64_MAX >> 12;  // leaves only the errors' signs and exponents
  Workspace<TestType> workspace;
  detail::sample_sort(TestType(), race, choice.out, {TestType(), workspace, n}, {0, n, n});
  CHECK(to_vector(chosen) == order_of_arrival(std::vector<double>(n, 1), Streams(1)));
}

TEST_CASE("the sample sort finds the faults of the weights") {
  using Space = Kokkos::DefaultHostExecutionSpace;
  const auto fault_of = [](int k, const auto& weights) {
    const Kokkos::View<int*, Space> chosen("chosen", k);
    Workspace<Space> workspace;
    const auto choice = detail::checked_choice<Space>("test", chosen, weights);
    const char* const fault =
        detail::race_on_device(Space(), choice, Streams(1), workspace).fault();
    return std::string(fault == nullptr ? "none" : fault);
  };
  const Kokkos::View<double*, Space> weights("weights", 5000);
  CHECK(fault_of(3, weights) == "krng: the weights are all zero");
  weights(10) = weights(2000) = weights(4999) = 1;
  CHECK(fault_of(3, weights) == "none");
  CHECK(fault_of(4, weights) == "krng: fewer weights are above zero than the sample has items");
  weights(4500) = NAN;
  weights(4000) = -1;
  CHECK(fault_of(3, weights) == "krng: a weight is negative");
  CHECK(fault_of(3, log_weights(weights)) == "krng: a weight is NaN");
}

TEST_CASE("each item is chosen in proportion to its weight among those left") {
  using Space = Kokkos::DefaultHostExecutionSpace;
  const std::vector<double> weights{4, 1, 2, 0.5};
  const auto view = weights_on<Space>(weights);
  std::vector<double> counts(12);
  std::vector<double> chances(12);
  const auto cell = [](int a, int b) { return a * 3 + (b + 3 - a) % 4; };
  for (int a = 0; a < 4; ++a) {
    for (int b = 0; b < 4; ++b) {
      if (a != b) chances[cell(a, b)] = weights[a] * weights[b] / (7.5 - weights[a]);
    }
  }
  for (int seed = 0; seed < 20'000; ++seed) {
    const auto chosen = weighted_sample_of<Space>(2, view, Streams(seed));
    ++counts.at(cell(chosen[0], chosen[1]));
  }
  CHECK(std::abs(pearson_deviate(counts, chances)) < 4);
}

TEST_CASE("a weighted sample takes one step, and none if it refuses its arguments") {
  using Space = Kokkos::DefaultHostExecutionSpace;
  const Source source(1);
  const Kokkos::View<int*, Space> out("out", 3);
  const auto with = [&](const std::vector<double>& weights) {
    weighted_sample_without_replacement(out, weights_on<Space>(weights), source);
  };
  KRNG_CHECK_INVALID("fewer weights are above zero than the sample has items; got 2",
                     with({1, 0, 2, 0}));
  KRNG_CHECK_INVALID("must not be longer", with({1, 2}));
  KRNG_CHECK_INVALID("a weight is negative, at index 3", with({1, 2, 3, -4}));
  CHECK(source.step() == 0);
  with({1, 2, 3});
  weighted_sample_without_replacement(Kokkos::View<int*, Space>(),
                                      weights_on<Space>(std::vector<double>()), source);
  CHECK(source.step() == 2);
}

TEMPLATE_LIST_TEST_CASE("a weighted sample with a workspace neither allocates nor fences", "",
                        Spaces) {
  const Kokkos::View<int*, TestType> out("out", 30);
  const auto weights = weights_on<TestType>(ragged_weights(500));
  Workspace<TestType> workspace;
  const auto call = [&] {
    weighted_sample_without_replacement(TestType(), out, weights, Streams(1), workspace);
  };
  check_region("krng::weighted_sample_without_replacement", call);
  const Events events = events_of(call);
  CHECK(events.bytes_allocated == 0);
  CHECK(events.fences == 0);
}

}  // namespace
}  // namespace krng::test

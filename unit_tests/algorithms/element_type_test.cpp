// A fill stores every value unchanged, or is refused.
#include <complex>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions.hpp>
#include <limits>
#include <random>
#include <vector>

#include "support/errors.hpp"
#include "support/scripted_engine.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
using Half = Kokkos::Experimental::half_t;
using BFloat = Kokkos::Experimental::bhalf_t;
using detail::rounds_reals;

static_assert(rounds_reals<double, float>() && rounds_reals<float, std::int64_t>());
static_assert(rounds_reals<double, Kokkos::complex<float>>());
static_assert(rounds_reals<double, std::complex<float>>());
static_assert(rounds_reals<Kokkos::complex<double>, Kokkos::complex<float>>());
static_assert(rounds_reals<Half, int>() && rounds_reals<float, Half>() == detail::is_half<Half>);
static_assert(rounds_reals<Half, BFloat>() == !std::is_same_v<Half, BFloat>);
static_assert(rounds_reals<BFloat, Half>() == !std::is_same_v<Half, BFloat>);
static_assert(!rounds_reals<float, double>() && !rounds_reals<float, Kokkos::complex<float>>());
static_assert(!rounds_reals<Kokkos::complex<float>, Kokkos::complex<double>>());
static_assert(!rounds_reals<Half, float>() && !rounds_reals<BFloat, BFloat>());

enum class Colour : std::uint8_t { red };

/// Calls visit(element, least, greatest), with the integers that the type holds without a gap.
template <class Visit>
void for_each_element_type(const Visit& visit) {
  visit(bool{}, 0, 1);
  visit(Colour{}, 0, 255);
  visit(std::int8_t{}, -128, 127);
  visit(std::uint8_t{}, 0, 255);
  visit(std::int16_t{}, -32768, 32767);
  visit(std::uint16_t{}, 0, 65535);
  visit(std::int32_t{}, INT32_MIN, INT32_MAX);
  visit(std::uint32_t{}, 0, UINT32_MAX);
  visit(std::int64_t{}, INT64_MIN, INT64_MAX);
  visit(std::uint64_t{}, 0, UINT64_MAX);
  visit(float{}, -(1 << 24), 1 << 24);
  visit(Kokkos::complex<float>{}, -(1 << 24), 1 << 24);
  visit(double{}, -(std::int64_t{1} << 53), std::int64_t{1} << 53);
  if constexpr (detail::is_half<Half>) visit(Half{}, -2048, 2048);
  if constexpr (detail::is_half<BFloat>) visit(BFloat{}, -256, 256);
}

template <class T, class Distribution>
bool passes(const Distribution& distribution) {
  return error_of([&] { detail::check_reach_on_host<T>(distribution); }) == "no error";
}

/// The least and the greatest value of a distribution, as found by trying.
struct Extremes {
  std::int64_t least = 0;
  std::uint64_t greatest = 0;

  template <class Int>
  void add(Int x) {
    if (x > 0) {
      greatest = std::max(greatest, static_cast<std::uint64_t>(x));
    } else {
      least = std::min(least, static_cast<std::int64_t>(x));
    }
  }
};

/// The rule must pass the distribution for exactly the types that hold these extremes.
template <class Distribution>
void check_verdicts(const Distribution& distribution, const Extremes& values) {
  int wrong = 0;
  for_each_element_type([&](auto element, std::int64_t least, std::uint64_t greatest) {
    const bool fits = least <= values.least && values.greatest <= greatest;
    wrong += passes<decltype(element)>(distribution) != fits;
  });
  CAPTURE(values.least, values.greatest);
  CHECK(wrong == 0);
}

template <class Int>
void check_ranges_of(std::mt19937_64& random) {
  const auto near_a_limit = [&] {
    const std::uint64_t size =
        (std::uint64_t{1} << random() % (8 * sizeof(Int))) + random() % 3 - 1;
    return static_cast<Int>(random() % 2 == 0 ? size : 0 - size);
  };
  for (int trial = 0; trial < 300; ++trial) {
    const Int a = trial % 2 == 0 ? Int{0} : near_a_limit();
    const Int b = near_a_limit();
    Extremes values;
    values.add(a);
    values.add(b);
    if (a != b) check_verdicts(UniformInt<Int>(std::min(a, b), std::max(a, b)), values);
  }
}

TEST_CASE("a range of any integer type passes for exactly the types that hold it") {
  std::mt19937_64 random(1);
  check_ranges_of<std::int8_t>(random);
  check_ranges_of<std::uint8_t>(random);
  check_ranges_of<std::int16_t>(random);
  check_ranges_of<std::uint16_t>(random);
  check_ranges_of<std::int32_t>(random);
  check_ranges_of<std::uint32_t>(random);
  check_ranges_of<std::int64_t>(random);
  check_ranges_of<std::uint64_t>(random);
  CHECK(passes<float>(UniformInt<int>(1 << 30, 1 << 30)));
  CHECK(!passes<float>(UniformInt<int>((1 << 30) + 1, (1 << 30) + 1)));
}

/// The greatest value from words that aim at the upper tail: the least words for inversion and for
/// a normal's radius, and for rejection the lowest level at points ever nearer the hat's edges.
template <class Distribution>
std::uint64_t farthest_value(const Distribution& distribution) {
  Extremes values;
  for (const std::uint32_t angle : {0U, 0x40000000U, 0x80000000U, 0xC0000000U}) {
    values.add(distribution(ScriptedEngine({0, 0, 0, angle, 0, 0})));
  }
  for (std::uint32_t edge = 1U << 22; edge < 1U << 30; edge += edge / 64) {
    for (const std::uint32_t word : {0x80000000U - edge, 0x80000000U + edge}) {
      values.add(distribution(ScriptedEngine({0, word, 0, 0x80000000U})));
    }
  }
  return values.greatest;
}

template <class Distribution>
void check_count(const Distribution& distribution, double mean) {
  const auto bound = static_cast<std::uint64_t>(distribution.impl_bounds().hi);
  const std::uint64_t farthest = farthest_value(distribution);
  CAPTURE(mean, bound, farthest);
  CHECK(farthest <= bound);
  // A loose bound would refuse calls that are right.
  CHECK(static_cast<double>(bound) - mean <= 3 * (static_cast<double>(farthest) - mean) + 40);
  check_verdicts(distribution, {0, bound});
}

TEST_CASE("the bound of each count holds for its farthest words, and is close to them") {
  using Int = std::int64_t;
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const double mean = Kokkos::pow(1.8, trial - 5) * Uniform<double>{1, 1.8}(random);
    const double p = UniformOpen<double>{}(random);
    check_count(Poisson<Int>(mean), mean);
    CHECK(Poisson<Int>::impl_parameters::rough_bound(mean) >= Poisson<Int>(mean).impl_bounds().hi);
    check_count(Binomial<Int>(1 + static_cast<Int>(mean), p), mean * p);
    check_count(Geometric<Int>(1 / (1 + mean)), mean);
    if (trial < 40) check_count(NegativeBinomial<Int>(1 + 9 * p, 1 / (1 + mean)), mean);
  }
  check_verdicts(Poisson<int>(0), {0, 0});
  check_verdicts(Binomial<int>(1, 0.3), {0, 1});
  check_verdicts(Bernoulli(0.3), {0, 1});
}

TEST_CASE("a table reaches its last class that has a weight") {
  std::vector<double> weights(300);
  for (const int last : {1, 127, 128, 255, 256}) {
    weights[last] = 1;
    check_verdicts(Discrete<int, Host>(weights), {0, static_cast<std::uint64_t>(last)});
  }
  CHECK(passes<std::uint8_t>(tabulate(Host(), Poisson<int>(100))));
  CHECK(!passes<std::uint8_t>(tabulate(Host(), Poisson<int>(200))));
}

template <class T, class Distribution>
std::vector<T> filled_with(const Distribution& distribution) {
  const Kokkos::View<T*> view("view", 100);
  fill(view, Streams(1), distribution);
  return to_vector(view);
}

TEST_CASE("fill names the type and the reach, and keeps the values that fit") {
  using Wide = Poisson<std::int64_t>;
  KRNG_CHECK_INVALID("reaches 3000584826, but the View's type, int32_t,",
                     filled_with<int>(Wide(3e9)));
  KRNG_CHECK_INVALID(
      "reaches 1003, but the View's type, uint8_t, holds every integer only from 0 to 255",
      filled_with<std::uint8_t>(UniformInt<int>(1000, 1003)));
  KRNG_CHECK_INVALID("reaches -1,", filled_with<std::uint8_t>(UniformInt<int>(-1, 5)));
  KRNG_CHECK_INVALID("float, holds every integer only from -16777216 to 16777216",
                     filled_with<float>(UniformInt<int>(0, (1 << 24) + 1)));

  const auto wide = filled_with<std::int64_t>(Wide(4));
  CHECK(filled_with<int>(Wide(4)) == std::vector<int>(wide.begin(), wide.end()));
}

TEST_CASE("with per_element, each element's parameters are held to the rule") {
  const Kokkos::View<double*, Host> given("given", 100);
  const Kokkos::View<std::uint8_t*, Host> out("out", 100);
  const auto shots = per_element<Poisson<int>>(given);
  const auto dice = per_element<UniformInt<int>>(0, given);
  Kokkos::deep_copy(given, 100);
  fill(out, shots);
  fill(out, dice);
  given(99) = 256;
  KRNG_CHECK_INVALID("uint8_t", fill(out, shots));
  KRNG_CHECK_INVALID("reaches 256,", fill(out, dice));
  given(99) = 2.5;
  KRNG_CHECK_INVALID("hi must be a whole number that T holds; got 2.5", fill(out, dice));
}

struct Declares {
  template <class Engine>
  KOKKOS_FUNCTION int operator()(Engine& /*engine*/) const {
    return 7;
  }
  [[nodiscard]] static int min() { return 0; }
  [[nodiscard]] int max() const { return greatest; }

  int greatest;
};

TEST_CASE("a user's distribution is held to its min() and max(), and each value to the type") {
  CHECK(filled_with<std::uint8_t>(Declares{255}) == std::vector<std::uint8_t>(100, 7));
  CHECK(filled_with<std::uint8_t>(Declares{INT32_MAX}) == std::vector<std::uint8_t>(100, 7));
  KRNG_CHECK_INVALID("reaches 256,", filled_with<std::uint8_t>(Declares{256}));

  KRNG_CHECK_INVALID("reaches 256,", detail::to_element<std::uint8_t, Declares>(256));
  KRNG_CHECK_INVALID("reaches -16777217,", detail::to_element<float, Declares>(-16777217));
  CHECK(detail::to_element<float, Declares>(-16777218) == -16777218.0F);
}

}  // namespace
}  // namespace krng::test

// The members of Kokkos' pool and generator.
#include <cmath>
#include <krng/compat.hpp>
#include <krng/streams/pool.hpp>
#include <limits>
#include <set>

#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
using HostPool = compat::RandomPool<Host>;
using Ours = HostPool::generator_type;
using Theirs = Kokkos::Random_XorShift64_Pool<Host>::generator_type;

template <class Argument>
constexpr bool has_kokkos_types =
    std::is_same_v<typename compat::RandomPool<Argument>::device_type,
                   typename Kokkos::Random_XorShift64_Pool<Argument>::device_type>;
static_assert(has_kokkos_types<Kokkos::DefaultExecutionSpace>);
static_assert(has_kokkos_types<Kokkos::HostSpace>);
static_assert(has_kokkos_types<Kokkos::DefaultExecutionSpace::device_type>);

static_assert(Ours::MAX_URAND == Theirs::MAX_URAND && Ours::MAX_URAND64 == Theirs::MAX_URAND64);
static_assert(Ours::MAX_RAND == Theirs::MAX_RAND && Ours::MAX_RAND64 == Theirs::MAX_RAND64);

/// Checks the result's type against Kokkos', and its mean and extremes against [low, high).
template <class Call>
void check_range(double low, double high, const Call& call) {
  using T = decltype(call(std::declval<Ours&>()));
  static_assert(std::is_same_v<T, decltype(call(std::declval<Theirs&>()))>);
  constexpr int count = 20'000;
  const HostPool pool(1, 1);
  for (Ours generator : {pool.get_state(), pool.get_state(0)}) {
    double sum = 0;
    int outside = 0;
    for (int i = 0; i < count; ++i) {
      const auto value = static_cast<double>(call(generator));
      sum += value;
      outside += value < low || value >= high;
    }
    const double mean = (low + high - (std::is_integral_v<T> ? 1 : 0)) / 2;
    CHECK(outside == 0);
    CHECK(std::fabs(sum / count - mean) < 5 * (high - low) / std::sqrt(12.0 * count));
  }
}

TEST_CASE("every call has Kokkos' type and range") {
  check_range(0, 0x1p31, [](auto& g) { return g.rand(); });
  check_range(0, 7, [](auto& g) { return g.rand(7); });
  check_range(-2e9, 2e9, [](auto& g) { return g.rand(-2'000'000'000, 2'000'000'000); });
  check_range(0, 0x1p32, [](auto& g) { return g.urand(); });
  check_range(0, 3e9, [](auto& g) { return g.urand(3'000'000'000U); });
  check_range(5, 7, [](auto& g) { return g.urand(5, 7); });
  check_range(0, 0x1p63, [](auto& g) { return g.rand64(); });
  check_range(0, 7, [](auto& g) { return g.rand64(7); });
  check_range(-7, 7, [](auto& g) { return g.rand64(-7, 7); });
  check_range(0, 0x1p64, [](auto& g) { return g.urand64(); });
  check_range(0, 7, [](auto& g) { return g.urand64(7); });
  check_range(5, 7, [](auto& g) { return g.urand64(5, 7); });
  check_range(0, 1, [](auto& g) { return g.frand(); });
  check_range(0, 3, [](auto& g) { return g.frand(3); });
  check_range(-1, 3, [](auto& g) { return g.frand(-1, 3); });
  check_range(0, 1, [](auto& g) { return g.drand(); });
  check_range(0, 3, [](auto& g) { return g.drand(3); });
  check_range(-1, 3, [](auto& g) { return g.drand(3, -1); });
  check_range(0, 1, [](auto& g) { return std::erfc(g.normal() / std::sqrt(2)) / 2; });
  check_range(0, 1, [](auto& g) { return std::erfc((g.normal(5, 3) - 5) / std::sqrt(18)) / 2; });
  check_range(0, 7,
              [](auto& g) { return Kokkos::rand<std::decay_t<decltype(g)>, int>::draw(g, 7); });
  check_range(0, 1,
              [](auto& g) { return Kokkos::rand<std::decay_t<decltype(g)>, double>::draw(g); });
}

TEST_CASE("frand and drand are odd multiples of their step, so neither 0 nor 1") {
  Ours generator = HostPool(2).get_state();
  int even = 0;
  for (int i = 0; i < 1000; ++i) {
    even += std::fmod(generator.frand() * 0x1p24, 2) != 1;
    even += std::fmod(generator.drand() * 0x1p53, 2) != 1;
    even += generator.frand(1, std::nextafter(1.0F, 2.0F)) != 1;
  }
  CHECK(even == 0);
}

TEST_CASE("every way to seed gives the numbers of a krng::Pool") {
  const auto first = [](const HostPool& pool) { return pool.get_state(0).urand64(); };
  const Pool<Host> reference(42, 1);
  auto lease = reference.acquire(0);
  const auto expected = detail::next_word<std::uint64_t>(lease);

  CHECK(first(HostPool(42)) == expected);
  CHECK(first(HostPool(42, 5000)) == expected);
  CHECK(first(HostPool(Host(), 42)) == expected);
  CHECK(first(HostPool(Host(), 42, 3)) == expected);
  HostPool pool;
  pool.init(42, 3);
  CHECK(first(pool) == expected);
  CHECK(first(pool) == detail::next_word<std::uint64_t>(lease));
  pool = HostPool(42);
  CHECK(first(pool) == expected);
  CHECK(first(HostPool(0)) != expected);
}

template <class Space>
void check_fill_random() {
  const Kokkos::View<double**, Space> view("view", 100, 200);
  Kokkos::fill_random(view, compat::RandomPool<Space>(3), -1.0, 1.0);
  const std::vector<double> values = to_vector(view);
  const std::set<double> sorted(values.begin(), values.end());
  CHECK(sorted.size() == values.size());
  CHECK(std::fabs(*sorted.begin() + 0.999) <= 0.001);
  CHECK(std::fabs(*sorted.rbegin() - 0.999) < 0.001);
}

TEMPLATE_LIST_TEST_CASE("Kokkos::fill_random takes the pool", "", Spaces) {
  check_fill_random<TestType>();
}

TEST_CASE("mistakes have clear messages") {
  KRNG_CHECK_INVALID("never seeded", HostPool().get_state());
  KRNG_CHECK_INVALID("never seeded", HostPool().get_state(0));
  KRNG_CHECK_INVALID("index is out of range", HostPool(1, 3).get_state(3));
  KRNG_CHECK_INVALID("num_states is negative", HostPool(1, UINT64_MAX));
  KRNG_CHECK_INVALID("must end above its start", Ours(1).rand(0));
  KRNG_CHECK_INVALID("index is out of range", HostPool(1, 3).free_state(Ours(1, 3)));

  HostPool moved(1);
  static_cast<void>(HostPool(std::move(moved)));
  // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  KRNG_CHECK_INVALID("moved from", moved.get_state());
  KRNG_CHECK_INVALID("moved from", moved.get_state(0));
  // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
}

TEST_CASE("a NaN or an infinity goes through, as it does in Kokkos") {
  constexpr double inf = std::numeric_limits<double>::infinity();
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const auto kind = [](double x) {
    return std::isnan(x) ? 2 : std::isinf(x) ? (x > 0 ? 1 : -1) : 0;
  };
  Ours ours(1);
  Theirs theirs(1);
  for (const double a : {0.0, 3.0, inf, -inf, nan}) {
    CHECK(std::isfinite(ours.drand(a)) == std::isfinite(theirs.drand(a)));
    for (const double b : {0.0, -2.0, inf, -inf, nan}) {
      CAPTURE(a, b);
      CHECK(kind(ours.drand(a, b)) == kind(theirs.drand(a, b)));
      CHECK(kind(ours.frand(a, b)) == kind(theirs.frand(a, b)));
      CHECK(std::isfinite(ours.normal(a, b)) == std::isfinite(theirs.normal(a, b)));
    }
  }
  CHECK(std::isnan(ours.normal(0, nan)));
  CHECK(std::isinf(ours.normal(0, inf)));
}

template <class AnyPool>
void check_reseeding() {
  using AnyGenerator = typename AnyPool::generator_type;
  AnyPool pool(1);
  AnyGenerator own(7, 0);
  own.drand();
  pool.free_state(own);
  for (int launch = 0; launch < 3; ++launch) {
    auto generator = pool.get_state(0);
    CHECK(generator.urand64() == own.urand64());
    CHECK(generator.normal() == own.normal());
    pool.free_state(generator);
  }

  const auto first_after = [&](std::uint64_t seed) {
    for (int i = 0; i < Host().concurrency(); ++i) pool.free_state(AnyGenerator(seed + i, i));
    auto generator = pool.get_state();
    const std::uint64_t word = generator.urand64();
    pool.free_state(generator);
    return word;
  };
  const std::uint64_t word = first_after(100);
  CHECK(first_after(200) != word);
  CHECK(first_after(100) == word);
}

TEST_CASE("free_state reseeds a state, as it does in Kokkos") {
  check_reseeding<Kokkos::Random_XorShift64_Pool<Host>>();
  check_reseeding<HostPool>();

  const HostPool pool(1, 3);
  pool.free_state(Ours(7, 1));
  for (const int i : {0, 2}) {
    CHECK(pool.get_state(i).urand64() == HostPool(1, 3).get_state(i).urand64());
  }
}

}  // namespace
}  // namespace krng::test

// The mistakes that would repeat draws, made on the host with every way to get a generator.
// integration/misuse/ has those that end a kernel or do not compile.
#include <atomic>
#include <cmath>
#include <krng/compat/random_pool.hpp>
#include <krng/engines.hpp>
#include <krng/sequences.hpp>
#include <krng/streams/checkpoint.hpp>
#include <utility>

#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using OnHost = Kokkos::DefaultHostExecutionSpace;
using HostDropIn = compat::RandomPool<OnHost>;

TEST_CASE("a real with a fraction is no seed, step, id or index") {
  const Source source(1);
  const Streams streams(1);
  const Pool<OnHost> pool(1, 4);
  const HostDropIn drop_in(1, 4);
  for (const double x : {0.3, -0.5, 1e20, HUGE_VAL, std::nan("")}) {
    CAPTURE(x);
    const char* const seed = "a seed must be a whole number";
    KRNG_CHECK_INVALID(seed, Source(x));
    KRNG_CHECK_INVALID(seed, source.seed(x));
    KRNG_CHECK_INVALID(seed, krng::seed(x));
    KRNG_CHECK_INVALID(seed, Streams(x));
    KRNG_CHECK_INVALID(seed, Pool<OnHost>(x, 4));
    KRNG_CHECK_INVALID(seed, pool.seed(x));
    KRNG_CHECK_INVALID(seed, HostDropIn(x));
    KRNG_CHECK_INVALID(seed, HostDropIn(x, 0, 4));
    KRNG_CHECK_INVALID(seed, HostDropIn::generator_type(x));
    KRNG_CHECK_INVALID(seed, Philox4x32(x));
    KRNG_CHECK_INVALID(seed, Xoshiro256pp(x));
    KRNG_CHECK_INVALID(seed, Xorwow(x));
    KRNG_CHECK_INVALID(seed, Mrg32k3a(x));

    KRNG_CHECK_INVALID("a step must be a whole number", source.at(x));
    KRNG_CHECK_INVALID("a step must be a whole number", drop_in.get_state_for(1, x));

    const char* const id = "an id must be a whole number";
    KRNG_CHECK_INVALID(id, streams(x));
    KRNG_CHECK_INVALID(id, streams.state(x));
    KRNG_CHECK_INVALID(id, streams.pair(1, x));
    KRNG_CHECK_INVALID(id, streams.split(static_cast<float>(x)));
    KRNG_CHECK_INVALID(id, streams.engine<Xorwow>(x));
    KRNG_CHECK_INVALID(id, Pool<OnHost>(source, 4, x));
    KRNG_CHECK_INVALID(id, drop_in.get_state_for(x, 1));
    KRNG_CHECK_INVALID(id, Xorwow(1, x));

    const char* const index = "an index must be a whole number";
    KRNG_CHECK_INVALID(index, pool.acquire(x));
    KRNG_CHECK_INVALID(index, drop_in.get_state(x));
    KRNG_CHECK_INVALID(index, drop_in.get_state_for(1, 1, x));
    KRNG_CHECK_INVALID(index, Permutation(4, streams)(x));
    KRNG_CHECK_INVALID(index, LatinHypercube(4, 1, streams).point(x, 0));
    KRNG_CHECK_INVALID(index, Sobol<OnHost>(1).point(x, 0));
  }
  KRNG_CHECK_INVALID("got 0.3", streams(std::atomic<double>(0.3)));
  CHECK(source.step() == 0);
}

TEST_CASE("a whole number of any type is that number") {
  enum Plain { seven = 7 };
  const Streams streams(1);
  const std::uint32_t word = streams(7)();
  CHECK(streams(7.0)() == word);
  CHECK(streams(7.0F)() == word);
  CHECK(streams(seven)() == word);
  CHECK(streams(std::atomic<int>(7))() == word);
  CHECK(streams(std::integral_constant<short, 7>())() == word);
  CHECK(streams(-1.0)() == streams(UINT64_MAX)());
  CHECK(streams(0x1p63)() == streams(1ULL << 63)());
  CHECK(Source(1e3).at(2.0) == Source(1000).at(2));
  const HostDropIn converted = 42;
  CHECK(converted.get_state_for(1, 2)() == HostDropIn(42.0, 0).get_state_for(1.0, 2.0)());
}

TEST_CASE("a Streams that was never assigned gives no numbers") {
  const Streams unset;
  const char* const message = "was never assigned";
  KRNG_CHECK_INVALID(message, unset(0)());
  KRNG_CHECK_INVALID(message, unset(0, 1).clone());
  KRNG_CHECK_INVALID(message, unset.state(0));
  KRNG_CHECK_INVALID(message, unset.pair(0, 1)());
  KRNG_CHECK_INVALID(message, unset.split(0));
  KRNG_CHECK_INVALID(message, unset.engine<Xorwow>(0));
  KRNG_CHECK_INVALID(message, Source(unset));
  KRNG_CHECK_INVALID(message, Pool<OnHost>(unset, 4));
  KRNG_CHECK_INVALID(message, Permutation(4, unset));
  KRNG_CHECK_INVALID(message, LatinHypercube(4, 1, unset));
  KRNG_CHECK_INVALID(message, Sobol<OnHost>(1, unset));
  CHECK(Streams::from_bits(0, 1)(0)() != Streams::from_bits(1, 0)(0)());
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
TEST_CASE("a generator that was moved from gives no words until it is assigned") {
  const Streams streams(1);
  Generator first = streams(0);
  Generator second = std::move(first);
  KRNG_CHECK_INVALID("moved from", first());
  KRNG_CHECK_INVALID("moved from", first.clone());
  KRNG_CHECK_INVALID("moved from", Generator(std::move(first))());
  first = streams(1);
  std::swap(first, second);
  CHECK(first() == streams(0)());
  first = std::move(second);
  KRNG_CHECK_INVALID("moved from", second.words<4>());
  CHECK(first() == streams(1)());
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)

TEST_CASE("no generator discards its way into another's words") {
  const Pool<OnHost> pool(1, 1);
  GeneratorState state = Streams(1).state(0);
  const auto check = [](auto&& generator) {
    generator();
    for (const std::uint64_t count : {1ULL << 58, 1ULL << 63}) {
      KRNG_CHECK_INVALID("pass the last", generator.discard(count));
    }
    CHECK_NOTHROW(generator.discard((1ULL << 58) - 5));
  };
  check(Streams(1)(0));
  check(pool.acquire(0));
  check(state.acquire());
  KRNG_CHECK_INVALID("pass the last",
                     pool.acquire(0).discard(UINT64_MAX));  // it would go back by one
}

/// An engine of fewer bytes than a slot's marker has.
struct Counter {
  using result_type = std::uint32_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT32_MAX; }
  KOKKOS_FUNCTION explicit Counter(std::uint64_t seed) : count(static_cast<result_type>(seed)) {}
  KOKKOS_FUNCTION result_type operator()() { return count++; }
  result_type count;
};

TEMPLATE_TEST_CASE("a slot has one lease at a time", "", Philox4x32, Xoshiro256pp, Xorwow, Mrg32k3a,
                   Counter) {
  Pool<OnHost, TestType> pool(1, 4);
  const Pool<OnHost, TestType> reference(1, 4);
  {
    auto lease = pool.acquire(2);
    CHECK(lease() == reference.acquire(2)());
    KRNG_CHECK_INVALID("already in use", pool.acquire(2));
    KRNG_CHECK_INVALID("already in use", Pool<OnHost, TestType>(pool).acquire(2));
    CHECK(pool.acquire(1)() == reference.acquire(1)());

    const Source source(1);
    KRNG_CHECK_INVALID("a slot has a lease", pool.seed(source));
    KRNG_CHECK_INVALID("a slot has a lease", pool.resize(100));
    CHECK((source.step() == 0 && pool.size() == 4));
    if constexpr (!std::is_same_v<TestType, Counter>) {
      KRNG_CHECK_INVALID("a slot has a lease", save_bytes(pool));
      KRNG_CHECK_INVALID("a slot has a lease", load_bytes(save_bytes(reference), pool));
    }
  }
  CHECK(pool.acquire(2)() == reference.acquire(2)());
}

TEST_CASE("a state that was copied under a lease cannot spawn") {
  std::vector<GeneratorState> copies(1000);
  GeneratorState state = Streams(1).state(7);
  GeneratorState twin = state;
  {
    auto lease = state.acquire();
    std::fill(copies.begin(), copies.end(), state);
    KRNG_CHECK_INVALID("copied while it had one", copies[0].spawn());
    CHECK(state.spawn() == twin.spawn());
  }
  CHECK(state == twin);
  // The check is by a 22-bit hash of the address, which about one copy in four million passes.
  const auto is_refused = [](GeneratorState& copy) {
    return error_of([&] { return copy.spawn(); }) != "no error";
  };
  CHECK(std::count_if(copies.begin(), copies.end(), is_refused) >= 999);
}

TEST_CASE("a state that has drawn very many words still spawns under its lease") {
  for (const std::uint64_t count : {(1ULL << 35) - 4, 1ULL << 35, 1ULL << 57}) {
    GeneratorState state = Streams(1).state(7);
    state.acquire().discard(count);
    GeneratorState twin = state;
    {
      auto lease = state.acquire();
      lease();
      for (int k = 0; k < 3; ++k) CHECK(state.spawn() == twin.spawn());
    }
    twin.acquire()();
    CHECK(state == twin);
  }
}

}  // namespace
}  // namespace krng::test

// What every engine must do.
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/uniform_int.hpp>
#include <krng/engines.hpp>
#include <krng/streams/pool.hpp>
#include <random>
#include <set>

#include "support/errors.hpp"
#include "support/spaces.hpp"
#include "words.hpp"

namespace krng::test {
namespace {

using Engines =
    std::tuple<Philox4x32, Xoshiro256pp, Xorwow, Mrg32k3a, RocrandXorwow, RocrandMrg32k3a>;

TEMPLATE_LIST_TEST_CASE("discard equals drawing, on both sides of the switch to a jump", "",
                        Engines) {
  static_assert(std::is_trivially_copyable_v<TestType>);
  for (const std::uint64_t count : {0, 1, 2, 3, 4, 5, 127, 128, 8191, 8192, 100'003}) {
    TestType drawn(7, 3, 1);
    TestType skipped = drawn;
    for (std::uint64_t i = 0; i < count; ++i) drawn();
    skipped.discard(count);
    CHECK(drawn == skipped);
    CHECK(drawn() == skipped());
    skipped();
    CHECK(drawn != skipped);
  }
}

TEMPLATE_LIST_TEST_CASE("an engine serves the standard's distributions and krng's", "", Engines) {
  constexpr int count = 20'000;
  TestType engine(5);
  double dice = 0;
  double gammas = 0;
  for (int i = 0; i < count; ++i) {
    dice += std::uniform_int_distribution<int>(1, 6)(engine);
    gammas += Gamma<double>{2.5}(engine);
  }
  CHECK(std::fabs(dice / count - 3.5) < 5 * std::sqrt(35.0 / 12 / count));
  CHECK(std::fabs(gammas / count - 2.5) < 5 * std::sqrt(2.5 / count));
}

TEMPLATE_LIST_TEST_CASE("a pool continues, and its slots depend on their ids alone", "", Engines) {
  using HostPool = Pool<Kokkos::DefaultHostExecutionSpace, TestType>;
  const HostPool whole(42, 100);
  const HostPool part(42, 10, 90);
  std::set<std::uint64_t> seen;
  for (int i = 0; i < 10; ++i) {
    auto lease = part.acquire(i);
    for (int k = 0; k < 5; ++k) {
      const std::uint64_t word = lease();
      CHECK(whole.acquire(90 + i)() == word);
      seen.insert(word);
    }
  }
  CHECK(seen.size() == 50);
}

TEMPLATE_LIST_TEST_CASE("Xoshiro256pp's streams are the same on every backend", "", Spaces) {
  std::vector<Start> starts = many_starts();
  starts.resize(44);
  std::vector<std::uint64_t> expected;
  for (const auto& [seed, stream, offset] : starts) {
    Xoshiro256pp engine(seed);
    engine.discard(offset);
    engine.jump(stream);
    for (int k = 0; k < words_per_start; ++k) expected.push_back(engine());
  }
  CHECK(words_on<TestType, Xoshiro256pp>(starts) == expected);
}

TEST_CASE("Xoshiro256pp takes its state from a generator of Streams") {
  Generator generator = Streams(1)(5);
  const auto state = Xoshiro256pp(Streams(1)(5)).state();
  for (int i = 0; i < 8; ++i) CHECK(state[i] == generator());
}

TEST_CASE("a state that would give zeros for ever is refused") {
  KRNG_CHECK_INVALID("must not all be zero", Xoshiro256pp::from_state({}));
  KRNG_CHECK_INVALID("must not all be zero", Xorwow::from_state({0, 0, 0, 0, 0, 9}));
  KRNG_CHECK_INVALID("not all zero", Mrg32k3a::from_state({1, 1, 1, 0, 0, 0}));
  KRNG_CHECK_INVALID("the same word for ever", Mrg32k3a(0xAAAAAAAA55555555));
  KRNG_CHECK_INVALID("the same word for ever", RocrandMrg32k3a(0xAAAAAAAA55555555));
  KRNG_CHECK_INVALID("below its modulus", Mrg32k3a::from_state({1, 1, 0xFFFFFFFF, 1, 1, 1}));
}

}  // namespace
}  // namespace krng::test

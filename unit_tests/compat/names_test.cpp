// The drop-in under Kokkos' names, and get_state_for.
#include <algorithm>
#include <krng/compat.hpp>
#include <set>
#include <vector>

#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Cpu = Kokkos::DefaultHostExecutionSpace;

// A program may tell Kokkos' pools apart, so no two names may be one type.
static_assert(
    !std::is_same_v<compat::Random_XorShift64_Pool<>, compat::Random_XorShift1024_Pool<>>);
static_assert(!std::is_same_v<compat::Random_XorShift1024<Cpu>, compat::Random_SFC64<Cpu>>);
static_assert(std::is_same_v<compat::Random_SFC64<Cpu>::pool_type, compat::Random_SFC64_Pool<Cpu>>);

/// A program that names both types. It is compiled for Kokkos' classes too.
template <template <class> class Pool, template <class> class Generator>
std::vector<double> program() {
  static_assert(std::is_same_v<typename Pool<Cpu>::generator_type, Generator<Cpu>>);
  Pool<Cpu> pool;
  pool = Pool<Cpu>(42);
  Generator<Cpu> gen = pool.get_state(0);
  std::vector<double> values{gen.drand(), gen.normal(1, 2),
                             Kokkos::rand<Generator<Cpu>, double>::draw(gen, 5)};
  pool.free_state(gen);
  const Kokkos::View<double*, Cpu> view("view", 100);
  Kokkos::fill_random(view, pool, 1.0, 2.0);
  CHECK(std::set<double>(view.data(), view.data() + 100).size() == 100);
  return values;
}

TEST_CASE("each of Kokkos' names gives the drop-in's numbers") {
  const auto ours = program<compat::RandomPool, compat::RandomGenerator>();
  CHECK(program<compat::Random_XorShift64_Pool, compat::Random_XorShift64>() == ours);
  CHECK(program<compat::Random_XorShift1024_Pool, compat::Random_XorShift1024>() == ours);
  CHECK(program<compat::Random_SFC64_Pool, compat::Random_SFC64>() == ours);
  CHECK(program<Kokkos::Random_XorShift1024_Pool, Kokkos::Random_XorShift1024>() != ours);

  const compat::Random_XorShift64_Pool deduced(42);
  static_assert(std::is_same_v<decltype(deduced), const compat::Random_XorShift64_Pool<>>);
  const compat::Random_XorShift64_Pool<Cpu> pool(42, 4);
  pool.free_state(compat::Random_XorShift64<Cpu>(9, 2));
  CHECK(pool.get_state(2).urand64() == Xoshiro256pp(9)());
}

TEST_CASE("SFC64's offset and comparisons work as Kokkos' do") {
  using Sfc = compat::Random_SFC64_Pool<Cpu>;
  const Sfc whole(42, 10);
  const Sfc part(Cpu(), 42, 6, 4);
  CHECK((part == Sfc(42, 6, 4) && whole == Sfc(42, 0, 10) && Sfc() == Sfc()));
  CHECK((part != Sfc(42, 5, 4) && part != Sfc(43, 6, 4) && part != Sfc()));
  CHECK((part.get_state(1) == whole.get_state(7) && part.get_state(1) != whole.get_state(1)));
  const std::uint64_t word = part.get_state(1).urand64();
  CHECK((part.get_state(1) != whole.get_state(7) && part != Sfc(42, 6, 4)));
  CHECK(word == whole.get_state(7).urand64());
  CHECK(part.get_state().urand64() != whole.get_state().urand64());
}

template <class Pool>
struct DrawFor {
  Pool pool;
  std::uint64_t* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    pool.get_state().drand();
    auto gen = pool.get_state_for(i / 64 << (i % 2 * 40), i % 64 << (i % 3 * 29));
    out[2 * i] = gen.urand64();
    out[2 * i + 1] = gen.urand64();
    pool.free_state(gen);
  }
};

/// As RandomPool's entry defines it.
Xoshiro256pp engine_for(std::uint64_t seed, std::uint64_t id, std::uint64_t step,
                        std::uint64_t use = 0) {
  const Streams family = Source(seed).at(0);
  auto block = Philox4x32::at_block(family.key() ^ step, family.mask() ^ id, (25ULL << 56) + use);
  Xoshiro256pp::State state{};
  for (int w = 0; w < 4; ++w) state[w] = block();
  // Xoshiro256pp(x) has SplitMix64's outputs from the seed x as its words.
  const auto first = Xoshiro256pp(state[0] | std::uint64_t{state[1]} << 32).state();
  const auto second = Xoshiro256pp(state[2] | std::uint64_t{state[3]} << 32).state();
  for (int w = 0; w < 4; ++w) state[4 + w] = w < 2 ? first[w] : second[w];
  return Xoshiro256pp::from_state(state);
}

TEMPLATE_LIST_TEST_CASE("get_state_for depends on the seed, the id and the step alone", "",
                        Spaces) {
  constexpr std::int64_t count = 4096;
  std::vector<std::uint64_t> expected;
  std::set<std::pair<std::uint64_t, std::uint64_t>> arguments;
  for (std::uint64_t i = 0; i < count; ++i) {
    const auto [id, step] =
        *arguments.emplace(i / 64 << (i % 2 * 40), i % 64 << (i % 3 * 29)).first;
    Xoshiro256pp engine = engine_for(42, id, step);
    expected.insert(expected.end(), {engine(), engine()});
  }
  CHECK(std::set(expected.begin(), expected.end()).size() == 2 * arguments.size());

  using Pool = compat::Random_SFC64_Pool<TestType>;
  const Kokkos::View<std::uint64_t*, TestType> out("out", 2 * count);
  for (const Pool& pool : {Pool(42), Pool(42, 0), Pool(42, 1000, 5)}) {
    Kokkos::parallel_for(Range<TestType>(0, count), DrawFor<Pool>{pool, out.data()});
    CHECK(to_vector(out) == expected);
    CHECK(pool.get_state_for(0, 0).urand64() == expected[0]);  // on the host, for any pool
  }
  KRNG_CHECK_INVALID("never seeded", Pool().get_state_for(0, 0));
}

TEST_CASE("each use in a step has numbers of its own") {
  const compat::Random_XorShift64_Pool<> pool(42, 0);
  for (const std::uint64_t use : {0ULL, 1ULL, 2ULL, (1ULL << 56) - 1}) {
    CHECK(pool.get_state_for(5, 6, use).urand64() == engine_for(42, 5, 6, use)());
  }
  KRNG_CHECK_INVALID("use must be from 0 to 2^56 - 1; got -1", pool.get_state_for(5, 6, -1));
}

}  // namespace
}  // namespace krng::test

#include <cstring>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/streams/generator_state.hpp>
#include <krng/streams/streams.hpp>
#include <set>
#include <type_traits>

#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

static_assert(sizeof(GeneratorState) == 24 && std::is_trivially_copyable_v<GeneratorState> &&
              std::has_unique_object_representations_v<GeneratorState>);
static_assert(!std::is_copy_constructible_v<GeneratorState::Lease>);

constexpr int travellers = 300;

/// Each launch takes a gamma, whose appetite varies, and moves every state to the next place.
template <class Space>
std::vector<double> last_draws_of_travellers(const Streams& streams, int launches) {
  Kokkos::View<GeneratorState*, Space> from("from", travellers);
  Kokkos::View<GeneratorState*, Space> to("to", travellers);
  const Kokkos::View<double*, Space> out("out", travellers);
  for (int launch = 0; launch < launches; ++launch, std::swap(from, to)) {
    Kokkos::parallel_for(
        Range<Space>(0, travellers), KOKKOS_LAMBDA(std::int64_t i) {
          GeneratorState state = launch == 0 ? streams.state(i) : from(i);
          state.acquire()();
          out((i + travellers - launch) % travellers) = Gamma<double>(0.7, 1)(state.acquire());
          to((i + 1) % travellers) = state;
        });
  }
  return to_vector(out);
}

TEMPLATE_LIST_TEST_CASE("a state that moves gives the words of streams(id)", "", Spaces) {
  const Streams streams(3);
  std::vector<double> expected(travellers);
  for (int id = 0; id < travellers; ++id) {
    Generator generator = streams(id);
    for (int launch = 0; launch < 5; ++launch) {
      generator();
      expected[id] = Gamma<double>(0.7, 1)(generator);
    }
  }
  CHECK(last_draws_of_travellers<TestType>(streams, 5) == expected);
}

TEST_CASE("a state resumes at the very word, through its bytes too") {
  GeneratorState state = Streams(1).state(UINT64_MAX);
  Generator generator = Streams(1)(UINT64_MAX);
  for (const std::uint64_t skipped : {0ULL, 1ULL, 2ULL, 3ULL, 4ULL, 5ULL, 1ULL << 40}) {
    {
      auto lease = state.acquire();
      lease.discard(skipped);
      generator.discard(skipped);
      CHECK(normal<float>(lease) == normal<float>(generator));
    }
    unsigned char bytes[sizeof(state)];
    std::memcpy(bytes, &state, sizeof(state));
    state = GeneratorState();
    std::memcpy(&state, bytes, sizeof(state));
    CHECK(state.acquire()() == generator());
  }
}

TEST_CASE("no two particles of a tree share their words") {
  std::vector<GeneratorState> tree{Streams(1).state(0), Streams(1).state(1)};
  while (tree.size() < 1 << 14) {
    for (std::size_t i = 0, parents = tree.size(); i < parents; ++i) {
      if (i % 3 == 0) tree[i].acquire()();
      tree.push_back(tree[i].spawn());
    }
  }
  std::set<std::uint64_t> seen;
  for (GeneratorState& state : tree) {
    auto lease = state.acquire();
    for (int k = 0; k < 4; ++k) seen.insert(detail::next_word<std::uint64_t>(lease));
  }
  CHECK(seen.size() == 4 * tree.size());
}

TEST_CASE("spawning during a lease leaves the lease alone, and both moves count") {
  GeneratorState state = Streams(1).state(7);
  GeneratorState twin = state;
  Generator generator = Streams(1)(7);
  {
    auto lease = state.acquire();
    CHECK(lease() == generator());
    CHECK(state.spawn() == twin.spawn());
    CHECK(state.spawn() == twin.spawn());
    CHECK(lease() == generator());
  }
  generator.discard(8);
  CHECK(state.acquire()() == generator());
}

TEST_CASE("a state that is assigned during a lease is not moved by it") {
  GeneratorState state = Streams(1).state(7);
  {
    auto lease = state.acquire();
    lease();
    state = Streams(1).state(8);
  }
  CHECK(state == Streams(1).state(8));
}

TEST_CASE("a state that is not set, or is in use, is an error to acquire") {
  GeneratorState unset;
  KRNG_CHECK_INVALID("never set", unset.acquire());
  KRNG_CHECK_INVALID("never set", unset.spawn());
  auto garbage = Kokkos::bit_cast<GeneratorState>(Kokkos::Array<std::int64_t, 3>{-1, -1, -1});
  KRNG_CHECK_INVALID("damaged", garbage.acquire());

  GeneratorState state = Streams(0).state(0);
  auto lease = state.acquire();
  GeneratorState copy = state;
  KRNG_CHECK_INVALID("has a lease already", state.acquire());
  KRNG_CHECK_INVALID("copied while it had one", copy.acquire());
  KRNG_CHECK_INVALID("pass the last", lease.discard(std::uint64_t{1} << 58));
  KRNG_CHECK_INVALID("pass the last", lease.discard(UINT64_MAX));
}

}  // namespace
}  // namespace krng::test

// by_id and carried, against streams(id) and acquire() in a plain loop on the host.
#include <cstdint>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/parallel_reduce.hpp>
#include <krng/algorithms/particles.hpp>
#include <krng/distributions.hpp>
#include <vector>

#include "appetites.hpp"
#include "own_distribution.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Hashes = std::vector<std::uint64_t>;

constexpr int n = 2500;
constexpr int margin = 13;  // the loops leave out this many items at each end

template <class Space, class T>
Kokkos::View<T*, Space> to_view(const std::vector<T>& values) {
  const Kokkos::View<T*, Space> view("test", values.size());
  Kokkos::deep_copy(view, Kokkos::View<const T*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}

/// Small, negative and huge ids, in no order.
std::vector<std::int64_t> make_ids() {
  std::vector<std::int64_t> ids(n);
  for (int i = 0; i < n; ++i)
    ids[i] = static_cast<std::int64_t>(i * 0x9E3779B97F4A7C15) >> i % 3 * 24;
  return ids;
}

/// States with their own keys, at any word. Some are about to cross a multiple of 2^32 blocks.
std::vector<GeneratorState> make_states(bool is_ragged) {
  std::vector<GeneratorState> states(n);
  for (int i = 0; i < n; ++i) {
    states[i] = Streams(4).state(i).spawn();
    if (is_ragged)
      states[i].acquire().discard(i % 5 == 0 ? (std::uint64_t{1} << 36) - i % 16 : i * i % 11);
  }
  return states;
}

/// What a body computes from what it is given.
struct Work {
  template <class Engine>
  KOKKOS_FUNCTION std::uint64_t operator()(std::int64_t i, Engine& engine) const {
    if (i % 97 == 0) engine.discard(i % 7);
    return feed(appetite, i, engine);
  }
  template <class T, std::size_t N>
  KOKKOS_FUNCTION std::uint64_t operator()(std::int64_t /*i*/, const Kokkos::Array<T, N>& z) const {
    return hash_of(z);
  }

  Appetite appetite = Appetite::one_word;
};

template <class Engine>
std::uint64_t by_definition(const Work& work, std::int64_t i, Engine& engine) {
  return work(i, engine);
}

template <class Engine, int N, class Distribution>
std::uint64_t by_definition(const Work& work, std::int64_t i, Engine& engine,
                            const Draws<N, Distribution>& wanted) {
  const auto values = draw<N>(wanted.distribution, engine);
  return work(i, values);
}

/// It changes its own id before it draws, which must not change its numbers.
struct ChangeId {
  template <class Given>
  KOKKOS_FUNCTION void operator()(std::int64_t i, Given& given) const {
    ids[i] = 0;
    out[i] += work(i, given);
  }

  Work work;
  std::int64_t* ids;
  std::uint64_t* out;
};

template <class Space, class... Wanted>
void check_ids(const Work& work, const Wanted&... wanted) {
  const auto ids = make_ids();
  Hashes expected(n);
  for (int i = margin; i < n - margin; ++i) {
    Generator generator = Streams(4)(ids[i]);
    expected[i] = by_definition(work, i, generator, wanted...);
  }
  on_each_simd_path([&] {
    const auto tag = to_view<Space>(ids);
    const auto out = to_view<Space>(Hashes(n));
    krng::parallel_for(Range<Space>(margin, n - margin), by_id(Streams(4), tag), wanted...,
                       ChangeId{work, tag.data(), out.data()});
    CHECK(same_bits(to_vector(out), expected));
  });
}

/// Before it draws, an item may spawn a child, or make that child its own state.
KOKKOS_FUNCTION std::uint64_t breed(std::int64_t i, GeneratorState& state) {
  if (i % 7 > 1) return 0;
  GeneratorState child = state.spawn();
  if (i % 7 == 1) state = child;
  return child.acquire()();
}

struct Breed {
  template <class Given>
  KOKKOS_FUNCTION void operator()(std::int64_t i, Given& given) const {
    out[i] += breed(i, states[i]);
    out[i] += work(i, given);
  }

  Work work;
  GeneratorState* states;
  std::uint64_t* out;
};

template <class Space, class... Wanted>
void check_states(const Work& work, const Wanted&... wanted) {
  for (const bool is_ragged : {false, true}) {
    CAPTURE(is_ragged);
    auto moved = make_states(is_ragged);
    Hashes expected(n);
    for (int launch = 0; launch < 2; ++launch) {
      for (int i = margin; i < n - margin; ++i) {
        auto lease = moved[i].acquire();
        expected[i] += breed(i, moved[i]);
        expected[i] += by_definition(work, i, lease, wanted...);
      }
    }
    on_each_simd_path([&] {
      const auto states = to_view<Space>(make_states(is_ragged));
      const auto out = to_view<Space>(Hashes(n));
      for (int launch = 0; launch < 2; ++launch) {
        krng::parallel_for(Range<Space>(margin, n - margin), carried(states), wanted...,
                           Breed{work, states.data(), out.data()});
      }
      CHECK(same_bits(to_vector(out), expected));
      CHECK(same_bits(to_vector(states), moved));
    });
  }
}

template <class Space, class... Wanted>
void check_both(const Work& work, const Wanted&... wanted) {
  check_ids<Space>(work, wanted...);
  check_states<Space>(work, wanted...);
}

TEMPLATE_LIST_TEST_CASE("an item gets the words of its id or of its state", "", Spaces) {
  for (const Appetite appetite : appetites) {
    CAPTURE(appetite);
    check_both<TestType>(Work{appetite});
  }
}

TEMPLATE_LIST_TEST_CASE("an item gets draw<N> of its id or of its state", "", Spaces) {
  check_both<TestType>(Work(), draws<3>(Normal<double>{}));
  check_both<TestType>(Work(), draws<99>(Normal<float>{}));
  check_both<TestType>(Work(), draws<6>(UniformInt<std::uint32_t>{0, 3'000'000'000}));
  check_both<TestType>(Work(), draws<2>(Gamma<double>{0.4}));
  check_both<TestType>(Work(), draws<3>(OwnDistribution{7}));
}

struct Particle {
  double id;  // as some codes keep it
  GeneratorState state;
};

struct IdOf {
  KOKKOS_FUNCTION double operator()(int i) const { return particles[i].id; }
  const Particle* particles;
};

struct StateOf {
  KOKKOS_FUNCTION GeneratorState& operator()(int i) const { return particles[i].state; }
  Particle* particles;
};

struct AddFirstWord {
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, Generator& generator,
                                  std::uint64_t& sum) const {
    sum += generator();
  }
};

TEMPLATE_LIST_TEST_CASE("a reduction takes functors, under any schedule", "", Spaces) {
  std::vector<Particle> all(n);
  std::uint64_t expected = 0;
  for (int i = 0; i < n; ++i) {
    all[i] = {3.0 * i, Streams(4).state(3 * i)};
    expected += Streams(4)(3 * i)();
  }
  for (const int chunk : {1, 37, 512, 1100}) {
    CAPTURE(chunk);
    const auto particles = to_view<TestType>(all);
    // It starts below 0, as the index of a ghost cell may.
    const Kokkos::RangePolicy<TestType, Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::IndexType<int>>
        range(-5, n - 5, Kokkos::ChunkSize(chunk));
    std::uint64_t sum = 0;
    krng::parallel_reduce(range, by_id(Streams(4), IdOf{particles.data() + 5}), AddFirstWord(),
                          sum);
    CHECK(sum == expected);
    krng::parallel_reduce(range, carried(StateOf{particles.data() + 5}), AddFirstWord(), sum);
    CHECK(sum == expected);
  }
}

TEST_CASE("each loop by id takes one step, unless its range leaves the View") {
  // A count runs where the View is.
  const auto tag = to_view<Kokkos::HostSpace>(std::vector<int>{8, 9});
  krng::seed(5);
  const Source source = default_source();
  const auto ids = by_id(source, tag);
  const auto first_words = [&](int step) {
    return std::uint64_t{source.at(step)(8)()} + source.at(step)(9)();
  };
  std::uint64_t sum = 0;
  krng::parallel_reduce(2, ids, AddFirstWord(), sum);
  CHECK(sum == first_words(0));
  krng::parallel_reduce(0, ids, AddFirstWord(), sum);
  KRNG_CHECK_INVALID("from 0 to 3 leaves the View of ids or states, whose size is 2",
                     krng::parallel_reduce(3, ids, AddFirstWord(), sum));
  KRNG_CHECK_INVALID("from -1 to 2 leaves",
                     krng::parallel_reduce(Range<Kokkos::DefaultHostExecutionSpace>(-1, 2), ids,
                                           AddFirstWord(), sum));
  krng::parallel_reduce(2, by_id(tag), AddFirstWord(), sum);
  CHECK(sum == first_words(2));
  CHECK(source.step() == 3);

  const Kokkos::View<GeneratorState*, Kokkos::HostSpace> states("states", 2);
  KRNG_CHECK_INVALID("leaves the View",
                     krng::parallel_reduce(3, carried(states), AddFirstWord(), sum));
}

}  // namespace
}  // namespace krng::test

// The digests of by_id, carried, variates, pair_variates, a long draws<N> and the draws for a cell.
//
// Each item gives a 64-bit hash h, which starts at 0. Each word w that it *folds* changes h to
// 0x100000001B3 h + w. Item i has the id 0x9E3779B97F4A7C15 i.
//
// - `by_id/words`: Each of 600 items folds 1 + i mod 23 words.
// - `by_id/normal`, `long`: Each folds `draws<3>` of `Normal<double>{}`, or `draws<101>` of
//   `Uniform<float>{}`.
// - `carried/normal`, `long`: Item i carries the first child of `streams.state(i)`, through a
//   launch that folds words as above, one that folds those values, and the first again.
// - `variates/float`, `double`: For i below 300, `streams(i)` skips i mod 4 words. The item folds i
//   standard normal values, and then the next word.
// - `pair_variates/normal`: For i below 150, the item folds a `Normal<double>{}` for i neighbours,
//   of which number k is item i div 2 + k.
// - `cell/shuffle`: Row i of 600 holds 0 to 23, and `streams(i)` shuffles the first i mod 25 of
//   them.
// - `cell/draws`: For i below 600, `streams(i)` gives `distinct_indices<3>` of 3 + i mod 20,
//   `round_randomly` of (i - 300) / 64, and a `new_id`, which the item folds.
#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/pair_variates.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/shuffle_in_kernel.hpp>
#include <krng/algorithms/variates.hpp>
#include <krng/distributions/new_id.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/round_randomly.hpp>
#include <krng/distributions/uniform.hpp>
#include <vector>

#include "../buffer.hpp"
#include "../recipe.hpp"
#include "../sections.hpp"

namespace krng::catalog {

inline constexpr int particle_count = 600;

struct SpreadId {
  KOKKOS_FUNCTION std::uint64_t operator()(std::int64_t i) const {
    return static_cast<std::uint64_t>(first + i) * 0x9E3779B97F4A7C15;
  }
  std::int64_t first = 0;
};

struct StateAt {
  KOKKOS_FUNCTION GeneratorState& operator()(std::int64_t i) const { return states[i]; }
  GeneratorState* states;
};

KOKKOS_FORCEINLINE_FUNCTION std::uint64_t folded(std::uint64_t hash, std::uint64_t word) {
  return hash * 0x100000001B3 + word;
}

/// Folds 1 + i mod 23 words of the item's generator, or all its values.
struct FoldParticle {
  KOKKOS_FUNCTION void operator()(std::int64_t i, Generator& generator) const {
    out[i] = 0;
    for (int k = 0; k <= i % 23; ++k) out[i] = folded(out[i], generator());
  }

  template <class T, std::size_t N>
  KOKKOS_FUNCTION void operator()(std::int64_t i, const Kokkos::Array<T, N>& values) const {
    std::uint64_t hash = 0;
    for (std::size_t k = 0; k < N; ++k) hash = folded(hash, word_of(values[k]));
    out[i] = hash;
  }

  std::uint64_t* out;
};

namespace {

template <class Space, class... Arguments>
Words folded_by(const Arguments&... arguments) {
  const Buffer<Space> buffer(particle_count * sizeof(std::uint64_t));
  krng::parallel_for("krng::catalog",
                     Kokkos::RangePolicy<Space, Kokkos::LaunchBounds<detail::most_block_threads>>(
                         0, particle_count),
                     arguments..., FoldParticle{buffer.template as<std::uint64_t>()});
  return buffer.words();
}

template <class Space, class... Wanted>
Words from_ids(const Streams& streams, Wanted... wanted) {
  return folded_by<Space>(by_id(streams, SpreadId{}), wanted...);
}

/// A launch with generators, one with values, and the first again.
template <class Space, class Wanted>
Words from_carried(const Streams& streams, Wanted wanted) {
  std::vector<GeneratorState> first(particle_count);
  for (int i = 0; i < particle_count; ++i) first[i] = streams.state(i).spawn();
  const Buffer<Space> buffer(first);
  const auto states = carried(StateAt{buffer.template as<GeneratorState>()});
  Words words = folded_by<Space>(states);
  append(words, folded_by<Space>(states, wanted));
  append(words, folded_by<Space>(states));
  return words;
}

template <class Space, class T>
Words from_variates(const Streams& streams) {
  return returned_by<Space>(
      KOKKOS_LAMBDA(std::int64_t i) {
        Generator generator = streams(i);
        generator.discard(i % 4);
        auto z = variates(Normal<T>{}, generator);
        std::uint64_t hash = 0;
        for (int k = 0; k < i; ++k) hash = folded(hash, word_of(z()));
        return folded(hash, generator());
      },
      particle_count / 2);
}

template <class Space>
Words from_neighbours(const Streams& streams) {
  return returned_by<Space>(
      KOKKOS_LAMBDA(std::int64_t i) {
        const int count = static_cast<int>(i);
        const auto z =
            pair_variates(Normal<double>{}, streams, SpreadId{}(i), count, SpreadId{i / 2});
        std::uint64_t hash = 0;
        for (int k = 0; k < count; ++k) hash = folded(hash, word_of(z(k)));
        return hash;
      },
      particle_count / 4);
}

}  // namespace

template <class Space>
Words shuffled_cells(const Streams& streams) {
  constexpr int width = 24;
  const ViewIn<Space, int**> lists("krng::catalog", particle_count, width);
  launch<Space>(
      particle_count, KOKKOS_LAMBDA(int i) {
        for (int k = 0; k < width; ++k) lists(i, k) = k;
        krng::shuffle(Kokkos::subview(lists, i, Kokkos::pair(0, i % (width + 1))), streams(i));
      });
  return row_major(lists);
}

template <class Space>
Words drawn_in_cells(const Streams& streams) {
  return returned_by<Space>(
      KOKKOS_LAMBDA(int i) {
        Generator generator = streams(i);
        const auto indices = distinct_indices<3>(3 + i % 20, generator);
        std::uint64_t hash = 0;
        for (int k = 0; k < 3; ++k) hash = folded(hash, indices[k]);
        hash = folded(hash, round_randomly<std::int64_t>((i - 300) * 0x1p-6, generator));
        return folded(hash, new_id(generator));
      },
      particle_count);
}

KRNG_CATALOG_SECTION(add_particles) {
  using Three = Draws<3, Normal<double>>;
  using Many = Draws<101, Uniform<float>>;
  append(backend.calls, {{"by_id", "words", from_ids<Space>},
                         {"by_id", "normal", from_ids<Space, Three>, Three{}},
                         {"by_id", "long", from_ids<Space, Many>, Many{}},
                         {"carried", "normal", from_carried<Space, Three>, Three{}},
                         {"carried", "long", from_carried<Space, Many>, Many{}},
                         {"variates", "float", from_variates<Space, float>},
                         {"variates", "double", from_variates<Space, double>},
                         {"pair_variates", "normal", from_neighbours<Space>},
                         {"cell", "shuffle", shuffled_cells<Space>},
                         {"cell", "draws", drawn_in_cells<Space>}});
}

}  // namespace krng::catalog

// The digests of krng::parallel_for and krng::parallel_reduce. They cover raw words, since equal
// words give equal values in any sampler. The digests of krng::draws and krng::per_element cover
// values, because a CPU makes those by SIMD.
//
// The keys that start with `parallel_for/` and `parallel_reduce/` cover the raw words that those
// calls give each item. An item sets a 64-bit value h to its first output. It then draws 1000 more
// outputs if h is a multiple of 64, and else h mod 41 more. Each such output w changes h to
// 0x100000001B3 h + w. `parallel_for` gives every item's h in row-major order, and
// `parallel_reduce` gives their sum.
//
// - `range`, `box2` to `box6`: 4096 points of rank r, from -e/2 up to e/2 in dimension d, where e =
//   2^((12 + d) div r) and d counts from 0
// - `pool`, `xoshiro256pp_pool`: 4096 slots, in three launches
//
// The keys that start with `draws/` cover `draws<3>` for 4096 items. Those that start with
// `per_element/` cover a fill of 70001 elements, where m is the element's index modulo 61.
//
// - `draws/normal`, `draws/gamma`: `Normal{}` and `Gamma{0.5}` over a range from 0
// - `draws/box2`: `Normal{}` over a box of 64 x 64 from the origin
// - `draws/pool`: `UniformInt{0, 3 x 2^62}` from a pool, in three launches
// - `draws/sum`: the sum of the bits of `draws/normal`, by `parallel_reduce`
// - `per_element/normal`, `gamma`, `poisson`, `uniform_int`: `Normal{1, m / 4}`, `Gamma{m / 8}`,
//   `Poisson{1.5 m}` and `UniformInt{0, 2^58 m}`
#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/parallel_reduce.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/poisson.hpp>
#include <krng/distributions/uniform_int.hpp>
#include <krng/engines/xoshiro256pp.hpp>

#include "../buffer.hpp"
#include "../recipe.hpp"
#include "../sections.hpp"

namespace krng::catalog {

/// An item's first output chooses how many more it draws, so that neighbouring items differ, and
/// a few draw many.
template <class Engine>
KOKKOS_FUNCTION std::uint64_t fold_outputs(Engine& engine) {
  std::uint64_t hash = engine();
  const std::uint64_t more = hash % 64 == 0 ? 1000 : hash % 41;
  for (std::uint64_t k = 0; k < more; ++k) hash = hash * 0x100000001B3 + engine();
  return hash;
}

/// A box of item_count points around the origin. Its extents are powers of two, the larger last.
template <int rank, class = std::make_index_sequence<rank>>
struct Box;

template <int rank, std::size_t... d>
struct Box<rank, std::index_sequence<d...>> {
  static_assert(item_count == 1 << 12);
  KOKKOS_FUNCTION static constexpr int extent(int dimension) {
    return 1 << (12 + dimension) / rank;
  }

  template <class Space>
  static auto policy() {
    if constexpr (rank == 1) {
      return Kokkos::RangePolicy<Space, Kokkos::IndexType<int>>(-extent(0) / 2, extent(0) / 2);
    } else {
      return Kokkos::MDRangePolicy<Space, Kokkos::Rank<rank>, Kokkos::IndexType<int>>(
          {-extent(d) / 2 ...}, {extent(d) / 2 ...});
    }
  }

  KOKKOS_FUNCTION void operator()(detail::Repeat<int, d>... i, Generator& generator) const {
    int place = 0;
    ((place = place * extent(d) + i + extent(d) / 2), ...);
    out[place] = fold_outputs(generator);
  }

  KOKKOS_FUNCTION void operator()(detail::Repeat<int, d>... /*i*/, Generator& generator,
                                  std::uint64_t& sum) const {
    sum += fold_outputs(generator);
  }

  std::uint64_t* out;
};

struct FoldSlot {
  template <class Engine>
  KOKKOS_FUNCTION void operator()(std::int64_t i, Engine& engine) const {
    out[i] = fold_outputs(engine);
  }
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, Generator& generator,
                                  std::uint64_t& sum) const {
    sum += fold_outputs(generator);
  }

  std::uint64_t* out;
};

inline constexpr int draws_per_item = 3;

/// The side of the square box of "draws/box2", which has item_count points.
inline constexpr int draws_side = 64;

struct KeepDraws {
  template <class T>
  using Values = Kokkos::Array<T, draws_per_item>;

  template <class T>
  KOKKOS_FUNCTION void operator()(std::int64_t i, const Values<T>& values) const {
    for (int k = 0; k < draws_per_item; ++k) out[i * draws_per_item + k] = word_of(values[k]);
  }
  KOKKOS_FUNCTION void operator()(std::int64_t i, std::int64_t j,
                                  const Values<double>& values) const {
    (*this)(i* draws_side + j, values);
  }
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, const Values<double>& values,
                                  std::uint64_t& sum) const {
    for (int k = 0; k < draws_per_item; ++k) sum += word_of(values[k]);
  }

  std::uint64_t* out;
};

namespace {

/// The words that a Body writes, `each` for an item, in a krng::parallel_for with these arguments.
template <class Body, int each = 1, class Policy, class... Types>
Words for_words(const Policy& policy, const Types&... arguments) {
  const Buffer<typename Policy::execution_space> buffer(item_count * each * sizeof(std::uint64_t));
  krng::parallel_for("krng::catalog", policy, arguments...,
                     Body{buffer.template as<std::uint64_t>()});
  return buffer.words();
}

/// The sum that a Body makes in a krng::parallel_reduce with these arguments.
template <class Body, class... Types>
Words reduced_word(const Types&... arguments) {
  std::uint64_t sum = 0;
  krng::parallel_reduce("krng::catalog", arguments..., Body{}, sum);
  return {sum};
}

template <class Space, int rank>
Words for_box(const Streams& streams) {
  return for_words<Box<rank>>(Box<rank>::template policy<Space>(), streams);
}

template <class Space, int rank>
Words reduce_box(const Streams& streams) {
  return reduced_word<Box<rank>>(Box<rank>::template policy<Space>(), streams);
}

/// Joins the words of three calls of loop(range, pool) on one pool.
template <class Space, class Engine = Philox4x32, class Loop>
Words three_launches(const Streams& streams, const Loop& loop) {
  const Pool<Space, Engine> pool(streams, item_count);
  Words words;
  for (int k = 0; k < 3; ++k) append(words, loop(Kokkos::RangePolicy<Space>(0, item_count), pool));
  return words;
}

template <class Space, class Engine>
Words for_pool(const Streams& streams) {
  return three_launches<Space, Engine>(streams, [](const auto& range, const auto& pool) {
    return for_words<FoldSlot>(range, pool);
  });
}

template <class Space>
Words reduce_pool(const Streams& streams) {
  return three_launches<Space>(streams, [](const auto& range, const auto& pool) {
    return reduced_word<FoldSlot>(range, pool);
  });
}

template <class Space, class Distribution>
Words draws_range(const Streams& streams, const Distribution& distribution) {
  return for_words<KeepDraws, draws_per_item>(Kokkos::RangePolicy<Space>(0, item_count), streams,
                                              draws<draws_per_item>(distribution));
}

template <class Space>
Words draws_square(const Streams& streams) {
  const Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>> square({0, 0}, {draws_side, draws_side});
  return for_words<KeepDraws, draws_per_item>(square, streams,
                                              draws<draws_per_item>(Normal<double>{}));
}

template <class Space>
Words draws_pool(const Streams& streams) {
  // This range makes UniformInt reject a quarter of the words.
  const UniformInt<std::uint64_t> wasteful{0, std::uint64_t{3} << 62};
  return three_launches<Space>(streams, [&](const auto& range, const auto& pool) {
    return for_words<KeepDraws, draws_per_item>(range, pool, draws<draws_per_item>(wasteful));
  });
}

template <class Space>
Words draws_sum(const Streams& streams) {
  return reduced_word<KeepDraws>(Kokkos::RangePolicy<Space>(0, item_count), streams,
                                 draws<draws_per_item>(Normal<double>{}));
}

/// Element j's last parameter is (j mod 61) units, which is exact under any compiler flags.
template <class Space, class Distribution, class Parameter, class... Leading>
Words fill_per_element(const Streams& streams, Parameter unit, Leading... leading) {
  const ViewIn<Space, Parameter*> last("krng::catalog", fill_length);
  launch<Space>(
      fill_length,
      KOKKOS_LAMBDA(std::int64_t j) { last(j) = static_cast<Parameter>(j % 61) * unit; });
  const ViewIn<Space, typename Distribution::result_type*> values("krng::catalog", fill_length);
  fill(Space(), values, streams, per_element<Distribution>(leading..., last));
  return row_major(values);
}

}  // namespace

KRNG_CATALOG_SECTION(add_kernels) {
  using Word = std::uint64_t;
  append(backend.calls,
         {{"parallel_for", "range", for_box<Space, 1>},
          {"parallel_for", "box2", for_box<Space, 2>},
          {"parallel_for", "box3", for_box<Space, 3>},
          {"parallel_for", "box4", for_box<Space, 4>},
          {"parallel_for", "box5", for_box<Space, 5>},
          {"parallel_for", "box6", for_box<Space, 6>},
          {"parallel_for", "pool", for_pool<Space, Philox4x32>},
          {"parallel_for", "xoshiro256pp_pool", for_pool<Space, Xoshiro256pp>},
          {"parallel_reduce", "range", reduce_box<Space, 1>},
          {"parallel_reduce", "box3", reduce_box<Space, 3>},
          {"parallel_reduce", "pool", reduce_pool<Space>},
          {"draws", "normal", draws_range<Space, Normal<double>>, Normal<double>{}},
          {"draws", "gamma", draws_range<Space, Gamma<double>>, Gamma<double>{0.5}},
          {"draws", "box2", draws_square<Space>},
          {"draws", "pool", draws_pool<Space>},
          {"draws", "sum", draws_sum<Space>},
          {"per_element", "normal", fill_per_element<Space, Normal<double>, double, double>, 0.25,
           1.0},
          {"per_element", "gamma", fill_per_element<Space, Gamma<double>, double>, 0.125},
          {"per_element", "poisson", fill_per_element<Space, Poisson<std::int64_t>, double>, 1.5},
          {"per_element", "uniform_int", fill_per_element<Space, UniformInt<Word>, Word, Word>,
           Word{1} << 58, Word{0}}});
}

}  // namespace krng::catalog

// The digests of krng::parallel_for and krng::parallel_reduce. They cover raw words, since equal
// words give equal values in any sampler. The digests of krng::draws and krng::per_element cover
// values, because a CPU makes those by SIMD. docs/digests.md describes them all.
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

template <class T>
struct StoreDraws {
  using Values = Kokkos::Array<T, draws_per_item>;

  KOKKOS_FUNCTION void operator()(std::int64_t i, const Values& values) const {
    for (int k = 0; k < draws_per_item; ++k) out[i * draws_per_item + k] = values[k];
  }
  KOKKOS_FUNCTION void operator()(std::int64_t i, std::int64_t j, const Values& values) const {
    (*this)(i* draws_side + j, values);
  }

  T* out;
};

struct AddDraws {
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/,
                                  const Kokkos::Array<double, draws_per_item>& values,
                                  std::uint64_t& sum) const {
    for (int k = 0; k < draws_per_item; ++k) sum += Kokkos::bit_cast<std::uint64_t>(values[k]);
  }
};

namespace {

constexpr int pool_launches = 3;
constexpr std::int64_t draws_count = item_count * draws_per_item;

template <class Space, int rank>
Words for_box(const Streams& streams) {
  const Buffer<Space> buffer(item_count * sizeof(std::uint64_t));
  krng::parallel_for("krng::catalog", Box<rank>::template policy<Space>(), streams,
                     Box<rank>{buffer.template as<std::uint64_t>()});
  return buffer.words();
}

template <class Space, int rank>
Words reduce_box(const Streams& streams) {
  std::uint64_t sum = 0;
  krng::parallel_reduce("krng::catalog", Box<rank>::template policy<Space>(), streams, Box<rank>{},
                        sum);
  return {sum};
}

template <class Space, class Engine>
Words for_pool(const Streams& streams) {
  const Buffer<Space> buffer(pool_launches * item_count * sizeof(std::uint64_t));
  const Pool<Space, Engine> pool(streams, item_count);
  for (int k = 0; k < pool_launches; ++k) {
    krng::parallel_for("krng::catalog", Kokkos::RangePolicy<Space>(0, item_count), pool,
                       FoldSlot{buffer.template as<std::uint64_t>() + k * item_count});
  }
  return buffer.words();
}

template <class Space>
Words reduce_pool(const Streams& streams) {
  const Pool<Space> pool(streams, item_count);
  Words sums(pool_launches);
  for (std::uint64_t& sum : sums) {
    krng::parallel_reduce("krng::catalog", Kokkos::RangePolicy<Space>(0, item_count), pool,
                          FoldSlot{}, sum);
  }
  return sums;
}

/// This range makes UniformInt reject a quarter of the words.
UniformInt<std::uint64_t> wasteful_integers() { return {0, std::uint64_t{3} << 62}; }

template <class Policy, class Distribution>
Words draws_over(const Policy& policy, const Streams& streams, const Distribution& distribution) {
  using T = typename Distribution::result_type;
  const Buffer<typename Policy::execution_space> buffer(draws_count * sizeof(T));
  krng::parallel_for("krng::catalog", policy, streams, draws<draws_per_item>(distribution),
                     StoreDraws<T>{buffer.template as<T>()});
  return buffer.words();
}

template <class Space>
Words draws_pool(const Streams& streams) {
  const Buffer<Space> buffer(pool_launches * draws_count * sizeof(std::uint64_t));
  const Pool<Space> pool(streams, item_count);
  for (int k = 0; k < pool_launches; ++k) {
    krng::parallel_for(
        "krng::catalog", Kokkos::RangePolicy<Space>(0, item_count), pool,
        draws<draws_per_item>(wasteful_integers()),
        StoreDraws<std::uint64_t>{buffer.template as<std::uint64_t>() + k * draws_count});
  }
  return buffer.words();
}

template <class Space>
Words draws_sum(const Streams& streams) {
  std::uint64_t sum = 0;
  krng::parallel_reduce("krng::catalog", Kokkos::RangePolicy<Space>(0, item_count), streams,
                        draws<draws_per_item>(Normal<double>{}), AddDraws{}, sum);
  return {sum};
}

/// Element j's last parameter is (j mod 61) units, which is exact under any compiler flags.
template <class Space, class Distribution, class Parameter, class... Leading>
Words fill_per_element(const Streams& streams, Parameter unit, Leading... leading) {
  using T = typename Distribution::result_type;
  using Memory = typename Space::memory_space;
  const Kokkos::View<Parameter*, Memory> last("krng::catalog", fill_length);
  const auto on_host = Kokkos::create_mirror_view(last);
  for (std::int64_t j = 0; j < fill_length; ++j) on_host(j) = static_cast<Parameter>(j % 61) * unit;
  Kokkos::deep_copy(last, on_host);
  const Buffer<Space> buffer(fill_length * sizeof(T));
  fill(Space(), Kokkos::View<T*, Memory>(buffer.template as<T>(), fill_length), streams,
       per_element<Distribution>(leading..., last));
  return buffer.words();
}

template <class Space>
std::vector<Call> kernel_calls() {
  using Range = Kokkos::RangePolicy<Space>;
  using Square = Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>;
  return {{"parallel_for", "range", for_box<Space, 1>},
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
          {"draws", "normal",
           [](const Streams& streams) {
             return draws_over(Range(0, item_count), streams, Normal<double>{});
           }},
          {"draws", "gamma",
           [](const Streams& streams) {
             return draws_over(Range(0, item_count), streams, Gamma<double>{0.5});
           }},
          {"draws", "box2",
           [](const Streams& streams) {
             return draws_over(Square({0, 0}, {draws_side, draws_side}), streams, Normal<double>{});
           }},
          {"draws", "pool", draws_pool<Space>},
          {"draws", "sum", draws_sum<Space>},
          {"per_element", "normal",
           [](const Streams& streams) {
             return fill_per_element<Space, Normal<double>>(streams, 0.25, 1.0);
           }},
          {"per_element", "gamma",
           [](const Streams& streams) {
             return fill_per_element<Space, Gamma<double>>(streams, 0.125);
           }},
          {"per_element", "poisson",
           [](const Streams& streams) {
             return fill_per_element<Space, Poisson<std::int64_t>>(streams, 1.5);
           }},
          {"per_element", "uniform_int", [](const Streams& streams) {
             return fill_per_element<Space, UniformInt<std::uint64_t>>(
                 streams, std::uint64_t{1} << 58, std::uint64_t{0});
           }}};
}

}  // namespace

void add_kernels(std::vector<Backend>& backends) {
  add_calls(backends, [](auto space) { return kernel_calls<typename decltype(space)::type>(); });
}

}  // namespace krng::catalog

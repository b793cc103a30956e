#ifndef KRNG_DISTRIBUTIONS_DETAIL_MAPPED_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_MAPPED_HPP

#include <cstddef>
#include <cstring>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/maps.hpp>
#include <krng/distributions/detail/sampler.hpp>

namespace krng::detail {

/// The sampler that applies a map to an engine's words. A *map* is a formula with no rejection,
/// which turns one word into one value, or two words into two values.
template <class Map>
struct MapSampler {
  using value_type = typename Map::value_type;
  using block_distribution = MapSampler;
  static constexpr int values_per_block = 16 / sizeof(value_type);
  static constexpr int values_together = Map::words;

  /// How many of the map's words the first `count` values of a block take.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr int words_for(int count) {
    return (count + Map::words - 1) / Map::words * Map::words;
  }

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<value_type, Engine> operator()(Engine& engine) const {
    if constexpr (std::is_same_v<Map, UniformMap<double>> && has_units<Engine>) {
      const Real<double> u = engine.impl_unit();
      return map.stretch(map.is_unit ? u : u * (map.step * 0x1p53)).value();
    } else {
      return block<1>(engine)[0];
    }
  }

  /// It takes only the words that the N values need.
  template <int N, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<Drawn<value_type, Engine>, N> block(
      Engine& engine) const {
    return from_words<N, LanesOf<Engine>>(next_bits<BitsOf<value_type>, words_for(N)>(engine));
  }

  template <int N, class Lanes, class Words>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<InEach<value_type, Lanes>, N> from_words(
      const Words& words) const {
    Kokkos::Array<InEach<value_type, Lanes>, N> values{};
    KRNG_UNROLL
    for (int i = 0; i < N; i += Map::words) {
      if constexpr (Map::words == 1) {
        values[i] = map.template apply<Lanes>(words[i]).value();
      } else {
        const auto pair = map.template apply<Lanes>(words[i], words[i + 1]);
        values[i] = pair.first.value();
        if (i + 1 < N) values[i + 1] = pair.second.value();
      }
    }
    return values;
  }

  Map map;
};

/// Whether a sampler is a MapSampler, which always takes one block for each whole group.
template <class Sampler>
inline constexpr bool takes_fixed_words = false;
template <class Map>
inline constexpr bool takes_fixed_words<MapSampler<Map>> = true;

#ifdef KRNG_HAS_WORD_VECTORS
/// A map with a logarithm gains from runs only in the widest vectors.
template <class Map>
inline constexpr bool is_cheap<MapSampler<Map>> =
    sizeof(WordVector) == 64 || std::is_same_v<Map, UniformMap<typename Map::value_type>> ||
    std::is_same_v<Map, UniformOpenMap<typename Map::value_type>>;
#endif

/// A standard normal value in each of the engine's lanes.
template <class T, class Engine>
KOKKOS_FORCEINLINE_FUNCTION RealIn<T, Engine> standard_normal(Engine& engine) {
  return MapSampler<NormalMap<T>>{{0, 1}}(engine);
}

/// The `impl_parameters` of a mapped distribution. The constructor makes each element's map, and
/// that element's lane gets the map's members of type T. They must come first in the map.
template <class Distribution, class T, template <class, class> class Map>
struct MapParameters {
  template <class... Arguments>
  static void check(const Arguments&... arguments) {
    static_cast<void>(Distribution(arguments...));
  }
  template <class... Arguments>
  [[gnu::always_inline]] static auto reals(const Arguments&... arguments) {
    const Map<T, OneLane> map = Distribution(arguments...).impl_sampler().map;
    Kokkos::Array<T, count> all;
    std::memcpy(all.data(), &map, sizeof(all));
    return all;
  }
  template <class Engine, class X, class... Rest>
  KOKKOS_FORCEINLINE_FUNCTION static auto sampler(Engine& /*engine*/, X first, Rest... rest) {
    return MapSampler<Map<T, typename X::lanes_type>>{{first.value(), rest.value()...}};
  }

 private:
  // Only UniformMap has another member, a flag after its four reals.
  static constexpr std::size_t count =
      std::is_same_v<Map<T, OneLane>, UniformMap<T>> ? 4 : sizeof(Map<T, OneLane>) / sizeof(T);
};

/// The base of a distribution whose values come from a map. A complex Result takes both values of a
/// pair.
template <class Derived, class Map, class Result = typename Map::value_type>
class Mapped : public Converted<Derived, Result, 16 / sizeof(Result), MapSampler<Map>> {
  friend Derived;
  KOKKOS_FORCEINLINE_FUNCTION explicit Mapped(const Map& map) : Mapped::Converted({map}) {}
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Map& formula() const {
    return this->sampler_.map;
  }
};

}  // namespace krng::detail

#endif

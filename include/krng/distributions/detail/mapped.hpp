#ifndef KRNG_DISTRIBUTIONS_DETAIL_MAPPED_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_MAPPED_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <krng/distributions/detail/maps.hpp>
#include <krng/distributions/draw.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <type_traits>

namespace krng::detail {

/// The base of a distribution that is a map applied to an engine's words. A map turns one word into
/// one value, or two into two; maps.hpp has those that also run in SIMD lanes.
template <class Derived, class Map>
class Mapped {
 public:
  using result_type = typename Map::value_type;
  using block_distribution = Derived;
  static constexpr int values_per_block = 16 / sizeof(result_type);

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()(Engine&& engine) const {
    return block<1>(engine)[0];
  }

  /// The first N values of a block. It takes only the words that they need.
  template <int N, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> block(Engine& engine) const {
    constexpr int count = (N + Map::words - 1) / Map::words * Map::words;
    const auto words = next_bits<BitsOf<result_type>, count>(engine);
    Kokkos::Array<result_type, N> values{};
    KRNG_UNROLL
    for (int i = 0; i < N; i += Map::words) {
      if constexpr (Map::words == 1) {
        values[i] = map_.template apply<OneLane>(words[i]).value();
      } else {
        const auto pair = map_.template apply<OneLane>(words[i], words[i + 1]);
        values[i] = pair.first.value();
        if (i + 1 < N) values[i + 1] = pair.second.value();
      }
    }
    return values;
  }

  [[nodiscard]] KOKKOS_FUNCTION const Map& impl_map() const { return map_; }

 private:
  friend Derived;
  KOKKOS_FORCEINLINE_FUNCTION explicit Mapped(const Map& map) : map_(map) {}

  Map map_;
};

template <class Distribution, class = void>
inline constexpr bool has_simd_map = false;
template <class Distribution>
inline constexpr bool has_simd_map<
    Distribution, std::enable_if_t<std::decay_t<
                      decltype(std::declval<Distribution>().impl_map())>::in_any_lanes>> =
    values_per_block<Distribution> > 1;

}  // namespace krng::detail

#endif

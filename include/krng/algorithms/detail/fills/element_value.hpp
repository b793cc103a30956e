// Defines the values of a fill with per_element. Every CPU and GPU path computes exactly this.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENT_VALUE_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENT_VALUE_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/streams/generator.hpp>
#include <type_traits>

namespace krng::detail {

/// How many neighbouring values of a block come from the same words, as the two normals of a pair
/// do. For a table or a user's distribution it is the whole block.
template <class Distribution>
KOKKOS_FUNCTION constexpr int values_together() {
  if constexpr (values_per_block<Distribution> > 1 && has_sampler<Distribution> &&
                !has_table<Distribution>) {
    return SamplerOf<Distribution>::values_together / components_of<Distribution>;
  } else {
    return values_per_block<Distribution>;
  }
}

/// An engine that gives only one part of each of a generator's blocks: the `width` words (1 or 2)
/// that start at word `place * width`.
template <int width>
struct Column {
  using result_type = std::uint32_t;
  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  template <int N>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
    static_assert(N == width);
    const auto block = generator.words<4>();
    Kokkos::Array<result_type, N> part{};
    KRNG_UNROLL
    for (int i = 0; i < 4; ++i) {
      if (i / width == place) part[i % width] = block[i];
    }
    return part;
  }

  Generator& generator;
  int place;
};

/// Value k of a block, given the block's generator. If the block's values come from separate words,
/// value k is drawn from a Column. It then cannot depend on its neighbours' words, and after a
/// rejection it cannot take a word that a neighbour takes too.
KRNG_MAY_CALL_HOST_CODE
template <class Distribution>
KOKKOS_FORCEINLINE_FUNCTION ResultOf<Distribution, Generator> element_value(
    const Distribution& distribution, Generator& generator, int k) {
  constexpr int together = values_together<Distribution>();
  constexpr int parts = values_per_block<Distribution> / together;
  Kokkos::Array<ResultOf<Distribution, Generator>, together> values{};
  if constexpr (parts == 1) {
    values = draw<together>(distribution, generator);
  } else {
    Column<4 / parts> column{generator, k / together};
    if constexpr (together == 1) {
      values[0] = distribution(column);
    } else {
      values = draw<together>(distribution, column);
    }
  }
  // This loop replaces values[k % together], for which a GPU would put the array in local memory.
  auto value = values[0];
  KRNG_UNROLL
  for (int i = 1; i < together; ++i) {
    if (i == k % together) value = values[i];
  }
  return value;
}

}  // namespace krng::detail

#endif

// Draws N values for each item of a batch on the host, by SIMD.
#ifndef KRNG_ALGORITHMS_DETAIL_VALUE_PLANES_HPP
#define KRNG_ALGORITHMS_DETAIL_VALUE_PLANES_HPP

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/batch_draw.hpp>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <type_traits>

namespace krng::detail {

/// Whether ValuePlanes can hold N values an item. More than 256 scalars would take too much of a
/// thread's stack.
template <int N, class Distribution>
inline constexpr bool fits_planes =
    is_drawn_in_batches<Distribution> && N * components_of<Distribution> <= 256;

/// How many 32-bit words draw<N> takes, if each whole group takes a block and no word is rejected.
template <int N, class Distribution>
constexpr std::uint32_t words_of_values() {
  constexpr int rest = N % values_per_block<Distribution> * components_of<Distribution>;
  constexpr std::uint32_t whole = N / values_per_block<Distribution> * 4;
  if constexpr (takes_fixed_words<SamplerOf<Distribution>>) {
    return whole + SamplerOf<Distribution>::words_for(rest) * sizeof(ScalarOf<Distribution>) / 4;
  } else {
    return whole + (rest != 0 ? 4 : 0);
  }
}

/// Holds draw<N> of each item of a batch, which has up to `most` items, or fewer if N is large. The
/// buffer has a *plane* for each scalar of an item: plane k holds scalar k of every item.
template <int N, class Distribution, int most>
class ValuePlanes {
  using Sampler = SamplerOf<Distribution>;
  using Scalar = ScalarOf<Distribution>;
  static constexpr int per_block = values_per_block<Distribution>;
  static constexpr int components = components_of<Distribution>;
  static constexpr int groups = (N + per_block - 1) / per_block;
  static constexpr int rest = N % per_block * components;  // the scalars of a last, short group
  static constexpr int planes = groups * per_block * components;

 public:
  static constexpr int batch =
      std::clamp<int>(24576 / (planes * sizeof(Scalar)) / 32 * 32, 32, most);
  using Positions = std::array<std::uint32_t, batch>;

  /// Draws the first `count` entries of a list. `starts` is nullptr, or points to how many words
  /// each item has drawn from its block in the list, and is then moved on past the values.
  template <class Starts>
  void draw(KernelOf<Distribution> kernel, const Distribution& distribution, const BlockList& list,
            int count, Starts starts) {
    constexpr bool has_starts = !std::is_null_pointer_v<Starts>;
    BatchRequest request{};
    request.list = list;
    request.count = count;
    request.scalar_size = sizeof(Scalar);
    request.scalars = per_block * components;
    request.pitch = pitch;

    // The SIMD kernel is faster if it need not track how many words each item has drawn.
    bool are_positions_known = takes_fixed_words<Sampler> || (!has_starts && groups == 1);
    Positions from_zero;
    if constexpr (has_starts) {
      std::uint32_t any = 0;
      for (int i = 0; i < count; ++i) any |= starts[i];
      are_positions_known = are_positions_known && any == 0;
      if (!are_positions_known) request.positions = starts;
    } else if (!are_positions_known) {
      std::fill_n(from_zero.data(), count, 0);
      request.positions = from_zero.data();
    }

    const auto& sampler = sampler_of(distribution);
    for (int group = 0; group < groups; ++group) {
      request.out = &scalars_[group * request.scalars * pitch];
      if (are_positions_known) {
        draw_batch<Scalar>(kernel, sampler, request);
        ++request.list.first_block;
      } else if (has_starts && group == N / per_block) {
        draw_part(kernel, sampler, request);
      } else {
        draw_batch<Scalar>(kernel, sampler, request);
      }
    }
    if constexpr (has_starts) {
      if (are_positions_known) std::fill_n(starts, count, words_of_values<N, Distribution>());
    }
  }

  [[nodiscard, gnu::always_inline]] auto values(const Distribution& distribution,
                                                std::uint64_t item) const {
    const Scalar* const first = &scalars_[item];
    Kokkos::Array<ResultOf<Distribution, Generator>, N> result;
    KRNG_UNROLL
    for (int j = 0; j < N; ++j) {
      result[j] = to_result(&distribution, first + j * components * pitch, pitch);
    }
    return result;
  }

 private:
  // The padding keeps planes from being a power of two apart, and so in the same cache sets.
  static constexpr int pitch = batch + 64 / sizeof(Scalar);

  /// Draws a last, short group. Its values are the first of a whole group's, but it may
  /// take fewer words. So this draws whole groups, and then corrects each item's position.
  static void draw_part(KernelOf<Distribution> kernel, const Sampler& sampler,
                        BatchRequest& request) {
    if constexpr (rest != 0) {
      Positions before;
      std::copy_n(request.positions, request.count, before.data());
      draw_batch<Scalar>(kernel, sampler, request);
      for (int i = 0; i < request.count; ++i) {
        std::uint64_t taken = words_of_values<N % per_block, Distribution>();
        if (request.positions[i] - before[i] != 4) {
          Philox4x32 engine = engine_at(request.list, i, before[i]);
          const std::uint64_t start = engine.offset();
          sampler.template block<rest>(engine);
          taken = engine.offset() - start;
        }
        request.positions[i] = before[i] + static_cast<std::uint32_t>(taken);
      }
    }
  }

  alignas(64) std::array<Scalar, std::size_t{planes} * pitch> scalars_;
};

}  // namespace krng::detail

#endif

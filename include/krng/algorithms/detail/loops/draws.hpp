// How a kernel with draws<N> gives its items values in place of a generator. sources.hpp
// says what a source is here, and pieces.hpp what pieces and walks are.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_DRAWS_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_DRAWS_HPP

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/batch_draw.hpp>
#include <krng/algorithms/detail/loops/sources.hpp>
#include <krng/algorithms/draws.hpp>
#include <krng/base/detail/basics.hpp>
#include <type_traits>

namespace krng::detail {

/// Draws the values of a piece's next items in one batch, and hands them out one item at a time.
/// The buffer has a *plane* for each scalar of an item: plane k holds scalar k of every item.
template <class Walk, class Inner, int N, class Distribution>
class ValuesAhead {
  using Sampler = SamplerOf<Distribution>;
  using Scalar = ScalarOf<Distribution>;
  static constexpr int per_block = values_per_block<Distribution>;
  static constexpr int components = components_of<Distribution>;
  static constexpr int groups = (N + per_block - 1) / per_block;
  static constexpr int rest = N % per_block * components;  // the scalars of a last, short group
  static constexpr int planes = groups * per_block * components;
  static constexpr int batch =
      std::clamp<int>(24576 / (planes * sizeof(Scalar)) / 32 * 32, 32, 1024);
  // The padding keeps planes from being a power of two apart, and so in the same cache sets.
  static constexpr int pitch = batch + 64 / sizeof(Scalar);

 public:
  template <class Source>
  ValuesAhead(const Walk& walk, const Source& source)
      : walk_(walk),
        inner_(source.inner),
        distribution_(source.distribution),
        kernel_(source.kernel) {}

  /// The values of one item. Items must be asked for in order. `slot` is the item's first index,
  /// which names its slot if the source is a pool.
  [[gnu::always_inline]] auto values(std::uint64_t item, std::uint64_t slot) {
    if (__builtin_expect(item >= end_, 0)) draw_from(item, slot);
    const Scalar* const first = &scalars_[item - first_];
    Kokkos::Array<ResultOf<Distribution, Generator>, N> result;
    KRNG_UNROLL
    for (int j = 0; j < N; ++j) {
      result[j] = to_result(&distribution_, first + j * components * pitch, pitch);
    }
    return result;
  }

 private:
  using Positions = std::array<std::uint32_t, batch>;

  [[gnu::noinline]] void draw_from(std::uint64_t item, [[maybe_unused]] std::uint64_t slot) {
    ListScratch<batch> scratch;
    BatchRequest request{};
    request.count = walk_.describe(inner_, item, batch, request.list, scratch);
    request.scalar_size = sizeof(Scalar);
    request.scalars = per_block * components;
    request.pitch = pitch;
    first_ = item;
    end_ = item + request.count;

    Positions positions;
    std::fill_n(positions.data(), request.count, 0);
    bool starts_blocks = true;
    if constexpr (Inner::has_slots) {
      starts_blocks = inner_.find_positions(slot, request.count, positions.data());
    }
    // The SIMD kernel is faster if it need not track how many words each item has drawn.
    const bool are_positions_known =
        (takes_fixed_words<Sampler> && starts_blocks) || (!Inner::has_slots && groups == 1);
    if (!are_positions_known) request.positions = positions.data();

    const auto& sampler = sampler_of(distribution_);
    for (int group = 0; group < groups; ++group) {
      request.out = &scalars_[group * request.scalars * pitch];
      if (are_positions_known) {
        draw_batch<Scalar>(kernel_, sampler, request);
        ++request.list.first_block;
      } else if (Inner::has_slots && group == N / per_block) {
        draw_part(sampler, request);
      } else {
        draw_batch<Scalar>(kernel_, sampler, request);
      }
    }
    if constexpr (Inner::has_slots) {
      if (are_positions_known) {
        std::fill_n(positions.data(), request.count, N / per_block * 4 + words_of_rest());
      }
      inner_.move_to(slot, request.count, positions.data());
    }
  }

  /// How many 32-bit words a last, short group takes if none of them is rejected.
  static constexpr std::uint32_t words_of_rest() {
    if constexpr (takes_fixed_words<Sampler>) {
      return Sampler::words_for(rest) * sizeof(Scalar) / 4;
    } else {
      return 4;
    }
  }

  /// Draws a last, short group from a pool. Its values are the first of a whole group's, but it may
  /// take fewer words. So this draws whole groups, and then corrects each slot's position.
  void draw_part(const Sampler& sampler, const BatchRequest& request) const {
    if constexpr (rest != 0) {
      Positions before;
      std::copy_n(request.positions, request.count, before.data());
      draw_batch<Scalar>(kernel_, sampler, request);
      for (int i = 0; i < request.count; ++i) {
        std::uint64_t taken = words_of_rest();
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

  const Walk& walk_;
  const Inner& inner_;
  const Distribution& distribution_;
  SamplerKernel<Sampler> kernel_;
  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;
  alignas(64) std::array<Scalar, std::size_t{planes} * pitch> scalars_;
};

/// A source that wraps another, and gives each item draw<N> of the inner source's generator.
template <class Inner, int N, class Distribution>
struct Drawing {
  using Values = Kokkos::Array<ResultOf<Distribution, Generator>, N>;
  static constexpr bool is_philox = Inner::is_philox;
  /// More values than this would take too much of a thread's stack.
  static constexpr bool is_in_batches =
      is_drawn_in_batches<Distribution> && N * components_of<Distribution> <= 256;

  struct Item {
    const Values given;
  };

  /// Keeps the inner source's item, so that a pool's slot is held while the body runs.
  struct HoldingItem {
    template <class... Indices>
    KOKKOS_FORCEINLINE_FUNCTION explicit HoldingItem(const Drawing& source, Indices... i)
        : own(source.inner.item(i...)), given(draw<N>(source.distribution, own.given)) {}

    typename Inner::Item own;
    const Values given;
  };

  template <class... Indices>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION HoldingItem item(Indices... i) const {
    return HoldingItem(*this, i...);
  }

  template <class Ahead, class First, class... Others>
  [[nodiscard, gnu::always_inline]] Item item_ahead(Ahead& ahead, std::uint64_t number, First first,
                                                    [[maybe_unused]] Others... others) const {
    if constexpr (is_in_batches) {
      return {ahead.values(number, first)};
    } else {
      auto own = inner.item_ahead(ahead, number, first, others...);
      return {draw<N>(distribution, own.given)};
    }
  }

  Inner inner;
  Distribution distribution;
  KernelOf<Distribution> kernel;
};

template <class Source>
inline constexpr bool is_drawing = false;
template <class Inner, int N, class Distribution>
inline constexpr bool is_drawing<Drawing<Inner, N, Distribution>> = true;

/// Stands in for a Draws in a call that has no draws<N>, whose body gets a generator.
struct GiveGenerator {};

/// Returns a function that turns a source of generators into the kernel's source, by wrapping it in
/// a Drawing if the call has draws<N>. The work is split in two because this half may throw, and so
/// must run before the call takes its step.
template <class ExecutionSpace, bool on_host>
auto source_maker(GiveGenerator /*wanted*/) {
  return [](const auto& inner) { return inner; };
}

template <class ExecutionSpace, bool on_host, int N, class Distribution>
auto source_maker(const Draws<N, Distribution>& wanted) {
  check_table<ExecutionSpace>(wanted.distribution);
  KernelOf<Distribution> kernel = nullptr;
  if constexpr (on_host && is_drawn_in_batches<Distribution>) {
    kernel = kernel_of<Distribution>(simd_path());
  }
  return [&wanted, kernel](const auto& inner) {
    return Drawing<std::decay_t<decltype(inner)>, N, Distribution>{inner, wanted.distribution,
                                                                   kernel};
  };
}

}  // namespace krng::detail

#endif

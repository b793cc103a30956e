// How a kernel with draws<N> gives its items values in place of a generator. sources.hpp
// says what a source is here, and pieces.hpp what pieces and walks are.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_DRAWS_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_DRAWS_HPP

#include <cstdint>
#include <krng/algorithms/detail/loops/particles.hpp>
#include <krng/algorithms/detail/loops/sources.hpp>
#include <krng/algorithms/detail/value_planes.hpp>
#include <krng/algorithms/draws.hpp>
#include <krng/base/detail/basics.hpp>
#include <type_traits>

namespace krng::detail {

/// Draws the values of a piece's next items in one batch, and hands them out one item at a time.
template <class Walk, class Listed, int N, class Distribution>
class ValuesAhead {
  using Planes = ValuePlanes<N, Distribution, 1024>;

 public:
  template <class Source>
  ValuesAhead(const Walk& walk, Listed& listed, const Source& source)
      : walk_(walk), listed_(listed), distribution_(source.distribution), kernel_(source.kernel) {}

  /// The values of one item. Items must be asked for in order. `slot` is the item's first index,
  /// which names its slot if the source has slots.
  [[gnu::always_inline]] auto values(std::uint64_t item, std::uint64_t slot) {
    if (__builtin_expect(item >= end_, 0)) draw_from(item, slot);
    return planes_.values(distribution_, item - first_);
  }

  [[nodiscard]] const Listed& listed() const { return listed_; }

 private:
  [[gnu::noinline]] void draw_from(std::uint64_t item, [[maybe_unused]] std::uint64_t slot) {
    ListScratch<Planes::batch> scratch;
    BlockList list{};
    const int count = walk_.describe(listed_, item, Planes::batch, list, scratch);
    first_ = item;
    end_ = item + count;
    if constexpr (Listed::has_slots) {
      typename Planes::Positions positions;
      listed_.find_positions(slot, count, positions.data());
      planes_.draw(kernel_, distribution_, list, count, positions.data());
      listed_.move_to(slot, count, positions.data());
    } else {
      planes_.draw(kernel_, distribution_, list, count, nullptr);
    }
  }

  const Walk& walk_;
  Listed& listed_;
  const Distribution& distribution_;
  KernelOf<Distribution> kernel_;
  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;
  Planes planes_;
};

/// A source that wraps another, and gives each item draw<N> of the inner source's generator.
template <class Inner, int N, class Distribution>
struct Drawing {
  using Values = Kokkos::Array<ResultOf<Distribution, Generator>, N>;
  static constexpr bool is_philox = Inner::is_philox;
  static constexpr bool is_in_batches = fits_planes<N, Distribution>;

  struct Item {
    const Values given;
  };

  /// Keeps the inner source's item, so that a slot or a state is held while the body runs.
  struct HoldingItem {
    template <class... Indices>
    KOKKOS_FORCEINLINE_FUNCTION explicit HoldingItem(const Drawing& source, Indices... i)
        : own(source.inner.item(i...)), given(draw<N>(source.distribution, own.given)) {}

    template <class Ahead, class... Indices>
    [[gnu::always_inline]] HoldingItem(Ahead& ahead, const Drawing& source, Indices... i)
        : own(source.inner.item_ahead(ahead, i...)),
          given(draw<N>(source.distribution, own.given)) {}

    typename Inner::Item own;
    const Values given;
  };

  struct StateItem {
    const Values given;
    DrawnState state;
  };

  template <class... Indices>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION HoldingItem item(Indices... i) const {
    return HoldingItem(*this, i...);
  }

  template <class Ahead, class First, class... Others>
  [[nodiscard, gnu::always_inline]] auto item_ahead(Ahead& ahead, std::uint64_t number, First first,
                                                    [[maybe_unused]] Others... others) const {
    if constexpr (!is_in_batches) {
      return HoldingItem(ahead, *this, number, first, others...);
    } else if constexpr (has_states<Inner>) {
      return StateItem{ahead.values(number, first),
                       ahead.listed().hold_drawn(inner.state(first), first)};
    } else {
      return Item{ahead.values(number, first)};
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

/// The source of a kernel's generators.
template <class Source>
const auto& generators_of(const Source& source) {
  if constexpr (is_drawing<Source>) {
    return source.inner;
  } else {
    return source;
  }
}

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

// The functors that Kokkos runs for krng::parallel_for and krng::parallel_reduce. Each passes a
// reduction's values, if there are any, on to the body after its generator.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_FUNCTORS_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_FUNCTORS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/loops/arguments.hpp>
#include <krng/algorithms/detail/loops/draws.hpp>
#include <krng/algorithms/detail/loops/pieces.hpp>
#include <krng/base/target/current.hpp>
#include <krng/streams/detail/look_ahead.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

/// The functor for a GPU, or for an engine other than Philox. It runs under the user's own policy,
/// and each item makes its own generator.
template <class Policy, class Source, class Body, class = std::make_index_sequence<rank_of<Policy>>>
struct EachItem;

template <class Policy, class Source, class Body, std::size_t... d>
struct EachItem<Policy, Source, Body, std::index_sequence<d...>> {
  using Index = typename Policy::index_type;

  template <class... Values>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Repeat<Index, d>... i, Values&&... values) const {
    using Check = BodyCheck<Policy, Source, Body, Values...>;
    if constexpr (Check::passes) {
      auto item = source.item(i...);
      body(i..., item.given, values...);
    } else {
      Check::refuse();
    }
  }

  template <class... Values>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(const TagOf<Policy>& tag, Repeat<Index, d>... i,
                                              Values&&... values) const {
    using Check = BodyCheck<Policy, Source, Body, Values...>;
    if constexpr (Check::passes) {
      auto item = source.item(i...);
      body(tag, i..., item.given, values...);
    } else {
      Check::refuse();
    }
  }

  Source source;
  Body body;
};

/// Computes the blocks of one piece's next items in advance.
template <class Walk, class Listed>
class PieceAhead final : public LookAhead {
 public:
  PieceAhead(const BlockKernels& kernels, const Walk& walk, const Listed& listed)
      : LookAhead(kernels), walk_(walk), listed_(listed) {}

  [[nodiscard]] const Listed& listed() const { return listed_; }

 private:
  int describe(std::uint64_t item, int most, BlockList& list, Scratch& scratch) const override {
    return walk_.describe(listed_, item, most, list, scratch);
  }

  const Walk& walk_;
  const Listed& listed_;
};

/// Makes a piece's look-ahead. It computes the items' blocks in advance, or their whole values if
/// the call has a draws<N> that can be drawn in batches. `listed` lists those blocks.
template <class Walk, class Listed, class Source>
[[gnu::always_inline]] inline auto look_ahead(const BlockKernels& kernels, const Walk& walk,
                                              Listed& listed, const Source& /*source*/) {
  return PieceAhead<Walk, Listed>(kernels, walk, listed);
}

template <class Walk, class Listed, class Inner, int N, class Distribution>
[[gnu::always_inline]] inline auto look_ahead([[maybe_unused]] const BlockKernels& kernels,
                                              const Walk& walk, Listed& listed,
                                              const Drawing<Inner, N, Distribution>& source) {
  if constexpr (Drawing<Inner, N, Distribution>::is_in_batches) {
    return ValuesAhead<Walk, Listed, N, Distribution>(walk, listed, source);
  } else {
    return PieceAhead<Walk, Listed>(kernels, walk, listed);
  }
}

/// Holds a reduction's value while a piece runs. A number is kept in a local copy. The compiler
/// would otherwise store and load it at every item, in case the look-ahead reads it.
template <class Value, bool = std::is_arithmetic_v<Value>>
struct Accumulator {
  explicit Accumulator(Value& shared) : value(shared) {}
  Value& value;
};
template <class Value>
struct Accumulator<Value, true> {
  explicit Accumulator(Value& shared) : value(shared), shared_(shared) {}
  ~Accumulator() { shared_ = value; }
  Value value;

 private:
  Value& shared_;
};

/// The functor for Philox on a CPU. Each work item runs one piece of the user's policy, and
/// computes the blocks of the piece's items in advance.
template <class Policy, class Source, class Body>
struct EachPiece {
  using Generators = std::decay_t<decltype(generators_of(std::declval<Source>()))>;
  static constexpr bool gathers = Kokkos::is_detected_v<GatheredBy, Generators>;
  using Pieces = std::conditional_t<is_box<Policy>, BoxPieces<Policy>,
                                    RangePieces<Policy, gathers ? longest_gathered_row : 0>>;
  using Index = typename Policy::index_type;

  // These run only on the host. A GPU compiler still wants them annotated, because Kokkos'
  // reductions call them from code that is compiled for the device too.
  template <class... Values>
  KOKKOS_FORCEINLINE_FUNCTION void operator()([[maybe_unused]] std::int64_t piece,
                                              [[maybe_unused]] Values&&... values) const {
    KOKKOS_IF_ON_HOST((run(piece, values...);))
  }

  template <class... Values>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(const TagOf<Policy>& /*tag*/, std::int64_t piece,
                                              Values&&... values) const {
    (*this)(piece, values...);
  }

  /// Kokkos calls a functor from several loops. Keeping this function out of line leaves a single
  /// call of the body, which the compiler is then far more willing to inline.
  template <class... Values>
  [[gnu::noinline]] void run(std::int64_t piece, Values&... values) const {
    using Check = BodyCheck<Policy, Source, Body, Values...>;
    if constexpr (Check::passes) {
      run_items(piece, std::make_index_sequence<rank_of<Policy>>(), Accumulator<Values>(values)...);
    } else {
      Check::refuse();
    }
  }

  /// The body must be inlined here for its generator to stay in registers.
  template <std::size_t... d, class... Accumulators>
  KRNG_INLINE_OWN_CALLS [[gnu::always_inline]] void run_items(
      std::int64_t piece, std::index_sequence<d...> /*dimensions*/,
      Accumulators&&... accumulators) const {
    // A local copy of the source can stay in registers, whereas the compiler must assume that the
    // look-ahead changes the original. A source that holds something of the user's is not copied,
    // and nor is the body, because their copy constructors may not be thread-safe.
    const std::conditional_t<is_dynamic<Policy> || is_drawing<Source> || gathers, const Source&,
                             Source>
        own_source = source;
    auto walk = pieces.walk(piece);
    auto&& listed = make_listed();
    auto ahead = look_ahead(*kernels, walk, listed, source);
    do {
      const auto row = walk.row;
      if constexpr (gathers) {
        listed.gather(generators_of(source), row.start[0],
                      static_cast<int>(row.end - row.start[0]));
      }
      std::uint64_t number = row.first_item;
      for (Index i = row.start[Pieces::along]; i != row.end; ++i, ++number) {
        Index at[] = {d == Pieces::along ? i : row.start[d]...};
        auto item = own_source.item_ahead(ahead, number, at[d]...);
        if constexpr (std::is_void_v<typename Policy::work_tag>) {
          body(at[d]..., item.given, accumulators.value...);
        } else {
          body(TagOf<Policy>(), at[d]..., item.given, accumulators.value...);
        }
      }
    } while (walk.next_row());
  }

  /// Returns what lists the blocks of a piece's items.
  [[nodiscard, gnu::always_inline]] decltype(auto) make_listed() const {
    if constexpr (gathers) {
      GatheredBy<Generators> gathered;  // not (), which would clear its arrays
      return gathered;
    } else {
      return generators_of(source);
    }
  }

  Pieces pieces;
  const BlockKernels* kernels;
  Source source;
  Body body;
};

}  // namespace krng::detail

#endif

// The launches of by_id and carried, whose items find their streams through a View or a functor.
//
// A body may change what that gives for its own item. So a CPU *gathers* the streams of a row of
// items before it runs the first of them, and the look-ahead lists their blocks from that copy.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_PARTICLES_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_PARTICLES_HPP

#include <algorithm>
#include <array>
#include <cstdint>
#include <krng/algorithms/detail/loops/sources.hpp>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/streams/detail/look_ahead.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/generator_state.hpp>
#include <krng/streams/streams.hpp>
#include <type_traits>

namespace krng::detail {

/// The most items in a row that is gathered.
inline constexpr int longest_gathered_row = 512;

/// A number for each item of a row, and room for the rest of a SIMD kernel's last group.
using GatheredWords = std::array<std::uint64_t, longest_gathered_row + BlockKernels::group>;

template <class Source>
using GatheredBy = typename Source::Gathered;

class GatheredIds {
 public:
  static constexpr bool has_slots = false;

  template <class Source, class Index>
  [[gnu::noinline]] void gather(const Source& source, Index first, int count) {
    streams_ = source.streams;
    first_ = static_cast<std::uint64_t>(first);
    for (int k = 0; k < count; ++k) ids_[k] = source.id(static_cast<Index>(first + k));
    std::fill_n(&ids_[count], BlockKernels::group, 0);
  }

  template <class Scratch>
  int list(std::uint64_t first, int most, BlockList& list, Scratch& /*scratch*/) const {
    list = {streams_.key(), streams_.mask(),       0,      first_block(Domain::id),
            nullptr,        &ids_[first - first_], nullptr};
    return most;
  }

 private:
  GatheredWords ids_;
  Streams streams_;
  std::uint64_t first_ = 0;
};

/// Item i gets streams(ids(i)).
template <class Ids>
struct FromIds {
  static constexpr bool is_philox = true;
  using Gathered = GatheredIds;

  struct Item {
    Generator given;
  };

  KRNG_MAY_CALL_HOST_CODE
  template <class Index>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t id(Index i) const {
    return IdParameter(ids(i));
  }

  template <class Index>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Item item(Index i) const {
    return {Generator(streams.impl_engine(Domain::id, id(i)))};
  }

  [[nodiscard, gnu::always_inline]] Item item_ahead(LookAhead& ahead, std::uint64_t number,
                                                    std::uint64_t /*i*/) const {
    return {Generator(ahead, number, 0, false)};
  }

  template <class Index>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION BufferedPhilox peek(Index i,
                                                                std::uint64_t blocks) const {
    return FromStreams{streams}.peek(id(i), blocks);
  }

  Streams streams;
  Ids ids;
};

/// The lease on a state whose values were drawn in a batch.
struct DrawnState {
  [[gnu::always_inline]] ~DrawnState() { state.impl_release(start, drawn); }

  GeneratorState& state;
  std::uint64_t start;
  std::uint64_t drawn;
};

class GatheredStates {
 public:
  static constexpr bool has_slots = true;

  template <class Source, class Index>
  [[gnu::noinline]] void gather(const Source& source, Index first, int count) {
    first_ = static_cast<std::uint64_t>(first);
    for (int k = 0; k < count; ++k) {
      const GeneratorState& state = source.state(static_cast<Index>(first + k));
      keys_[k] = state.impl_key();
      streams_[k] = state.impl_stream();
      offsets_[k] = state.impl_offset();
    }
    std::fill_n(&keys_[count], BlockKernels::group, 0);
    std::fill_n(&streams_[count], BlockKernels::group, 0);
  }

  template <class Scratch>
  int list(std::uint64_t first, int most, BlockList& list, Scratch& scratch) const {
    const std::uint64_t row = first - first_;
    for (int k = 0; k < most; ++k) scratch.blocks[k] = offsets_[row + k] / 4;
    list = {0, 0, 0, 0, &keys_[row], &streams_[row], scratch.blocks.data()};
    return most;
  }

  /// These two are as for a pool, but a state moves only when its item ends.
  void find_positions(std::uint64_t first, int count, std::uint32_t* positions) const {
    for (int k = 0; k < count; ++k) positions[k] = offsets_[first - first_ + k] % 4;
  }

  void move_to(std::uint64_t first, int count, const std::uint32_t* positions) {
    std::copy_n(positions, count, &ends_[first - first_]);
  }

  /// Starts the lease on item i's state, and returns its offset.
  [[gnu::always_inline]] std::uint64_t hold(GeneratorState& state, std::uint64_t i) const {
    const std::uint64_t k = i - first_;
    require(state.impl_offset() == offsets_[k] && state.impl_key() == keys_[k] &&
                state.impl_stream() == streams_[k],
            "krng::carried: an item's state was changed by another item, which may run at the same "
            "time; each item needs a state of its own",
            static_cast<std::int64_t>(i));
    return state.impl_hold();
  }

  [[nodiscard, gnu::always_inline]] DrawnState hold_drawn(GeneratorState& state,
                                                          std::uint64_t i) const {
    const std::uint64_t start = hold(state, i);
    return {state, start, ends_[i - first_] - start % 4};
  }

 private:
  GatheredWords keys_;
  GatheredWords streams_;
  GatheredWords offsets_;
  std::array<std::uint32_t, longest_gathered_row> ends_;  // positions after a batch of values
  std::uint64_t first_ = 0;
};

/// Item i gets the words of states(i).acquire(), and has that lease until it ends.
template <class States>
struct FromStates {
  static constexpr bool is_philox = true;
  using Gathered = GatheredStates;

  struct Item {
    KOKKOS_FORCEINLINE_FUNCTION ~Item() {
      state.impl_release(start, given.impl_drawn_since(start, start % 4));
    }

    Generator given;
    GeneratorState& state;
    std::uint64_t start;
  };

  KRNG_MAY_CALL_HOST_CODE
  template <class Index>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION GeneratorState& state(Index i) const {
    if constexpr (std::is_same_v<decltype(states(i)), GeneratorState&>) {
      return states(i);
    } else {
      static_assert(never<States>,
                    "krng::carried: states(i) must be a GeneratorState& that is not const, or the "
                    "state would give the same numbers at every launch; end a lambda's parameters "
                    "with -> krng::GeneratorState&");
      __builtin_unreachable();
    }
  }

  template <class Index>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Item item(Index i) const {
    GeneratorState& own = state(i);
    return {Generator(own.impl_engine(), SlotsOwn()), own, own.impl_hold()};
  }

  template <class Ahead, class Index>
  [[nodiscard, gnu::always_inline]] Item item_ahead(Ahead& ahead, std::uint64_t number,
                                                    Index i) const {
    GeneratorState& own = state(i);
    const std::uint64_t start = ahead.listed().hold(own, i);
    return {Generator(ahead, number, start % 4, true), own, start};
  }

  template <class Index>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION BufferedPhilox peek(Index i,
                                                                std::uint64_t blocks) const {
    return state(i).impl_engine(blocks);
  }

  States states;
};

template <class Source>
inline constexpr bool has_states = false;
template <class States>
inline constexpr bool has_states<FromStates<States>> = true;

}  // namespace krng::detail

#endif

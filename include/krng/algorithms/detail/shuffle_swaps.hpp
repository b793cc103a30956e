// The Fisher-Yates shuffle, in which step i swaps place i with a target from i to n - 1, and two
// ways to its result.
//
// One thread can make the swaps in turn. Many threads need not make them at all: every target is
// known beforehand, so each can trace its own item back through the earlier steps. That these
// chains are O(log n) long is shown in J. Shun, Y. Gu, G. Blelloch, J. Fineman and P. Gibbons,
// "Sequential random permutation, list contraction and tree contraction are highly parallel",
// SODA 2015.
#ifndef KRNG_ALGORITHMS_DETAIL_SHUFFLE_SWAPS_HPP
#define KRNG_ALGORITHMS_DETAIL_SHUFFLE_SWAPS_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/shuffle_rows.hpp>
#include <krng/algorithms/workspace.hpp>
#include <krng/distributions/uniform_int.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

KOKKOS_FORCEINLINE_FUNCTION std::uint64_t swap_target(const Streams& streams, std::uint64_t step,
                                                      std::uint64_t n) {
  return UniformInt<std::uint64_t>(step, n - 1)(streams.impl_engine(Domain::shuffle, step));
}

/// A kernel of one item that makes every swap.
template <class T, std::size_t Rank>
struct SwapInTurn {
  Rows<T, Rank> rows;
  Streams streams;

  KOKKOS_FUNCTION void operator()(std::int64_t /*only*/) const {
    // Drawing a batch of targets first lets the cache misses of its swaps overlap.
    constexpr std::int64_t batch = 64;
    Kokkos::Array<std::uint64_t, batch> targets{};
    const std::int64_t n = rows.count();
    for (std::int64_t first = 0; first < n; first += batch) {
      const std::int64_t count = n - first < batch ? n - first : batch;
      for (std::int64_t i = 0; i < count; ++i) targets[i] = swap_target(streams, first + i, n);
      for (std::int64_t i = 0; i < count; ++i) swap(first + i, targets[i]);
    }
  }

  KOKKOS_FUNCTION void swap(std::int64_t a, std::int64_t b) const {
    for (std::int64_t column = 0; column < rows.width(); ++column) {
      const T held = rows(a, column);
      rows(a, column) = rows(b, column);
      rows(b, column) = held;
    }
  }
};

/// The first k steps, in lists by the low bits of their targets. The order within a list depends
/// on the schedule, but no answer does. Index is an unsigned type that holds n.
template <class Index>
struct SwapTable {
  static constexpr Index none = ~Index{0};

  struct alignas(2 * sizeof(Index)) Step {
    Index target;
    Index next;
  };

  Index* heads;
  Step* steps;
  std::uint64_t mask;

  /// The last step before `limit` with that target, or none.
  [[nodiscard]] KOKKOS_FUNCTION Index last_swap(Index target, Index limit) const {
    Index last = none;
    for (Index i = heads[target & mask]; i != none;) {
      const Step step = steps[i];
      if (step.target == target && i < limit && (last == none || i > last)) last = i;
      i = step.next;
    }
    return last;
  }

  /// Where the item that ends in place i began.
  [[nodiscard]] KOKKOS_FUNCTION Index origin(Index i) const {
    // Step i takes what is at its target. If an earlier step j had the same target, that is what
    // was in place j before step j, and so on.
    Index place = steps[i].target;
    for (Index j = last_swap(place, i); j != none; j = last_swap(j, j)) place = j;
    return place;
  }
};

template <class Index>
struct ClearLists {
  SwapTable<Index> table;
  KOKKOS_FUNCTION void operator()(std::int64_t i) const { table.heads[i] = SwapTable<Index>::none; }
};

template <class Index>
struct ListSwaps {
  SwapTable<Index> table;
  Streams streams;
  std::uint64_t n;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    const auto target = static_cast<Index>(swap_target(streams, i, n));
    Index* const head = table.heads + (target & table.mask);
    table.steps[i] = {target, Kokkos::atomic_exchange(head, static_cast<Index>(i))};
  }
};

template <class Index, class T>
struct TraceOrigins {
  SwapTable<Index> table;
  Rows<T, 1> out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    out(i, 0) = static_cast<T>(table.origin(static_cast<Index>(i)));
  }
};

/// The first k items of the shuffle of 0 to n - 1, in parallel and in memory proportional to k.
class Tracer {
 public:
  Tracer(std::uint64_t k, std::uint64_t n)
      : k_(k), n_(n), mask_(Kokkos::bit_ceil(k) - 1), lists_(mask_ < n ? mask_ + 1 : n) {}

  [[nodiscard]] std::uint64_t scratch_bytes() const {
    return narrow() ? scratch_bytes_with<std::uint32_t>() : scratch_bytes_with<std::uint64_t>();
  }

  template <class ExecutionSpace, class T>
  void run(const ExecutionSpace& exec, const Rows<T, 1>& out, const Streams& streams,
           char* scratch) const {
    if (narrow()) {
      run_with<std::uint32_t>(exec, out, streams, scratch);
    } else {
      run_with<std::uint64_t>(exec, out, streams, scratch);
    }
  }

 private:
  [[nodiscard]] bool narrow() const { return n_ <= UINT32_MAX; }

  template <class Index>
  [[nodiscard]] std::uint64_t scratch_bytes_with() const {
    return workspace_bytes<Index>(lists_) + workspace_bytes<typename SwapTable<Index>::Step>(k_);
  }

  template <class Index, class ExecutionSpace, class T>
  void run_with(const ExecutionSpace& exec, const Rows<T, 1>& out, const Streams& streams,
                char* scratch) const {
    auto* const heads = take_array<Index>(scratch, lists_);
    auto* const steps = take_array<typename SwapTable<Index>::Step>(scratch, k_);
    const SwapTable<Index> table{heads, steps, mask_};
    for_each_index("krng::shuffle::clear", exec, lists_, ClearLists<Index>{table});
    for_each_index("krng::shuffle::list", exec, k_, ListSwaps<Index>{table, streams, n_});
    for_each_index("krng::shuffle::trace", exec, k_, TraceOrigins<Index, T>{table, out});
  }

  std::uint64_t k_;
  std::uint64_t n_;
  std::uint64_t mask_;
  std::uint64_t lists_;
};

}  // namespace krng::detail

#endif

// Computes the first k items of the shuffle of 0 to n - 1, either by swapping on one thread or by
// tracing on many, whichever is faster. swaps.hpp explains both ways.
#ifndef KRNG_ALGORITHMS_DETAIL_SHUFFLES_START_HPP
#define KRNG_ALGORITHMS_DETAIL_SHUFFLES_START_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/rows.hpp>
#include <krng/algorithms/detail/shuffles/swaps.hpp>
#include <krng/algorithms/workspace.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// Tracing touches several times as much memory as swapping, and pays only with many threads.
template <class ExecutionSpace>
bool one_thread_is_faster(const ExecutionSpace& exec, std::int64_t elements) {
  return runs_on_host<ExecutionSpace> && (exec.concurrency() < 8 || elements < 16384);
}

/// The items 0 to n - 1, of which the first lie in the output and the rest in scratch memory.
template <class T>
struct SplitIndices {
  Rows<T, 1> out;
  std::uint32_t* rest;

  /// As a kernel, sets up the order before the shuffle: item i in place i.
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    if (i < out.count()) {
      out(i, 0) = static_cast<T>(i);
    } else {
      rest[i - out.count()] = static_cast<std::uint32_t>(i);
    }
  }

  KOKKOS_FUNCTION void swap(std::int64_t a, std::int64_t b) const {
    if (b < out.count()) return SwapRows<T, 1>{out}.swap(a, b);
    const T held = out(a, 0);
    out(a, 0) = static_cast<T>(rest[b - out.count()]);
    rest[b - out.count()] = static_cast<std::uint32_t>(held);  // NOLINT(*-signed-char-misuse)
  }
};

/// The first k items of the shuffle of 0 to n - 1. Tracing takes memory in proportion to k.
class ShuffleStart {
 public:
  /// Swapping must first write out all n items, so it is chosen only if k is at least n / 8.
  ShuffleStart(std::uint64_t k, std::uint64_t n, bool may_swap)
      : k_(k),
        n_(n),
        mask_(Kokkos::bit_ceil(k) - 1),
        lists_(mask_ < n ? mask_ + 1 : n),
        swaps_(may_swap && (k == n || (n <= UINT32_MAX && n / 8 <= k))) {}

  [[nodiscard]] std::uint64_t scratch_bytes() const {
    if (swaps_) return workspace_bytes<std::uint32_t>(n_ - k_);
    return n_ <= UINT32_MAX ? table_bytes<std::uint32_t>() : table_bytes<std::uint64_t>();
  }

  template <class ExecutionSpace, class T>
  void run(const ExecutionSpace& exec, const Rows<T, 1>& out, const Streams& streams,
           char* scratch) const {
    // A GPU never swaps, so those kernels are not compiled for one.
    if constexpr (runs_on_host<ExecutionSpace>) {
      if (swaps_) {
        const SplitIndices<T> items{out, take_array<std::uint32_t>(scratch, n_ - k_)};
        for_each_index("krng::shuffle::iota", exec, static_cast<std::int64_t>(n_), items);
        for_each_index("krng::shuffle::swap", exec, 1,
                       SwapInTurn<SplitIndices<T>>{items, out.count(), n_, streams});
        return;
      }
    }
    if (n_ <= UINT32_MAX) {
      trace<std::uint32_t>(exec, out, streams, scratch);
    } else {
      trace<std::uint64_t>(exec, out, streams, scratch);
    }
  }

 private:
  template <class Index>
  [[nodiscard]] std::uint64_t table_bytes() const {
    return workspace_bytes<Index>(lists_) + workspace_bytes<Index>(k_);
  }

  template <class Index, class ExecutionSpace, class T>
  void trace(const ExecutionSpace& exec, const Rows<T, 1>& out, const Streams& streams,
             char* scratch) const {
    const SwapTable<Index> table{take_array<Index>(scratch, lists_), take_array<Index>(scratch, k_),
                                 mask_, n_, streams};
    for_each_index("krng::shuffle::clear", exec, lists_, ClearLists<Index>{table, out.count()});
    for_each_index("krng::shuffle::list", exec, out.count(), table);
    for_each_index("krng::shuffle::trace", exec, out.count(), TraceOrigins<Index, T>{table, out});
  }

  std::uint64_t k_;
  std::uint64_t n_;
  std::uint64_t mask_;
  std::uint64_t lists_;
  bool swaps_;
};

}  // namespace krng::detail

#endif

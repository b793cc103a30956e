// Computes the first k items of the shuffle of 0 to n - 1, either by swapping on one thread or by
// tracing on many, whichever is faster. swaps.hpp explains both ways.
#ifndef KRNG_ALGORITHMS_DETAIL_SHUFFLES_START_HPP
#define KRNG_ALGORITHMS_DETAIL_SHUFFLES_START_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/rows.hpp>
#include <krng/algorithms/detail/shuffles/swaps.hpp>
#include <krng/algorithms/workspace.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// Tracing touches several times as much memory as swapping, and pays only with many threads.
template <class ExecutionSpace>
bool one_thread_is_faster(const ExecutionSpace& exec, std::int64_t elements) {
  if constexpr (Kokkos::SpaceAccessibility<ExecutionSpace, Kokkos::HostSpace>::accessible) {
    return exec.concurrency() < 8 || elements < 16384;
  } else {
    return false;
  }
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

class ShuffleStart {
 public:
  /// Swapping must first write out all n items, so it is chosen only if k is at least n / 8.
  template <class ExecutionSpace>
  ShuffleStart(const ExecutionSpace& exec, std::int64_t k, std::uint64_t n)
      : tracer_(k, n),
        n_(n),
        rest_(n - k),
        swaps_(one_thread_is_faster(exec, k) &&
               (rest_ == 0 || (n <= UINT32_MAX && n / 8 <= static_cast<std::uint64_t>(k)))) {}

  [[nodiscard]] std::uint64_t scratch_bytes() const {
    return swaps_ ? workspace_bytes<std::uint32_t>(rest_) : tracer_.scratch_bytes();
  }

  template <class ExecutionSpace, class T>
  void run(const ExecutionSpace& exec, const Rows<T, 1>& out, const Streams& streams,
           char* scratch) const {
    // A GPU never swaps, so those kernels are not compiled for one.
    if constexpr (Kokkos::SpaceAccessibility<ExecutionSpace, Kokkos::HostSpace>::accessible) {
      if (swaps_) {
        const SplitIndices<T> items{out, take_array<std::uint32_t>(scratch, rest_)};
        for_each_index("krng::shuffle::iota", exec, static_cast<std::int64_t>(n_), items);
        for_each_index("krng::shuffle::swap", exec, 1,
                       SwapInTurn<SplitIndices<T>>{items, out.count(), n_, streams});
        return;
      }
    }
    tracer_.run(exec, out, streams, scratch);
  }

 private:
  Tracer tracer_;
  std::uint64_t n_;
  std::uint64_t rest_;
  bool swaps_;
};

}  // namespace krng::detail

#endif

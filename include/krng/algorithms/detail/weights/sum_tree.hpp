// A prefix sum made of plain parallel_for kernels. It gives the total, and for each chunk of items
// the sum of all that come before it. Kokkos' parallel_scan is not used because it takes several
// times as long for 2^20 sums of 128 bits on a GPU.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_SUM_TREE_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_SUM_TREE_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/kernel_slices.hpp>
#include <krng/algorithms/detail/overloads.hpp>

namespace krng::detail {

/// Divides the items into chunks of consecutive ones. Each work item takes one chunk.
struct Chunks {
  std::int64_t items;
  std::int64_t length;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t count() const {
    return (items + length - 1) / length;
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t begin(std::int64_t chunk) const {
    return chunk * length;
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t end(std::int64_t chunk) const {
    return Kokkos::min(begin(chunk + 1), items);
  }
};

/// Writes the sum of term(i) over each chunk.
template <class Sum, class Term>
struct AddChunk {
  Chunks chunks;
  Term term;
  Sum* out;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t chunk) const {
    Sum sum;
    for (std::int64_t i = chunks.begin(chunk), end = chunks.end(chunk); i < end; ++i)
      sum.add(term(i));
    out[chunk] = sum;
  }
};

/// Adds up each group of nodes, and replaces each node by the sum of those before it in its group.
template <class Sum>
struct AddGroup {
  static constexpr int size = 16;

  Sum* nodes;
  std::int64_t count;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t group) const {
    Sum* const first = nodes + group * size;
    const std::int64_t left = count - group * size;
    // All loads come before the stores, so that a GPU waits for memory only once.
    Sum members[size];
    KRNG_UNROLL
    for (int k = 0; k < size; ++k) members[k] = first[k < left ? k : 0];
    Sum sum;
    KRNG_UNROLL
    for (int k = 0; k < size; ++k) {
      if (k < left) {
        first[k] = sum;
        sum.add(members[k]);
      }
    }
    nodes[count + group] = sum;
  }
};

/// A tree of partial sums. Its levels lie one after the other in scratch memory, from the chunks up
/// to the total. A Sum must start at zero, and the result of its `add` must not depend on the
/// order.
template <class Sum>
class SumTree {
  static constexpr int group = AddGroup<Sum>::size;

 public:
  template <class ExecutionSpace>
  SumTree(const ExecutionSpace& /*exec*/, std::int64_t items)
      : chunks_{items, runs_on_host<ExecutionSpace> ? 1024 : 8}, leaves_(chunks_.count()) {
    for (std::int64_t count = leaves_; count > 1; count = parents(count)) top_ += count;
  }

  /// The number of nodes.
  [[nodiscard]] std::int64_t size() const { return top_ + 1; }

  /// Adds up term(i) for each item, in an array of size() nodes.
  template <class ExecutionSpace, class Term>
  void build(const char* label, const ExecutionSpace& exec, Sum* nodes, const Term& term) {
    nodes_ = nodes;
    launch_in_slices(label, exec, leaves_, AddChunk<Sum, Term>{chunks_, term, nodes_});
    Sum* level = nodes_;
    for (std::int64_t count = leaves_; count > 1; level += count, count = parents(count)) {
      launch_in_slices(label, exec, parents(count), AddGroup<Sum>{level, count});
    }
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Chunks& chunks() const { return chunks_; }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Sum* total() const { return nodes_ + top_; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Sum before(std::int64_t chunk) const {
    Sum sum;
    const Sum* level = nodes_;
    for (std::int64_t count = leaves_; count > 1;
         level += count, count = parents(count), chunk /= group) {
      sum.add(level[chunk]);
    }
    return sum;
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static std::int64_t parents(std::int64_t count) {
    return (count + group - 1) / group;
  }

  Chunks chunks_;
  std::int64_t leaves_;
  std::int64_t top_ = 0;  // the index of the total
  Sum* nodes_ = nullptr;
};

}  // namespace krng::detail

#endif

// Prefix sums of lists of one length, made of plain parallel_for kernels. They give each list's
// total, and for each chunk of its items the sum of all that come before it. Kokkos' parallel_scan
// is not used because it takes several times as long for 2^20 sums of 128 bits on a GPU.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_SUM_TREE_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_SUM_TREE_HPP

#include <cstdint>
#include <krng/algorithms/detail/runtime.hpp>

namespace krng::detail {

/// A node of a tree, or the chunk of items below a leaf.
struct Place {
  std::int64_t list;
  std::int64_t index;
};

/// Numbers the nodes of one level of all the trees, in the order of memory and of work items.
KOKKOS_FORCEINLINE_FUNCTION Place place_at(std::int64_t work, std::int64_t lists) {
  if (work < lists) return {work, 0};
  return lists == 1 ? Place{0, work} : Place{work % lists, work / lists};
}

/// Divides each list into chunks of consecutive items. Each work item takes one chunk.
struct Chunks {
  std::int64_t lists;
  std::int64_t items;
  std::int64_t length;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t in_list() const {
    return (items + length - 1) / length;
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t count() const { return lists * in_list(); }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t begin(std::int64_t chunk) const {
    return chunk * length;
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t end(std::int64_t chunk) const {
    return Kokkos::min(begin(chunk + 1), items);
  }
};

/// Writes the sum of each chunk, which is adder(list, begin, end).
template <class Sum, class Adder>
struct AddChunk {
  Chunks chunks;
  Adder adder;
  Sum* out;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t work) const {
    const Place at = place_at(work, chunks.lists);
    out[work] = adder(at.list, chunks.begin(at.index), chunks.end(at.index));
  }
};

/// Adds up each group of nodes, and replaces each node by the sum of those before it in its group.
template <class Sum>
struct AddGroup {
  static constexpr int size = 16;

  Sum* nodes;
  std::int64_t lists;
  std::int64_t count;  // of a list's nodes on this level

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t work) const {
    const Place group = place_at(work, lists);
    Sum* const first = nodes + group.index * size * lists + group.list;
    const std::int64_t left = count - group.index * size;
    // All loads come before the stores, so that a GPU waits for memory only once.
    Sum members[size];
    KRNG_UNROLL
    for (int k = 0; k < size; ++k) members[k] = first[k < left ? k * lists : 0];
    Sum sum;
    KRNG_UNROLL
    for (int k = 0; k < size; ++k) {
      if (k < left) {
        first[k * lists] = sum;
        sum.add(members[k]);
      }
    }
    nodes[count * lists + work] = sum;
  }
};

/// A tree of partial sums for each list. The levels lie one after the other in scratch memory, from
/// the chunks up to the totals. A Sum must start at zero, and the result of its `add` must not
/// depend on the order.
template <class Sum>
class SumTree {
  static constexpr int group = AddGroup<Sum>::size;

 public:
  template <class ExecutionSpace>
  SumTree(const ExecutionSpace& /*exec*/, std::int64_t items, std::int64_t lists = 1)
      : chunks_{lists, items, runs_on_host<ExecutionSpace> ? 1024 : 8}, leaves_(chunks_.in_list()) {
    for (std::int64_t count = leaves_; count > 1; count = parents(count)) top_ += count;
  }

  /// The number of nodes.
  [[nodiscard]] std::int64_t size() const { return (top_ + 1) * chunks_.lists; }

  /// Builds the trees in an array of size() nodes; see AddChunk.
  template <class ExecutionSpace, class Adder>
  void build(const char* label, const ExecutionSpace& exec, Sum* nodes, const Adder& adder) {
    const std::int64_t lists = chunks_.lists;
    nodes_ = nodes;
    launch_in_slices(label, exec, leaves_ * lists, AddChunk<Sum, Adder>{chunks_, adder, nodes_});
    Sum* level = nodes_;
    for (std::int64_t count = leaves_; count > 1; level += count * lists, count = parents(count)) {
      launch_in_slices(label, exec, parents(count) * lists, AddGroup<Sum>{level, lists, count});
    }
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Chunks& chunks() const { return chunks_; }

  /// Points to the lists' totals.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Sum* totals() const {
    return nodes_ + top_ * chunks_.lists;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Sum before(Place chunk) const {
    Sum sum;
    const Sum* level = nodes_ + chunk.list;
    for (std::int64_t count = leaves_; count > 1;
         level += count * chunks_.lists, count = parents(count), chunk.index /= group) {
      sum.add(level[chunk.index * chunks_.lists]);
    }
    return sum;
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static std::int64_t parents(std::int64_t count) {
    return (count + group - 1) / group;
  }

  Chunks chunks_;
  std::int64_t leaves_;   // of one tree
  std::int64_t top_ = 0;  // how many nodes of one tree lie below its total
  Sum* nodes_ = nullptr;
};

}  // namespace krng::detail

#endif

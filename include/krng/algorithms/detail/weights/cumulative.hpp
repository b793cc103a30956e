// The running sums of weights, as integers, so that they do not depend on the order of addition.
//
// Each weight becomes a whole number of units, on a scale where the largest weight has from 2^62 to
// 2^63 of them. The units are added exactly in 128 bits, and only then is each running sum cut down
// to 63 bits. So the errors of cutting do not accumulate.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_CUMULATIVE_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_CUMULATIVE_HPP

#include <cstdint>
#include <krng/algorithms/detail/runtime.hpp>
#include <krng/algorithms/detail/weights/faults.hpp>
#include <krng/algorithms/detail/weights/sum_tree.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/next_bits.hpp>

namespace krng::detail {

struct alignas(16) WideSum {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  KOKKOS_FORCEINLINE_FUNCTION void add(const WideSum& other) {
    low += other.low;
    high += other.high + (low < other.low ? 1 : 0);
  }
};

/// Stores each weight of a chunk as a whole number of units, and returns their sum.
template <class Lists>
struct CountUnits {
  Lists lists;
  const WeightSummary* summaries;
  std::uint64_t* units;
  std::int64_t items;

  KOKKOS_FORCEINLINE_FUNCTION WideSum operator()(std::int64_t list, std::int64_t begin,
                                                 std::int64_t end) const {
    const Lists weights = lists.list(list);
    const std::uint64_t largest = summaries[list].largest;
    std::uint64_t* const own = units + list * items;
    WideSum sum;
    for (std::int64_t i = begin; i < end; ++i) {
      own[i] = weights.units(i, largest);
      sum.add({own[i], 0});
    }
    return sum;
  }
};

/// Replaces a chunk's units with their running sums, shifted right so that the total is below 2^63.
struct AccumulateUnits {
  SumTree<WideSum> tree;
  std::uint64_t* units;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t work) const {
    const Chunks& chunks = tree.chunks();
    const Place chunk = place_at(work, chunks.lists);
    const WideSum total = tree.totals()[chunk.list];
    const int shift =
        64 - Kokkos::Experimental::countl_zero_builtin(total.high << 1 | total.low >> 63);
    std::uint64_t* const own = units + chunk.list * chunks.items;
    WideSum sum = tree.before(chunk);
    for (std::int64_t i = chunks.begin(chunk.index), end = chunks.end(chunk.index); i < end; ++i) {
      sum.add({own[i], 0});
      own[i] = sum.high << 1 << (63 - shift) | sum.low >> shift;
    }
  }
};

/// Writes the running sums of each list, one list after the other.
template <class ExecutionSpace, class Lists>
void accumulate_weights(const ExecutionSpace& exec, const Lists& lists,
                        const WeightSummary* summaries, SumTree<WideSum> tree, WideSum* nodes,
                        std::uint64_t* sums) {
  tree.build("krng::weights::add", exec, nodes,
             CountUnits<Lists>{lists, summaries, sums, tree.chunks().items});
  launch_in_slices("krng::weights::accumulate", exec, tree.chunks().count(),
                   AccumulateUnits{tree, sums});
}

struct RunningSums {
  const std::uint64_t* sums;
  std::int64_t count;

  /// Scales a point from the unit interval to the range of the sums.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t level(std::uint64_t point) const {
    return Target::multiply_high(point, sums[count - 1]);
  }

  /// Finds the first item whose sum is above the level, by a binary search from `first` to `last`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t search(std::uint64_t level,
                                                                std::int64_t first,
                                                                std::int64_t last) const {
    for (std::int64_t left = last - first + 1; left > 1; left -= left / 2) {
      first += sums[first + left / 2 - 1] <= level ? left / 2 : 0;
    }
    return first;
  }

  /// Draws an item of a table's row.
  template <class Engine>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t choose(Engine& engine,
                                                                std::int64_t row) const {
    require(sums[count - 1] != 0, "krng: the row that is drawn from must not be all zeros", row);
    return search(level(next_word<std::uint64_t>(engine)), 0, count - 1);
  }

  /// Finds the first item whose sum is above the level by walking on from `first`, which beats a
  /// search if the item is near.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t walk(std::uint64_t level,
                                                              std::int64_t first) const {
    // Four at a time and without a branch, since a CPU cannot predict the number of steps.
    for (int passed = 4; passed == 4 && first + 4 <= count; first += passed) {
      passed = 0;
      for (int k = 0; k < 4; ++k) passed += sums[first + k] <= level ? 1 : 0;
    }
    while (sums[first] <= level) ++first;
    return first;
  }
};

}  // namespace krng::detail

#endif

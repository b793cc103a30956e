// A uniformly random subset in ascending order, drawn by one thread with no memory but the result.
#ifndef KRNG_LINALG_DETAIL_SORTED_SUBSET_HPP
#define KRNG_LINALG_DETAIL_SORTED_SUBSET_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/uniform_int.hpp>

namespace krng::detail {

/// Puts `value` into the max-heap heap[0, size), whose place `hole` is free.
template <class Int>
KOKKOS_FUNCTION void sift_down(Int* heap, std::int64_t size, std::int64_t hole, Int value) {
  for (std::int64_t child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
    if (child + 1 < size && heap[child] < heap[child + 1]) ++child;
    if (heap[child] <= value) break;
    heap[hole] = heap[child];
    hole = child;
  }
  heap[hole] = value;
}

/// Heapsorts the values, moves the distinct ones to the front and returns their number.
template <class Int>
KOKKOS_FUNCTION std::int64_t sort_distinct(Int* values, std::int64_t count) {
  for (std::int64_t i = count / 2 - 1; i >= 0; --i) sift_down(values, count, i, values[i]);
  for (std::int64_t end = count - 1; end > 0; --end) {
    const Int displaced = values[end];
    values[end] = values[0];
    sift_down(values, end, 0, displaced);
  }
  std::int64_t distinct = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    if (distinct == 0 || values[i] != values[distinct - 1]) values[distinct++] = values[i];
  }
  return distinct;
}

/// Writes `count` distinct integers from [0, range), in ascending order. The draws have 64 bits
/// whatever Int is, so that a matrix does not depend on the type of its indices.
template <class Int, class Engine>
KOKKOS_FUNCTION void draw_sorted_subset(Int* out, std::int64_t count, std::int64_t range,
                                        Engine& engine) {
  std::int64_t chosen = 0;
  if (count > range / 4) {
    // Selection sampling: D. Knuth, The Art of Computer Programming, vol. 2, 3.4.2, Algorithm S.
    for (std::int64_t i = 0; chosen < count; ++i) {
      const UniformInt<std::int64_t> among_the_rest(0, range - i - 1);
      if (among_the_rest(engine) < count - chosen) out[chosen++] = static_cast<Int>(i);
    }
    return;
  }
  // Keeps the first `count` distinct draws. Each round replaces the repeats of the round before,
  // and at most a quarter of its draws are expected to be repeats again.
  while (chosen < count) {
    const UniformInt<std::int64_t> any(0, range - 1);
    for (; chosen < count; ++chosen) out[chosen] = static_cast<Int>(any(engine));
    chosen = sort_distinct(out, count);
  }
}

}  // namespace krng::detail

#endif

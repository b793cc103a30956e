// The last stage of resampling: for each point in the unit interval, it finds the item whose share
// of the running sums of the weights holds that point. A point is a fraction of 2^64.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_ANCESTORS_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_ANCESTORS_HPP

#include <algorithm>
#include <array>
#include <cstdint>
#include <krng/algorithms/detail/runtime.hpp>
#include <krng/algorithms/detail/strided_rows.hpp>
#include <krng/algorithms/detail/weights/cumulative.hpp>
#include <krng/algorithms/detail/weights/word_run.hpp>
#include <krng/math/detail/strata.hpp>
#include <utility>

namespace krng::detail {

/// Chooses the ancestors for rising points, one in each stratum (an equal part of the unit
/// interval). A random word places each point in its stratum. Stratified resampling gives each
/// point its own word, and systematic resampling gives them all the same one.
template <class Index, bool is_on_host>
struct ChooseInStrata {
  static constexpr int batch = words_in_batch<is_on_host>;

  Rows<Index, 1> out;
  RunningSums sums;
  Strata strata;
  bool has_own_words;
  std::uint64_t common_word;
  WordRun words;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t work) const {
    const std::int64_t first = work * batch;
    const auto count = static_cast<int>(Kokkos::min<std::int64_t>(out.count() - first, +batch));
    std::uint64_t offsets[batch] = {};
    if (has_own_words) words.draw<is_on_host>(first, count, offsets);
    std::int64_t item = 0;
    for (int k = 0; k < batch && k < count; ++k) {
      const std::uint64_t level =
          sums.level(strata.point(first + k, has_own_words ? offsets[k] : common_word));
      item = is_on_host && k > 0 ? sums.walk(level, item) : sums.search(level, 0, sums.count - 1);
      out(first + k, 0) = static_cast<Index>(item);
    }
  }
};

/// Chooses the ancestors for independent points. The unit interval is cut into 2^guide_bits strata,
/// and entry g of the guide is the item at the last point before stratum g. That leaves each search
/// only a few items to look at. H. Chen and Y. Asau, "On generating random variates from an
/// empirical distribution", AIIE Transactions 6(2), 1974.
template <class Index, bool is_on_host>
struct ChooseAnywhere {
  static constexpr int batch = words_in_batch<is_on_host>;

  Rows<Index, 1> out;
  RunningSums sums;
  const std::int64_t* guide;
  int guide_bits;
  WordRun words;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t work) const {
    const std::int64_t first = work * batch;
    const auto count = static_cast<int>(Kokkos::min<std::int64_t>(out.count() - first, +batch));
    std::uint64_t points[batch];
    words.draw<is_on_host>(first, count, points);
    find(points, count,
         [&](int k, std::int64_t item) { out(first + k, 0) = static_cast<Index>(item); });
  }

  /// Calls found(k, item) for each of up to a batch of points, which it overwrites.
  template <class Found>
  KOKKOS_FORCEINLINE_FUNCTION void find(std::uint64_t* points, int count,
                                        const Found& found) const {
    // Separate loops let the cache misses of different points overlap.
    std::int64_t from[batch];
    std::int64_t to[batch];
    for (int k = 0; k < batch && k < count; ++k) {
      const std::uint64_t stratum = points[k] >> (64 - guide_bits);
      from[k] = guide[stratum];
      to[k] = (stratum + 1) >> guide_bits == 0 ? guide[stratum + 1] : sums.count - 1;
    }
    for (int k = 0; k < batch && k < count; ++k) {
      points[k] = sums.level(points[k]);
      from[k] += sums.sums[from[k]] <= points[k] ? 1 : 0;
    }
    for (int k = 0; k < batch && k < count; ++k) found(k, sums.search(points[k], from[k], to[k]));
  }
};

/// The same on a CPU, for sums that are far larger than its caches. Each work item sorts its points
/// by their leading bits, so that a run of searches stays in one short region of the sums. It then
/// draws the points again, to learn where each one's ancestor lies.
template <class Index>
struct ChooseByRegions {
  static constexpr int batch = words_in_batch<true>;
  static constexpr int region_bits = 10;

  ChooseAnywhere<Index, true> choose;
  std::uint64_t* sorted;  // one for each point
  std::int64_t span;      // the points of a work item, a multiple of the batch

  KOKKOS_FUNCTION void operator()([[maybe_unused]] std::int64_t work) const {
    KOKKOS_IF_ON_HOST((choose_span(work * span);))
  }

  void choose_span(std::int64_t begin) const {
    const std::int64_t end = std::min(begin + span, choose.out.count());
    const auto for_each_point = [&](const auto& visit) {
      std::uint64_t points[batch];
      for (std::int64_t first = begin; first < end; first += batch) {
        const auto count = static_cast<int>(std::min<std::int64_t>(end - first, batch));
        choose.words.template draw<true>(first, count, points);
        for (int k = 0; k < count; ++k)
          visit(first + k, points[k], points[k] >> (64 - region_bits));
      }
    };
    std::array<std::int64_t, 1 << region_bits> starts{};
    for_each_point([&](auto /*i*/, auto /*point*/, auto region) { ++starts[region]; });
    std::int64_t start = begin;
    for (std::int64_t& size : starts) start += std::exchange(size, start);

    // No processor follows so many runs of memory by itself.
    auto next = starts;
    const auto take_place = [&](std::uint64_t region) -> std::uint64_t& {
      __builtin_prefetch(sorted + std::min(next[region] + 8, end));
      return sorted[next[region]++];
    };
    for_each_point([&](auto /*i*/, auto point, auto region) { take_place(region) = point; });
    for (std::int64_t first = begin; first < end; first += batch) {
      std::uint64_t* const points = sorted + first;
      choose.find(points, static_cast<int>(std::min<std::int64_t>(end - first, batch)),
                  [points](int k, std::int64_t item) { points[k] = item; });
    }
    next = starts;
    for_each_point([&](auto i, auto /*point*/, auto region) {
      choose.out(i, 0) = static_cast<Index>(take_place(region));
    });
  }
};

}  // namespace krng::detail

#endif

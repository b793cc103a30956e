// Finds the first k arrivals of a race on a GPU, by a sample sort. W. Frazer and A. McKellar,
// "Samplesort: a sampling approach to minimal storage tree sorting", Journal of the ACM 17(3),
// 1970.
//
// Level 0 is all the items, and each further level is a random sample of the one before. The levels
// are sorted from the smallest to the largest. A level's first arrivals become the *splitters* that
// divide the next into short buckets, and the buckets that begin too late to be wanted are dropped.
// An arrival's place is the start of its bucket, plus the number of those in the bucket that come
// before it.
//
// The samples and the order of the atomic operations affect only the speed. Arrivals are only ever
// compared, so the buckets are short whatever the weights are.
//
// The kernels also find what JudgeWeights needs, which spares a pass over the weights and its
// launches. A bad weight does them no harm, since its item never arrives.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_SAMPLE_SORT_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_SAMPLE_SORT_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <krng/algorithms/detail/kernel_slices.hpp>
#include <krng/algorithms/detail/rows.hpp>
#include <krng/algorithms/detail/weights/race.hpp>
#include <krng/algorithms/workspace.hpp>
#include <krng/base/detail/mix.hpp>
#include <tuple>

namespace krng::detail {

/// The shape of one level. Its members are numbered in the order of their items.
struct SampleLevel {
  /// A level takes one member from each 2^stratum_bits of the one before, which is therefore the
  /// mean size of a bucket.
  static constexpr int stratum_bits = 6;
  /// A level of up to this many members is a single bucket.
  static constexpr int most_unsplit = 1024;

  int depth;
  std::int64_t count;   // of its members
  std::int64_t wanted;  // how many of the first are to be sorted

  /// The last bucket has all that comes after the last splitter, and may take far too long to sort.
  /// So there are enough splitters that, by Bernstein's inequality, it is wanted with a probability
  /// below 2^-64.
  [[nodiscard]] std::int64_t splitters() const {
    if (count <= most_unsplit) return 0;
    const auto mean = static_cast<double>((wanted >> stratum_bits) + 1);
    const auto enough = static_cast<std::int64_t>(mean + std::sqrt(90 * mean)) + 31;
    return std::min(enough, count >> stratum_bits);
  }

  [[nodiscard]] SampleLevel sample() const {
    return {depth + 1, count >> stratum_bits, splitters()};
  }
};

/// The scratch memory, which all levels use in turn.
struct SampleSortArrays {
  template <class ExecutionSpace, class Memory>
  SampleSortArrays(const ExecutionSpace& exec, Memory& workspace, std::int64_t n) {
    const std::int64_t buckets = (n >> SampleLevel::stratum_bits) + 1;
    std::tie(arrivals, bucket_of, splitters, sizes, starts, groups, kept, summary) =
        scratch_arrays<Arrival, std::uint32_t, Arrival, std::uint32_t, std::int64_t, std::int64_t,
                       std::int64_t, WeightSummary>(exec, workspace, n, n, buckets, buckets,
                                                    buckets + 1, buckets, 1, 1);
  }

  Arrival* arrivals = nullptr;         // bucket by bucket
  std::uint32_t* bucket_of = nullptr;  // each member
  Arrival* splitters = nullptr;
  std::uint32_t* sizes = nullptr;    // of the buckets
  std::int64_t* starts = nullptr;    // of the buckets, and then the end of the last
  std::int64_t* groups = nullptr;    // the sizes of groups of buckets
  std::int64_t* kept = nullptr;      // the end of the last bucket that is not dropped
  WeightSummary* summary = nullptr;  // it has no `largest`, and counts only the wanted items
};

/// What the kernels of a level share.
template <class T>
struct LevelSort : SampleSortArrays {
  Race<T> race;
  SampleLevel level;
  std::int64_t last;  // bucket, which is the number of splitters

  /// It is computed anew in each kernel, since most members of a long level need it only once.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Arrival arrival(std::int64_t member) const {
    constexpr int bits = SampleLevel::stratum_bits;
    const std::uint64_t seed = race.words.streams.key() ^ race.words.streams.mask();
    for (int depth = level.depth; depth > 0; --depth) {
      const std::uint64_t random = mix(seed ^ key_of((member << bits) + depth));
      member = (member << bits) + static_cast<std::int64_t>(random >> (64 - bits));
    }
    return race.arrival(member);
  }

  /// Unlike the race itself, it is also quick if both are the same item.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool precedes(const Arrival& a,
                                                          const Arrival& b) const {
    return a.rest != b.rest && race(a, b);
  }
};

/// Finds each member's bucket, and counts the members of all buckets but the last.
template <class T>
struct CountBuckets {
  LevelSort<T> sort;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t member) const {
    const Arrival own = sort.arrival(member);
    const auto last = static_cast<std::uint32_t>(sort.last);
    std::uint32_t bucket = 0;
    // The last splitter is tried first, because nearly all members come after it if few are wanted.
    for (std::uint32_t most = last, middle = last - 1; bucket < most;
         middle = bucket + (most - bucket) / 2) {
      const Arrival splitter = sort.splitters[middle];
      if (sort.precedes(splitter, own)) {
        bucket = middle + 1;
      } else {
        most = middle;
      }
    }
    sort.bucket_of[member] = bucket;
    if (bucket != last) Kokkos::atomic_add(&sort.sizes[bucket], 1U);
  }
};

/// Starts many loads before it needs the first, since few threads run beside it to hide the wait.
template <class Size>
KOKKOS_FORCEINLINE_FUNCTION std::int64_t total_size(const Size* sizes, int count) {
  constexpr int together = 32;
  std::int64_t total = 0;
  for (int i = 0; i < count; i += together) {
    KRNG_UNROLL
    for (int k = 0; k < together; ++k) total += i + k < count ? sizes[i + k] : 0;
  }
  return total;
}

struct SizeGroups {
  SampleSortArrays arrays;
  int length;  // of a group

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t group) const {
    arrays.groups[group] = total_size(arrays.sizes + group * length, length);
  }
};

/// Finds the buckets' starts. Each work item adds up the sizes of the groups before its own, and of
/// the buckets before it in its group, which takes fewer launches than a SumTree.
struct PlaceBuckets {
  SampleSortArrays arrays;
  SampleLevel level;
  std::int64_t last;  // bucket
  int length;         // of a group

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t bucket) const {
    const auto before = static_cast<int>(bucket % length);
    const std::int64_t start = total_size(arrays.groups, static_cast<int>(bucket / length)) +
                               total_size(arrays.sizes + (bucket - before), before);
    const std::int64_t end = bucket == last ? level.count : start + arrays.sizes[bucket];
    arrays.starts[bucket] = start;
    if (start < level.wanted && end >= level.wanted) *arrays.kept = end;
    if (bucket != last) return;
    arrays.starts[last + 1] = end;
    arrays.sizes[last] = static_cast<std::uint32_t>(end - start);
    *arrays.summary = WeightSummary{0, level.wanted};
  }
};

/// Puts the members of the buckets that are kept into them, in any order. A work item takes several
/// members, since it may have little to do for most.
template <class T>
struct FillBuckets {
  LevelSort<T> sort;
  std::int64_t threads;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t thread) const {
    for (std::int64_t member = thread; member < sort.level.count; member += threads) {
      const std::uint32_t bucket = sort.bucket_of[member];
      if (sort.level.depth == 0 &&
          sort.race.weights.summary(member, member + 1).first_bad == member) {
        Kokkos::atomic_min(&sort.summary->first_bad, member);
      }
      const std::int64_t start = sort.starts[bucket];
      if (start >= sort.level.wanted) continue;
      const std::uint32_t left = Kokkos::atomic_fetch_sub(&sort.sizes[bucket], 1U);
      sort.arrivals[start + left - 1] = sort.arrival(member);
    }
  }
};

/// Finds the place of each arrival that was kept. Level 0 writes its item there, and the others
/// write the splitters and clear their buckets' sizes.
template <class Index, class T>
struct RankInBuckets {
  LevelSort<T> sort;
  Rows<Index, 1> out;
  std::int64_t threads;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t thread) const {
    for (std::int64_t i = thread, kept = *sort.kept; i < kept; i += threads) {
      const Arrival own = sort.arrivals[i];
      const std::int64_t item = sort.race.item(own);
      const std::int64_t* const start =
          sort.starts + sort.bucket_of[item >> (SampleLevel::stratum_bits * sort.level.depth)];
      const auto size = static_cast<std::uint32_t>(start[1] - start[0]);
      const std::int64_t place = start[0] + count_before(own, sort.arrivals + start[0], size);
      if (place >= sort.level.wanted) continue;
      if (sort.level.depth > 0) {
        sort.splitters[place] = own;
        sort.sizes[place] = 0;
      } else if (own.time == Arrival::never) {
        Kokkos::atomic_min(&sort.summary->above_zero, place);
      } else {
        out(place, 0) = static_cast<Index>(item);
      }
    }
  }

  /// The times nearly always decide, or else the leading bits of their errors do. The loops that
  /// compare only those have no branch.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint32_t count_before(const Arrival& own,
                                                                       const Arrival* bucket,
                                                                       std::uint32_t size) const {
    std::uint32_t before = 0;
    std::uint32_t tied = 0;
    for (std::uint32_t j = 0; j < size; ++j) {
      before += bucket[j].time < own.time ? 1 : 0;
      tied += bucket[j].time == own.time ? 1 : 0;
    }
    if (tied == 1) return before;

    const std::uint64_t deciding = own.time == Arrival::never ? UINT64_MAX : ~sort.race.item_mask;
    tied = 0;
    for (std::uint32_t j = 0; j < size; ++j) {
      const Arrival other = bucket[j];
      const std::uint32_t same_time = other.time == own.time ? 1 : 0;
      before += (other.rest & deciding) < (own.rest & deciding) ? same_time : 0;
      tied += (other.rest & deciding) == (own.rest & deciding) ? same_time : 0;
    }
    if (tied == 1) return before;

    before = 0;
    KRNG_DO_NOT_UNROLL
    for (std::uint32_t j = 0; j < size; ++j) before += sort.precedes(bucket[j], own) ? 1 : 0;
    return before;
  }
};

/// Sorts the first `wanted` arrivals of a level. For level 0, it writes their items to `out`.
template <class ExecutionSpace, class Index, class T>
void sample_sort(const ExecutionSpace& exec, const Race<T>& race, const Rows<Index, 1>& out,
                 const SampleSortArrays& arrays, const SampleLevel& level) {
  const std::int64_t last = level.splitters();
  if (last > 0) sample_sort(exec, race, out, arrays, level.sample());

  // Short blocks spread few work items over more of a GPU.
  const auto launch = [&](const char* label, std::int64_t count, const auto& functor) {
    using Policy = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>,
                                       Kokkos::LaunchBounds<128>>;
    Kokkos::parallel_for(label, Policy(exec, 0, count), functor);
  };
  const LevelSort<T> sort{arrays, race, level, last};
  launch_in_slices("krng::weighted_sample::count", exec, level.count, CountBuckets<T>{sort});
  const int length = 64 + static_cast<int>(std::sqrt(static_cast<double>(last)));
  if (last >= length)
    launch("krng::weighted_sample::group", last / length, SizeGroups{arrays, length});
  launch("krng::weighted_sample::place", last + 1, PlaceBuckets{arrays, level, last, length});
  const std::int64_t fillers = std::min<std::int64_t>(level.count, 1 << 19);
  launch("krng::weighted_sample::fill", fillers, FillBuckets<T>{sort, fillers});
  // Only the device knows how many were kept, but it is seldom more than this.
  const std::int64_t rankers = std::min(level.count, level.wanted + SampleLevel::most_unsplit);
  launch("krng::weighted_sample::rank", rankers, RankInBuckets<Index, T>{sort, out, rankers});
}

}  // namespace krng::detail

#endif

// A weighted sample as a race. Item i arrives at the time E_i / w_i, where E_i is exponential, and
// the sample is the first k to arrive. P. Efraimidis and P. Spirakis, "Weighted random sampling
// with a reservoir", Information Processing Letters 97(5), 2006.
//
// A CPU finds the first k by a merge sort that keeps only the first k of each run.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_RACE_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_RACE_HPP

#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/runtime.hpp>
#include <krng/algorithms/detail/weights/summary.hpp>
#include <krng/algorithms/detail/weights/word_run.hpp>
#include <krng/math/detail/elementary/logarithms.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/underflow.hpp>
#include <utility>

namespace krng::detail {

struct alignas(16) Arrival {
  static constexpr std::uint64_t never = UINT64_MAX;

  std::uint64_t time;  // the rounded logarithm of the time, encoded by to_ordered
  // The low bits are the item's index. The others are the leading bits of the time's rounding
  // error, encoded likewise, which settle nearly every tie between the rounded times.
  std::uint64_t rest;
};

/// Computes the items' arrivals. As a comparator, it tells whether one arrives before another.
template <class T>
struct Race {
  using X = Real<double>;

  Weights<T> weights;
  WordRun words;
  std::uint64_t item_mask;  // the bits of an Arrival's `rest` that are the index

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t item(const Arrival& arrival) const {
    return static_cast<std::int64_t>(arrival.rest & item_mask);
  }

  /// log(E) - log(w), and the rounding error of that difference.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION elementary::TwoParts<double> log_time(
      std::int64_t i) const {
    const X a = fast_log(-log_uniform<double>(words[i]));
    X b = X(flush(Real<T>(weights[i])));
    if (!weights.are_logarithms) {
      const Scaled<T> parts = unpack(weights[i]);
      b = elementary::log_parts(Scaled<double>{X(parts.value), parts.exponent}).sum();
    }
    const bool a_is_larger = abs(a) > abs(b);
    return elementary::ordered_sum(select(a_is_larger, a, -b), select(a_is_larger, -b, a));
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Arrival arrival(std::int64_t i) const {
    const auto index = static_cast<std::uint64_t>(i);
    if (!weights.is_above_zero(weights[i])) return {Arrival::never, index};
    const auto [high, low] = log_time(i);
    const std::uint64_t error = to_ordered<double>((low + 0).bits());  // adding 0 turns -0 into +0
    return {to_ordered<double>(high.bits()), (error & ~item_mask) | index};
  }

  /// Whether an item is sure to arrive after the log_time `limit`, from binary exponents alone.
  /// E = -log(u) is above 1 - u, and so above the power of two below 1 - u. A thousandth is taken
  /// off to allow for rounding. A log-weight is added to the limit first, since the two may be so
  /// large that they would round log(E) away.
  [[nodiscard]] bool is_surely_after(const elementary::TwoParts<double>& limit, T weight,
                                     std::uint64_t word) const {
    const int halvings = Kokkos::Experimental::countl_zero_builtin(~word) + 1;
    const X log_of_two = elementary::log_of_two<double>().high;
    if (weights.are_logarithms) {
      return fma(-halvings, log_of_two, -1e-3) > (limit.high + X(weight)) + limit.low;
    }
    return fma(-halvings - (unpack(weight).exponent + 1), log_of_two, -1e-3) > limit.high;
  }

  /// Whether item i arrives before item j, given that their rounded times are equal. A log-weight
  /// as large as 1e300 rounds log(E) away entirely, so the rounding errors decide, and then the
  /// index.
  [[nodiscard]] KRNG_RARE_FUNCTION bool wins_tie(std::int64_t i, std::int64_t j) const {
    const X first = log_time(i).low;
    const X second = log_time(j).low;
    return first == second ? i < j : first < second;
  }

  KOKKOS_FORCEINLINE_FUNCTION bool operator()(const Arrival& a, const Arrival& b) const {
    if (a.time != b.time) return a.time < b.time;
    if (a.time == Arrival::never || (a.rest ^ b.rest) > item_mask) return a.rest < b.rest;
    return wins_tie(item(a), item(b));
  }
};

/// The n items, divided into runs of `span`. Each run keeps only its first k arrivals, which are
/// stored in order at the start of the run.
struct Runs {
  Arrival* arrivals;
  std::int64_t n;
  std::int64_t k;
  std::int64_t span;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t count() const {
    return (n + span - 1) / span;
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Arrival* begin(std::int64_t run) const {
    return arrivals + Kokkos::min(run * span, n);
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t kept(std::int64_t run) const {
    return Kokkos::min<std::int64_t>(begin(run + 1) - begin(run), k);
  }
};

template <class T>
struct TimeArrivals {
  Race<T> race;
  Arrival* arrivals;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t i) const {
    arrivals[i] = race.arrival(i);
  }
};

/// The first pass on a CPU, where each thread finds the first k arrivals of one long run of items.
/// It computes an item's time only if a cheap lower bound says that the item could be among them.
template <class T>
struct SortRun {
  static constexpr int batch = words_in_batch<true>;

  Race<T> race;
  Runs runs;  // of an even span

  void operator()(std::int64_t run) const {
    Arrival* const begin = runs.begin(run);
    Arrival* const last_kept = begin + runs.kept(run) - 1;
    Arrival* end = begin;
    bool has_limit = false;
    elementary::TwoParts<double> limit{0, 0};
    const std::int64_t stop = runs.begin(run + 1) - runs.arrivals;
    for (std::int64_t first = begin - runs.arrivals; first < stop; first += batch) {
      const auto count = static_cast<int>(std::min<std::int64_t>(stop - first, batch));
      std::uint64_t words[batch];
      race.words.template draw<true>(first, count, words);
      for (int j = 0; j < count; ++j) {
        const T weight = race.weights[first + j];
        if (has_limit &&
            (!race.weights.is_above_zero(weight) || race.is_surely_after(limit, weight, words[j])))
          continue;
        *end++ = race.arrival(first + j);
      }
      if (end - begin >= 2 * runs.k) {
        std::nth_element(begin, last_kept, std::exchange(end, last_kept + 1), race);
        has_limit = last_kept->time != Arrival::never;
        if (has_limit) limit = race.log_time(race.item(*last_kept));
      }
    }
    std::nth_element(begin, last_kept, end, race);
    std::sort(begin, last_kept, race);
  }
};

/// Merges the runs in pairs. A work item writes a piece of a merged run, and finds by a binary
/// search where that piece starts in the two halves.
template <class T>
struct MergeRuns {
  Race<T> race;
  Runs from;
  Runs to;
  std::int64_t piece;
  std::int64_t pieces;  // in a run

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t work) const {
    const std::int64_t run = work / pieces;
    const std::int64_t start = work % pieces * piece;
    const std::int64_t end = Kokkos::min(start + piece, to.kept(run));
    if (start >= end) return;
    const Arrival* const a = from.begin(2 * run);
    const Arrival* const b = from.begin(2 * run + 1);
    const std::int64_t a_size = from.kept(2 * run);
    const std::int64_t b_size = from.kept(2 * run + 1);

    std::int64_t i = Kokkos::max<std::int64_t>(start - b_size, 0);
    for (std::int64_t most = Kokkos::min(start, a_size); i < most;) {
      const std::int64_t middle = (i + most) / 2;
      if (race(a[middle], b[start - middle - 1])) {
        i = middle + 1;
      } else {
        most = middle;
      }
    }
    Arrival* const out = to.begin(run);
    for (std::int64_t j = start - i; i + j < end;) {
      const bool takes_a = j == b_size || (i < a_size && race(a[i], b[j]));
      out[i + j] = takes_a ? a[i] : b[j];
      i += takes_a ? 1 : 0;
      j += takes_a ? 0 : 1;
    }
  }
};

template <class Index>
struct WriteWinners {
  Rows<Index, 1> out;
  const Arrival* arrivals;
  std::uint64_t item_mask;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t i) const {
    out(i, 0) = static_cast<Index>(arrivals[i].rest & item_mask);
  }
};

}  // namespace krng::detail

#endif

#include "choices.hpp"

#include <krng/algorithms/detail/shuffles/swap_in_turn.hpp>
#include <krng/algorithms/detail/weights/race.hpp>
#include <krng/algorithms/detail/weights/resample_rows.hpp>
#include <krng/algorithms/detail/weights/triangles.hpp>
#include <krng/distributions/detail/triangle_sampler.hpp>
#include <krng/distributions/new_id.hpp>
#include <krng/distributions/round_randomly.hpp>
#include <krng/distributions/weighted_index.hpp>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace krng::python {
namespace {

using detail::OneThread;

/// The items 0 to n - 1 during a shuffle. The first places are in the output. A later place gets an
/// entry in a hash table only when it is swapped, so n may be huge. Index is a type that holds n.
template <class Index>
class FirstItems {
 public:
  FirstItems(const Numbers& out, std::uint64_t n)
      : first_(out.as<std::int64_t>()),
        count_(out.size),
        shift_(__builtin_clzll(std::min(count_, n - count_) * 3 / 2 + 1)),
        moved_(std::size_t{1} << (64 - shift_)) {
    std::iota(first_, first_ + count_, 0);
  }

  void swap(std::uint64_t a, std::uint64_t b) {
    if (b < count_) return std::swap(first_[a], first_[b]);
    // The factor is 2^64 over the golden ratio, as in Knuth's multiplicative hash.
    std::size_t i = b * 0x9E3779B97F4A7C15 >> shift_;
    while (moved_[i].place != 0 && moved_[i].place != b) i = (i + 1) & (moved_.size() - 1);
    const Index item = moved_[i].place == 0 ? static_cast<Index>(b) : moved_[i].item;
    moved_[i] = {static_cast<Index>(b), static_cast<Index>(std::exchange(first_[a], item))};
  }

 private:
  struct Entry {
    Index place;  // 0 if the entry is free
    Index item;
  };

  std::int64_t* first_;
  std::uint64_t count_;
  int shift_;
  std::vector<Entry> moved_;
};

template <class Index>
void swap_first(const Numbers& out, std::uint64_t n, const detail::StepArgument& from) {
  FirstItems<Index> items(out, n);
  detail::SwapInTurn<FirstItems<Index>&>{items, out.size, n, from.take()}(0);
}

/// Stands in for a Workspace.
struct Memory {
  char* impl_reserve(OneThread /*exec*/, std::uint64_t size) {
    bytes.reset(new char[size]);  // NOLINT(modernize-make-unique): that would zero it
    return bytes.get();
  }

  std::unique_ptr<char[]> bytes;
};

template <class T>
void take_sample(const detail::Choice<std::int64_t, T>& choice, const detail::StepArgument& from) {
  constexpr const char* call = "krng::weighted_sample_without_replacement";
  const std::int64_t n = choice.weights.rows.count();
  const std::int64_t k = choice.out.count();
  detail::require_of_call(k <= n, call, "the sample must not be longer than the weights");
  const detail::SumTree<detail::WeightSummary> summaries(OneThread(), n);
  Memory memory;
  const auto [nodes, arrivals] = detail::scratch_arrays<detail::WeightSummary, detail::Arrival>(
      OneThread(), memory, summaries.size(), n);
  detail::check_weights(call, OneThread(), choice.weights, k, summaries, nodes);
  const detail::BlockKernels* const kernels = &detail::block_kernels(simd_path());
  const detail::Race<T> race{choice.weights,
                             {from.take(), detail::Domain::weighted_sample, kernels},
                             UINT64_MAX >> __builtin_clzll(n)};
  detail::SortRun<T>{race, {arrivals, n, k, n + n % 2}}(0);
  OneThread::run(k, detail::WriteWinners<std::int64_t>{choice.out, arrivals, race.item_mask});
}

template <class T>
detail::PlainWeights<T> lists_at(const T* first, std::int64_t width, std::int64_t stride) {
  return {detail::rows_at(first, width), stride};
}

template <class Lists>
void add_up(const Numbers& sums, std::int64_t rows, const Lists& lists) {
  const std::int64_t items = sums.size / rows;
  std::vector<detail::WeightSummary> summaries(rows);
  for (std::int64_t row = 0; row < rows; ++row) {
    summaries[row] = lists.list(row).summary(0, items);
    if (summaries[row].first_bad == INT64_MAX) continue;
    throw std::invalid_argument(lists.list(row).fault(summaries[row].first_bad) +
                                (", in row " + std::to_string(row)));
  }
  const detail::SumTree<detail::WideSum> totals(OneThread(), items, rows);
  std::vector<detail::WideSum> nodes(totals.size());
  detail::accumulate_weights(OneThread(), lists, summaries.data(), totals, nodes.data(),
                             sums.as<std::uint64_t>());
}

}  // namespace

void start_of_shuffle(const Numbers& out, std::uint64_t n, const detail::StepArgument& from) {
  return n <= UINT32_MAX ? swap_first<std::uint32_t>(out, n, from)
                         : swap_first<std::uint64_t>(out, n, from);
}

void draw_distinct(const Numbers& out, std::uint32_t n, Engine& engine) {
  FirstItems<std::uint32_t> items(out, n);
  for (std::uint32_t step = 0; step < out.size; ++step) {
    items.swap(step, with_outputs(engine, [&](auto outputs) {
                 return detail::drawn_target(step, n, outputs);
               }));
  }
}

void choose_by_weight(const Numbers& out, const Numbers& weights, bool are_logarithms,
                      std::optional<Resampling> scheme, const detail::StepArgument& from) {
  if (out.size == 0) {
    from.take();
    return;
  }
  detail::require(weights.size > 0, "krng: there are no weights to choose by");
  weights.visit<float, double>([&](auto* first) {
    const detail::Choice<std::int64_t, std::remove_pointer_t<decltype(first)>> choice{
        detail::rows_at(out.as<std::int64_t>(), out.size),
        {lists_at(first, weights.size, 0), are_logarithms}};
    if (!scheme) return take_sample(choice, from);
    Memory memory;
    detail::resample_rows(OneThread(), choice, from, *scheme, memory);
  });
}

int draw_weighted_index(const Numbers& weights, Engine& engine) {
  // A Generator that refuses its arguments must draw nothing, so another one tries them first.
  int index = 0;
  weights.visit<float, double>([&](const auto* first) {
    const auto draw = [&](auto outputs) { index = weighted_index(first, weights.size, outputs); };
    with_outputs(*engine_of(Xoshiro256pp()), draw);
    with_outputs(engine, draw);
  });
  return index;
}

std::int64_t draw_rounded(double x, Engine& engine) {
  return with_outputs(engine,
                      [&](auto outputs) { return round_randomly<std::int64_t>(x, outputs); });
}

std::int64_t draw_new_id(Engine& engine) {
  return with_outputs(engine, [](auto outputs) { return new_id(outputs); });
}

void add_up_rows(const Numbers& sums, std::int64_t rows, const Numbers& weights,
                 const std::optional<Numbers>& knots) {
  if (rows == 0) return;
  const std::int64_t width = weights.size / rows;
  weights.visit<float, double>([&](auto* heights) {
    if (!knots) return add_up(sums, rows, lists_at(heights, width, width));
    knots->visit<float, double>([&](auto* first) {
      add_up(sums, rows,
             detail::TriangleWeights<std::remove_pointer_t<decltype(first)>,
                                     std::remove_pointer_t<decltype(heights)>>{
                 lists_at(first, width, knots->size == width ? 0 : width),
                 lists_at(heights, width, width)});
    });
  });
}

std::int64_t draw_from_row(const Numbers& sums, std::int64_t row, Engine& engine) {
  const detail::RunningSums own{sums.as<std::uint64_t>(), sums.size};
  return with_outputs(engine, [&](auto outputs) { return own.choose(outputs, row); });
}

double draw_from_triangle(const Numbers& knots, std::int64_t triangle, Engine& engine) {
  double value = 0;
  knots.visit<float, double>([&](auto* first) {
    using Bits = detail::BitsOf<std::remove_pointer_t<decltype(first)>>;
    value = with_outputs(engine, [&](auto outputs) {
      return detail::in_triangle(first, static_cast<Bits>(triangle), outputs);
    });
  });
  return value;
}

}  // namespace krng::python

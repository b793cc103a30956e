// Tables for each cell, and a choice with no table. The peer is what a code would write: running
// sums in double, and a search for a number from Kokkos' pool.
//
// Where krng is slow, and why:
//
// - GPU: building tables. Separate kernels check the weights and find the largest, turn them into
//   integers, and add them up. For many short rows, their launches alone take longer than the
//   peer's one kernel.
// - CPU: building tables. It takes three passes, with sums of 128 bits, in scalar code. A piecewise
//   linear row has two triangles for each knot, whose areas are computed in two of the passes. For
//   a few weights that serve one draw, use weighted_index.
#include <cstdint>
#include <krng/krng.hpp>
#include <string>

#include "ways.hpp"

namespace krng::perf::tables_benchmark {
namespace {

template <class Space>
using Matrix = Kokkos::View<double**, Space>;

template <class Space>
Matrix<Space> random_weights(int rows, int width) {
  const Matrix<Space> weights("weights", rows, width);
  fill(weights, Streams(1), Uniform<double>{});
  return weights;
}

template <class Space>
struct AddRow {
  Matrix<Space> weights;
  Matrix<Space> sums;

  KOKKOS_FUNCTION void operator()(int row) const {
    double sum = 0;
    for (int k = 0; k < weights.extent_int(1); ++k) sums(row, k) = sum += weights(row, k);
  }
  KOKKOS_FUNCTION void operator()(int k, double& sum, bool is_final) const {
    sum += weights(0, k);
    if (is_final) sums(0, k) = sum;
  }

  void run(const Space& exec) const {
    if (weights.extent(0) > 1) return launch(exec, weights.extent(0), *this);
    double total = 0;
    Kokkos::parallel_scan("perf", range_of(exec, weights.extent(1)), *this, total);
  }
};

template <class Space>
struct SearchRow {
  Matrix<Space> sums;

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(int i, Gen& gen) const {
    const int row = i / 16 % sums.extent_int(0);
    int last = sums.extent_int(1) - 1;
    const double level = gen.drand() * sums(row, last);
    int first = 0;
    while (first < last) {
      const int middle = (first + last) / 2;
      if (sums(row, middle) <= level) {
        first = middle + 1;
      } else {
        last = middle;
      }
    }
    return first;
  }
};

template <class Tables>
struct DrawFromRow {
  Tables tables;

  KOKKOS_FORCEINLINE_FUNCTION double operator()(int i, Generator& gen) const {
    return tables[i / 16 % static_cast<int>(tables.size())](gen);
  }
};

template <class Space>
void add_tables(const std::string& shape, int rows, int width) {
  using Tables = DiscreteTables<int, Space>;
  const auto exec = instance<Space>();
  const Group group(title<Space>("build tables, " + shape), std::int64_t{rows} * width);
  const auto plain = [=] {
    return AddRow<Space>{random_weights<Space>(rows, width), Matrix<Space>("sums", rows, width)};
  };
  group.add("sums in double", [=] { return [=, kernel = plain()] { kernel.run(exec); }; });
  group.add("discrete", [=] {
    return [=, weights = random_weights<Space>(rows, width), tables = Tables()]() mutable {
      tables.build(exec, weights);
    };
  });
  group.add("piecewise linear", [=] {
    const auto knots = buffer<Space, double>(width);
    const auto host = Kokkos::create_mirror_view(knots);
    for (int k = 0; k < width; ++k) host(k) = k;
    Kokkos::deep_copy(knots, host);
    return [=, densities = random_weights<Space>(rows, width),
            tables = PiecewiseLinearTables<double, Space>()]() mutable {
      tables.build(exec, knots, densities);
    };
  });
  for (const char* name : {"discrete", "piecewise linear"}) group.target(name, "sums in double", 0);

  const std::int64_t items = Ways<Space>::on_gpu ? 1 << 24 : 1 << 18;
  const Group draws(title<Space>("draw from tables, " + shape), items);
  draws.add(kokkos, [=] {
    using Way = ByGetState<Kokkos::Random_XorShift64_Pool<Space>, Get::any>;
    const AddRow<Space> sums = plain();
    sums.run(exec);
    return
        [=, kernel = typename Ways<Space>::template Plain<Way, SearchRow<Space>>{
                {1}, {sums.sums}, buffer<Space, double>(items)}] { launch(exec, items, kernel); };
  });
  draws.add("krng", [=] {
    return
        [=, body = typename Ways<Space>::template Body<DrawFromRow<Tables>>{
                {Tables(exec, random_weights<Space>(rows, width))}, buffer<Space, double>(items)}] {
          krng::parallel_for("perf", range_of(exec, items), Streams(1), body);
        };
  });
  draws.target("krng", kokkos, 0);
}

/// Chooses among four rates that depend on the item.
struct ChooseReaction {
  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(int i, Gen& gen) const {
    const double energy = i % 128 * 0x1p-6;
    const double rates[] = {1 + energy, energy * energy, 2 - energy, 0.5};
    if constexpr (has_kokkos_names<Gen>) {
      double left = gen.drand() * (rates[0] + rates[1] + rates[2] + rates[3]);
      int k = 0;
      for (; k < 3 && left >= rates[k]; ++k) left -= rates[k];
      return k;
    } else {
      return weighted_index(rates, gen);
    }
  }
};

template <class Space>
void add_all() {
  add_tables<Space>("1 row of 2^20", 1, 1 << 20);
  add_tables<Space>("2^14 rows of 64", 1 << 14, 64);
  add_tables<Space>("200,000 rows of 5", 200'000, 5);
  const Ways<Space> ways("choose among 4 rates", Ways<Space>::on_gpu ? 1 << 24 : 1 << 16, 1);
  ways.add_kokkos(ChooseReaction{});
  ways.add_loop("krng", [](std::int64_t) { return Streams(1); }, ChooseReaction{});
  ways.group().target("krng", kokkos, 0);
}

const Registration registration([] {
  add_all<Host>();
  if constexpr (has_gpu) add_all<Device>();
});

}  // namespace
}  // namespace krng::perf::tables_benchmark

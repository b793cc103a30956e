// ScatterSum and Tally beside a ScatterView of doubles, in a deposit. It times the additions alone,
// and the whole, which also reads the totals and resets them.
//
// Where krng is slow, and why:
//
// - GPU: ScatterSum on 4096 cells. The busiest slice of the L2 cache gets half as many additions
//   again as the average one. A bare ScatterView of std::int64_t has the same rate.
// - CPU: ScatterSum. Each term is also scaled, converted to an integer and compared.
// - CPU: a Tally with 2^20 bins or more. A thread's copy has 16 bytes a bin, so it outgrows a cache
//   while plain bins still fit. An addition takes about 40 instructions, so few of them wait for
//   memory together. Above 2^21 bins a value takes up to two atomic additions, in two cache lines.
//   Use ScatterSum.
#include <Kokkos_ScatterView.hpp>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/sums/scatter_sum.hpp>
#include <krng/sums/tally.hpp>

#include "harness.hpp"

namespace krng::perf::deposit_benchmark {
namespace {

/// A particle gives its charge and current to two nodes, by linear weights: 8 terms in all.
template <class Space, class Bins>
struct Deposit {
  Kokkos::View<const double*, Space> x;
  Kokkos::View<const double* [3], Space> v;
  Bins bins;

  template <class Add>
  KOKKOS_FORCEINLINE_FUNCTION void spread(int i, const Add& add) const {
    const int cell = static_cast<int>(x(i));
    const double right = x(i) - cell;
    const double moments[] = {1, v(i, 0), v(i, 1), v(i, 2)};
    for (int d = 0; d < 4; ++d) {
      add(cell, d, (1 - right) * moments[d]);
      add(cell + 1, d, right * moments[d]);
    }
  }

  KOKKOS_FUNCTION void operator()(int i) const {
    if constexpr (std::is_same_v<Bins, Tally<double, Space>>) {
      spread(i, [&](int node, int d, double term)
                    __attribute__((always_inline)) { bins.add(4 * node + d, term); });
    } else {
      auto access = bins.access();
      spread(i, [&](int node, int d, double term) { access(node, d) += term; });
    }
  }
};

template <class Space>
void compare(int cells, bool is_whole) {
  using Nodes = Kokkos::View<double* [4], Kokkos::LayoutRight, Space>;
  constexpr bool on_cpu = std::is_same_v<Space, Host>;
  const Space exec = is_whole ? Space() : instance<Space>();
  const std::int64_t particles = on_cpu ? std::int64_t{1 << 21} * exec.concurrency() : 1 << 25;
  const std::string part = !is_whole ? "additions" : (on_cpu ? "whole, all threads" : "whole");
  const Group group(title<Space>("deposit on " + std::to_string(cells) + " cells, " + part),
                    8 * particles);
  const auto add = [&](const char* contender, auto make, auto finish) {
    group.add(contender, [=] {
      const Kokkos::View<double*, Space> x("x", particles);
      const Kokkos::View<double* [3], Space> v("v", particles);
      fill(Space(), x, Streams(1), Uniform<double>(0, cells));
      fill(Space(), v, Streams(2), Normal<double>());
      const Nodes nodes("nodes", cells + 1);
      return [=, bins = make(nodes)]() mutable {
        launch(exec, particles, Deposit<Space, decltype(bins)>{x, v, bins});
        if (!is_whole) return;
        finish(exec, bins, nodes);
        bins.reset(exec);
      };
    });
  };
  const auto read = [](const Space& on, const auto& bins, const Nodes& nodes) {
    bins.read(on, nodes);
  };
  const auto read_tally = [](const Space& on, const auto& bins, const Nodes& nodes) {
    bins.read(on, Kokkos::View<double*, Space>(nodes.data(), nodes.size()));
  };
  add(
      "ScatterSum",
      [](const Nodes& nodes) {
        return ScatterSum<double* [4], Kokkos::LayoutRight, Space>("bins", 1e8, nodes.extent(0));
      },
      read);
  add(
      "Tally", [](const Nodes& nodes) { return Tally<double, Space>("bins", nodes.size()); },
      read_tally);
  add(
      "Tally with a range",
      [](const Nodes& nodes) { return Tally<double, Space>("bins", nodes.size(), 1e4); },
      read_tally);
  add(
      "ScatterView",
      [](const Nodes& nodes) { return Kokkos::Experimental::create_scatter_view(nodes); },
      [](const Space& on, const auto& bins, const Nodes& nodes) {
        bins.contribute_into(on, nodes);
      });
  group.target("ScatterSum", "ScatterView", on_cpu ? 0.7 : 0.95);
  group.target("Tally", "ScatterView", on_cpu ? 0.3 : 0);
  group.target("Tally with a range", "ScatterView", on_cpu ? 0.3 : 0);
}

const Registration registration([] {
  for (const bool is_whole : {false, true}) {
    if constexpr (has_gpu) {
      for (const int cells : {1 << 10, 1 << 12, 1 << 16, 1 << 20}) compare<Device>(cells, is_whole);
    }
    for (const int cells : {1 << 12, 1 << 18}) compare<Host>(cells, is_whole);
  }
});

}  // namespace
}  // namespace krng::perf::deposit_benchmark

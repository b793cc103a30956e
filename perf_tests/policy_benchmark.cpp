// krng::parallel_for beside the plain Kokkos kernel that does the same: over a box, with items that
// seldom or never draw, and on more threads.
//
// Where krng is slow, and why:
//
// - CPU: parallel_for in which few items draw. A batch of blocks would be wasted, so each draw pays
//   for a call into the look-ahead and then for a single block. Capture a Streams in a plain
//   kernel.
// - CPU: parallel_for with a dynamic schedule and very small chunks. A thread looks ahead only
//   inside its chunk. Use chunks of 256 items or more, or a plain kernel.
#include <krng/krng.hpp>

#include "harness.hpp"

namespace krng::perf::policy_benchmark {
namespace {

/// Each body has two call operators. The plain one makes its own generator.
template <class Space>
struct Grid {
  Kokkos::View<double***, Space> out;
  Streams streams{1};

  KOKKOS_FUNCTION void operator()(int i, int j, int k, Generator& generator) const {
    out(i, j, k) = uniform<double>(generator);
  }
  KOKKOS_FUNCTION void operator()(int i, int j, int k) const {
    out(i, j, k) = uniform<double>(streams(i, j, k));
  }
};

/// An item draws if its mark is below the percentage.
template <int percent>
struct Sometimes {
  Kokkos::View<double*, Host> out;
  Kokkos::View<int*, Host> marks;
  Streams streams{1};

  KOKKOS_FUNCTION void operator()(int i, Generator& generator) const {
    out(i) += 1;
    if (percent > 0 && (percent == 100 || marks(i) < percent)) out(i) = uniform<double>(generator);
  }
  KOKKOS_FUNCTION void operator()(int i) const {
    Generator generator = streams(i);
    (*this)(i, generator);
  }
};

/// Of every 128 items, the first two draw 14 doubles each.
struct InBursts {
  Kokkos::View<double*, Host> out;
  Streams streams{1};

  KOKKOS_FUNCTION void operator()(int i, Generator& generator) const {
    double sum = 1;
    if (i % 128 < 2) {
      for (int k = 0; k < 14; ++k) sum += uniform<double>(generator);
    }
    out(i) += sum;
  }
  KOKKOS_FUNCTION void operator()(int i) const {
    Generator generator = streams(i);
    (*this)(i, generator);
  }
};

/// make() returns a policy and a body.
template <class Make>
void add_both(const Group& group, double aim, const Make& make) {
  group.add("plain kernel", [=] {
    return [both = make()] { Kokkos::parallel_for("perf", both.first, both.second); };
  });
  group.add("parallel_for", [=] {
    return [both = make()] {
      krng::parallel_for("perf", both.first, both.second.streams, both.second);
    };
  });
  group.target("parallel_for", "plain kernel", aim);
}

template <class Space>
void add_grid() {
  constexpr bool on_gpu = !std::is_same_v<Space, Host>;
  constexpr int side = on_gpu ? 512 : 32;
  add_both(Group(title<Space>("kernel, 1 double a point of a 3-D box"), side * side * side),
           on_gpu ? no_slower : 0, [] {
             using Policy = Kokkos::MDRangePolicy<Space, Kokkos::Rank<3>, Kokkos::IndexType<int>>;
             constexpr int n = side;
             return std::pair(Policy(instance<Space>(), {0, 0, 0}, {n, n, n}),
                              Grid<Space>{Kokkos::View<double***, Space>("out", n, n, n)});
           });
}

template <int percent>
Sometimes<percent> sometimes(std::int64_t items) {
  Sometimes<percent> body{buffer<Host, double>(items), buffer<Host, int>(items)};
  fill(body.marks, Streams(2), UniformInt<int>{0, 99});
  return body;
}

template <int percent>
void add_sometimes(const std::string& work, double aim) {
  constexpr std::int64_t items = 1 << 15;
  add_both(Group(title<Host>("kernel, " + work), items), aim,
           [] { return std::pair(range_of(instance<Host>(), items), sometimes<percent>(items)); });
}

const Registration registration([] {
  if constexpr (has_gpu) add_grid<Device>();
  add_grid<Host>();
  add_sometimes<0>("no draw", 1 / 1.1);
  add_sometimes<3>("1 double in 3% of the items", 0);
  constexpr std::int64_t items = 1 << 15;
  add_both(Group(title<Host>("kernel, 14 doubles in 2 items of 128"), items), 1 / 1.3, [] {
    return std::pair(range_of(instance<Host>(), items), InBursts{buffer<Host, double>(items)});
  });
  constexpr std::int64_t each = 1 << 17;
  add_scaling("kernel, 1 double an item", each, [](const Host& exec, int threads) {
    return [range = range_of(exec, each * threads), body = sometimes<100>(each * threads)] {
      krng::parallel_for("perf", range, body.streams, body);
    };
  });
});

}  // namespace
}  // namespace krng::perf::policy_benchmark

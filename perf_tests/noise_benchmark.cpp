// Normal values as molecular dynamics and stochastic equations draw them: a few for each atom, one
// for each pair of neighbours, and a long path for each item.
//
// Where krng is slow, and why:
//
// - GPU: variates. Each call tests and shifts the values that are left, unless the loop is
//   unrolled. Put #pragma unroll 4 before the loop.
// - GPU: a long draws<N>, beside draw<4> in a loop. Each value is written to scratch memory and
//   read again, and few threads run the body.
// - GPU: a normal value for each pair. Each pair has its own key, and drops the second value of its
//   Box-Muller pair.
// - CPU: pair_variates with few neighbours. A batch costs the same for 6 double values as for 32.
#include <cstdint>
#include <string>

#include "ways.hpp"

namespace krng::perf::noise_benchmark {
namespace {

using Count = std::int64_t;

enum class By { calls, groups, variates };

/// A first-order recurrence that is driven by `count` normal values.
template <class T, int count, By by = By::calls>
struct Path {
  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(int /*i*/, Gen& gen) const {
    T y = 0;
    if constexpr (by == By::calls) {
      for (int k = 0; k < count; ++k) y = decay * y + one_normal<T>(gen);
    } else if constexpr (by == By::groups) {
      constexpr int group = count < 4 ? count : 4;
      for (int k = 0; k < count; k += group) {
        const auto z = draw<group>(Normal<T>{}, gen);
        for (int j = 0; j < group; ++j) y = decay * y + z[j];
      }
    } else {
      auto z = variates(Normal<T>{}, gen);
      for (int k = 0; k < count; ++k) y = decay * y + z();
    }
    return y;
  }

  KOKKOS_FORCEINLINE_FUNCTION T operator()(int /*i*/, const Kokkos::Array<T, count>& z) const {
    T y = 0;
    for (int k = 0; k < count; ++k) y = decay * y + z[k];
    return y;
  }

  T decay = 0.9;
};

template <class Space>
void add_langevin() {
  const Ways<Space> ways("Langevin, 3 double normals by id",
                         Ways<Space>::on_gpu ? 1 << 25 : 1 << 15, 3);
  const Path<double, 3> work;
  const auto tags = [](Count n) { return make_particles<Space>(n).tag; };
  const auto streams = [=](Count n) { return ByStreams<Tags<Space>>{tags(n)}; };
  using DropIn = compat::RandomPool<Space>;
  ways.add_kokkos(work);
#ifdef KRNG_VENDOR
  if constexpr (Ways<Space>::on_gpu) {
    ways.add(vendors, [=](Count n) { return ByVendor<Tags<Space>>{tags(n)}; }, work);
  }
#endif
  ways.add("single calls", streams, work);
  ways.add("draw<3>", streams, Path<double, 3, By::groups>());
  ways.add(
      "get_state_for",
      [=](Count n) { return ByGetState<DropIn, Get::by_id, Tags<Space>>{DropIn(1), tags(n)}; },
      work);
  for (const char* name : {"single calls", "draw<3>", "get_state_for"}) ways.aim(name, 0, 0);
  ways.add_loop(
      "by_id with draws<3>", [=](Count n) { return by_id(Streams(1), tags(n)); }, work,
      draws<3>(Normal<double>{}));
  ways.add_loop(
      "carried with draws<3>", [](Count n) { return carried(make_particles<Space>(n).states); },
      work, draws<3>(Normal<double>{}));
  ways.aim("by_id with draws<3>", 9, 1.2, 1);
  ways.aim("carried with draws<3>", 0, 0);
}

template <class Space, class T>
void add_paths(const std::string& type) {
  constexpr int steps = 252;
  const Ways<Space> ways("path, 252 " + type + " normals", Ways<Space>::on_gpu ? 1 << 21 : 1 << 10,
                         steps);
  const Path<T, steps> work;
  const auto streams = [](Count) { return ByStreams<>{}; };
  ways.add_kokkos(work);
#ifdef KRNG_VENDOR
  if constexpr (Ways<Space>::on_gpu) ways.add(vendors, [](Count) { return ByVendor<>{}; }, work);
#endif
  ways.add("single calls", streams, work);
  ways.add("draw<4>", streams, Path<T, steps, By::groups>());
  ways.add("variates", streams, Path<T, steps, By::variates>());
  ways.add_loop("draws<252>", [](Count) { return Streams(1); }, work, draws<steps>(Normal<T>{}));
  for (const char* name : {"single calls", "draw<4>"}) ways.aim(name, 0, 0);
  for (const char* name : {"variates", "draws<252>"}) ways.aim(name, 5, 0, 1.4);
}

/// The random force of dissipative particle dynamics on one atom. Its neighbours are the atoms
/// after it, so that the draws are timed and not the reading of a list.
template <class Space>
struct Neighbours {
  int count;

  /// For Kokkos' pool, which has no ids and gives the two atoms of a pair different values.
  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(int /*i*/, Gen& gen) const {
    double force = 0;
    for (int k = 0; k < count; ++k) force += gen.normal();
    return force;
  }
};

template <class Space, bool at_once>
struct ByPairs {
  Tags<Space> tag;
  Streams streams{1};

  KOKKOS_FORCEINLINE_FUNCTION double operator()(const Neighbours<Space>& work, int i) const {
    const auto other = [&](int k) { return tag(i + 1 + k); };
    double force = 0;
    if constexpr (at_once) {
      const auto z = pair_variates(Normal<double>{}, streams, tag(i), work.count, other);
      for (int k = 0; k < work.count; ++k) force += z(k);
    } else {
      for (int k = 0; k < work.count; ++k) force += normal<double>(streams.pair(tag(i), other(k)));
    }
    return force;
  }
};

template <class Space>
void add_pairs(int count) {
  const Ways<Space> ways(
      "pairs, a double normal for each of " + std::to_string(count) + " neighbours",
      Ways<Space>::on_gpu ? 1 << 22 : 1 << 12, count);
  const Neighbours<Space> work{count};
  const auto tags = [=](Count n) { return make_particles<Space>(n + count).tag; };
  ways.add_kokkos(work);
  ways.add("streams.pair", [=](Count n) { return ByPairs<Space, false>{tags(n)}; }, work);
  ways.add("pair_variates", [=](Count n) { return ByPairs<Space, true>{tags(n)}; }, work);
  ways.aim("streams.pair", 0, 0);
  ways.aim("pair_variates", count == 32 ? 5 : 0, count == 32 ? 1 : 0);
}

template <class Space>
void add_noise() {
  add_langevin<Space>();
  for (const int count : {32, 5, 13, 75}) add_pairs<Space>(count);
  add_paths<Space, double>("double");
  add_paths<Space, float>("float");
}

const Registration registration([] {
  if constexpr (has_gpu) add_noise<Device>();
  add_noise<Host>();
});

}  // namespace
}  // namespace krng::perf::noise_benchmark

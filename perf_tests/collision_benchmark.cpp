// A collision, which draws a few double uniforms one at a time, from each kind of generator.
//
// Where krng is slow, and why:
//
// - GPU: a pool with several draws an item. A slot may stand at any word of a block, so each draw
//   tests and shifts its words, and the round keys are computed in each thread. For five doubles
//   Nsight Compute counts 367 instructions a warp, and 196 with Streams. The multiplier is busy
//   three quarters of the time, and memory is no limit. Use Streams or by_id.
// - GPU: a carried state. Its 24 bytes bind the kernel to memory. Use by_id if the particles have
//   ids.
// - GPU: get_state_for. It computes a Philox block and two rounds of SplitMix64 for its
//   Xoshiro256pp, whose 64-bit rotations fill the integer unit. Use Streams.
// - CPU: uniform values in a plain kernel. It cannot know which items come next, so each item waits
//   for Philox's ten rounds, and the processor overlaps only two or three items. Use
//   krng::parallel_for.
// - CPU: get_state_for. It waits for a Philox block, then for SplitMix64, and only then draws. Use
//   by_id.
// - CPU: carried. Each state has its own round keys, and is checked, marked and released. Use by_id
//   if the particles have ids.
#include <cstdint>
#include <string>

#include "ways.hpp"

namespace krng::perf::collision_benchmark {
namespace {

/// A count of 0 stands for one that varies by item, from 1 to 16.
template <int count>
struct Collide {
  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(int i, Gen& gen) const {
    const int draws = count != 0 ? count : 1 + static_cast<int>(i * 0x9E3779B9U >> 28);
    double sum = 0;
    for (int k = 0; k < draws; ++k) sum += one_uniform(gen);
    return sum;
  }
};

/// Reads a state and writes its count of words, as a lease does, and draws nothing.
template <class Space>
struct OnlyTraffic {
  Kokkos::View<Kokkos::Array<std::uint64_t, 3>*, Space> states;
  template <class Work>
  KOKKOS_FUNCTION double operator()(const Work& /*work*/, int i) const {
    return static_cast<double>(states(i)[0] ^ states(i)[1] ^ (states(i)[2] += 10));
  }
};

template <class Space, int count>
void add_collisions() {
  constexpr bool on_gpu = Ways<Space>::on_gpu;
  const std::string doubles = count == 0 ? "1 to 16" : std::to_string(count);
  const Ways<Space> ways("collision, " + doubles + (count == 1 ? " double" : " doubles"),
                         on_gpu ? 1 << 25 : 1 << 15, count == 0 ? 8 : count);
  const Collide<count> work;
  const auto aim = [&](const char* name, double on_a_cpu, double on_a_gpu) {
    ways.group().target(name, kokkos, count != 5 ? 0 : on_gpu ? on_a_gpu : on_a_cpu);
  };
  const auto add = [&](const char* name, const auto& make, double on_a_cpu, double on_a_gpu) {
    ways.add(name, make, work);
    aim(name, on_a_cpu, on_a_gpu);
  };
  const auto add_loop = [&](const char* name, const auto& make, double on_a_gpu) {
    ways.add_loop(name, make, work);
    aim(name, 1.5, on_a_gpu);
  };
  using DropIn = compat::RandomPool<Space>;
  using Count = std::int64_t;

  ways.add_kokkos(work);
  add("pool.acquire(i)", [](Count n) { return ByLease<Pool<Space>>{{1, n}}; }, 0.75, 1);
  add(
      "state.acquire()", [](Count n) { return ByState<Space>{make_particles<Space>(n).states}; },
      0.75, 0);
  add(
      "get_state(i)", [](Count n) { return ByGetState<DropIn, Get::indexed>{DropIn(1, n)}; }, 0.75,
      1);
  add("streams(i)", [](Count) { return ByStreams<>{}; }, 0.9, 1.2);
  add("get_state_for", [](Count) { return ByGetState<DropIn, Get::by_id>{DropIn(1)}; }, 0.9, 1.2);
  add_loop("loop over a Pool", [](Count n) { return Pool<Space>(1, n); }, 1);
  add_loop("by_id", [](Count n) { return by_id(Streams(1), make_particles<Space>(n).tag); }, 1);
  add_loop("carried", [](Count n) { return carried(make_particles<Space>(n).states); }, 0);
  if constexpr (count == 5) {
    add(
        "Pool of Xoshiro256pp", [](Count n) { return ByLease<Pool<Space, Xoshiro256pp>>{{1, n}}; },
        0, 0);
    add("Pool of Xorwow", [](Count n) { return ByLease<Pool<Space, Xorwow>>{{1, n}}; }, 0, 0);
  }
  if constexpr (on_gpu && count == 5) {
    // A state's 24 bytes bind these two to memory.
    const char* const traffic = "a kernel that moves the same bytes";
    ways.add(
        traffic,
        [](Count n) {
          return OnlyTraffic<Space>{buffer<Space, Kokkos::Array<std::uint64_t, 3>>(n)};
        },
        work);
    ways.group().target("state.acquire()", traffic, 0.9);
    ways.group().target("carried", traffic, 0.9);
#ifdef KRNG_VENDOR
    ways.add(vendors, [](Count) { return ByVendor<>{}; }, work);
    ways.group().target("streams(i)", vendors, 0);
#endif
  }
}

template <int... counts>
void add_counts() {
  if constexpr (has_gpu) (add_collisions<Device, counts>(), ...);
  (add_collisions<Host, counts>(), ...);
}

const Registration registration(add_counts<5, 1, 2, 9, 40, 0>);

}  // namespace
}  // namespace krng::perf::collision_benchmark

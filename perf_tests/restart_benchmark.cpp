// What surrounds a run's kernels: growing a pool, and saving a tally.
#include <cstdint>
#include <krng/streams/pool.hpp>
#include <krng/sums/tally.hpp>
#include <string>
#include <vector>

#include "harness.hpp"

namespace krng::perf::restart_benchmark {
namespace {

/// If the time is linear, a slot costs the same at both sizes.
void add_growth() {
  const auto add = [](int power) {
    const Group group(title<Host>("grow a Pool by ones to 2^" + std::to_string(power)), 1 << power);
    group.add("resize", [=] {
      return [=, exec = instance<Host>()] {
        Pool<Host> pool(exec, 1, 0);
        for (int size = 1; size <= 1 << power; ++size) pool.resize(exec, size);
      };
    });
    return group;
  };
  add(10);
  add(15).target("resize", "resize", 0.8, title<Host>("grow a Pool by ones to 2^10"));
}

/// The peer is what it costs to make a second copy of all the bins' words, which a save does not.
void add_saving() {
  constexpr int bins = 1'000'000;
  const Group group(title<Host>("save a Tally of 10^6 bins"), bins);
  group.add("save_bytes", [] {
    const Tally<double, Host> tally("bins", bins);
    for (int bin = 0; bin < bins; ++bin) tally.add(bin, bin);
    return [=] { static_cast<void>(save_bytes(tally)); };
  });
  group.add("a copy of the bins", [] {
    return [words = buffer<Host, std::uint64_t>(38 * bins)] {
      Kokkos::deep_copy(Kokkos::create_mirror(words), words);
    };
  });
  group.target("save_bytes", "a copy", 0);
}

const Registration registration([] {
  add_growth();
  add_saving();
});

}  // namespace
}  // namespace krng::perf::restart_benchmark

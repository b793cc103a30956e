// Event-based particle transport whose final output has the same bits on every backend, under any
// flags, on any number of ranks, and across a restart. docs/verification.md lists those runs.
//
//   krng_example_transport [--primaries N] [--on SPACE] [--plain | --stop FILE | --resume FILE]
//
// It runs on every execution space, or on the one named. --plain uses double, the platform's
// functions and atomic_add instead. --stop writes a restart file after six steps.
#include <Kokkos_Core.hpp>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <krng/krng.hpp>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "checks.hpp"
#include "ranks.hpp"
#include "transport/restart_file.hpp"
#include "transport/simulation.hpp"

namespace example {

struct Options {
  Options(int argc, char* argv[]) {
    for (int i = 1; i < argc; ++i) {
      const std::string name = argv[i];
      const auto value = [&] {
        if (++i == argc) throw std::invalid_argument(name + " needs a value");
        return std::string(argv[i]);
      };
      if (name == "--primaries") {
        char* end = nullptr;
        const std::string text = value();
        primaries = std::strtol(text.c_str(), &end, 10);
        if (*end != 0 || primaries < 1 || primaries > 10'000'000) {
          throw std::invalid_argument("--primaries must be from 1 to 10000000; got " + text);
        }
      } else if (name == "--on") {
        space = value();
      } else if (mode.empty() && (name == "--plain" || name == "--stop" || name == "--resume")) {
        mode = name;
        if (name != "--plain") file = value();
      } else {
        throw std::invalid_argument("did not expect " + name + "; see the top of transport.cpp");
      }
    }
  }

  long primaries = 2000;
  std::string space;
  std::string mode;
  std::string file;
};

inline double value_of(const krng::ReproducibleSum<double>& sum) { return sum.value(); }

template <class Simulation>
void report(const Simulation& simulation, double primaries, double seconds) {
  const auto dose =
      Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), simulation.dose.values());
  const double length = value_of(simulation.track_length);
  const auto collisions = static_cast<double>(simulation.collisions);

  const double totals[] = {length, collisions};
  const std::uint64_t digest =
      krng::digest(dose, Kokkos::View<const double[2], Kokkos::HostSpace>(totals));
  double energy = 0;
  double moment = 0;
  for (int bin = 0; bin < 2 * cells; ++bin) {
    (bin % 2 == 0 ? energy : moment) += dose(bin);
  }

  // The tolerances are about five standard errors.
  const double spread = 1 / std::sqrt(primaries);
  check_near("energy scored", energy / primaries, 1, 1e-9);
  check_near("collisions", collisions / primaries, expected_collisions(), 40 * spread);
  check_near("track length", length / primaries, expected_track_length(), 20 * spread);
  check_near("mean depth", moment / primaries, expected_depth(), 8 * spread);
  std::printf("  digest %016" PRIx64 "\n", digest);
  std::printf("  %.4f s, of which flights and collisions %.4f s\n", seconds,
              simulation.physics_seconds);
}

template <class Space, class Arithmetic>
void run(const Options& options, const Ranks& ranks) {
  constexpr bool is_reproducible = std::is_same_v<Arithmetic, Reproducible>;
  Simulation<Space, Arithmetic> simulation;
  auto primaries = static_cast<int>(options.primaries);
  if (options.mode != "--resume") {
    simulation.start(krng::Streams(2026), ranks.first(primaries), ranks.last(primaries));
    simulation.reserve(64 * simulation.size);  // more than the bank is likely to need
  } else if constexpr (is_reproducible) {
    primaries = read_restart(options.file, simulation, ranks);
  }

  Kokkos::fence();
  const Kokkos::Timer timer;
  const bool stops = options.mode == "--stop";
  for (int step = 0; simulation.size > 0 && !(stops && step == 6); ++step) simulation.step();
  const double seconds = timer.seconds();

  if constexpr (is_reproducible) {
    if (stops) return write_restart(options.file, simulation, primaries, ranks);
    add_over_ranks(simulation);
  }
  if (ranks.rank == 0) report(simulation, primaries, seconds);
}

}  // namespace example

int main(int argc, char* argv[]) try {
  const example::Ranks ranks;
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const example::Options options(argc, argv);
  const bool is_plain = options.mode == "--plain";
  if (is_plain && ranks.count > 1) throw std::invalid_argument("--plain runs on one rank only");

  bool has_run = false;
  const int status = example::on_every_space([&](auto exec) {
    using Space = decltype(exec);
    if (!options.space.empty() && options.space != Space::name()) {
      std::puts("  left out");
    } else {
      has_run = true;
      (is_plain ? example::run<Space, example::Plain>
                : example::run<Space, example::Reproducible>)(options, ranks);
    }
  });
  if (!has_run) throw std::invalid_argument("there is no execution space " + options.space);
  return status;
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
  return 2;
}

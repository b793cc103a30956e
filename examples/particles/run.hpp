// Runs pic.cpp's or dsmc.cpp's simulation: its options, its restart file, its digest and its time.
//
//   PROGRAM [--cells N] [--stop FILE | --resume FILE]
//
// --stop writes a restart file halfway, from which any backend and any number of ranks can go on.
#ifndef KRNG_EXAMPLES_PARTICLES_RUN_HPP
#define KRNG_EXAMPLES_PARTICLES_RUN_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <krng/trace.hpp>
#include <stdexcept>
#include <string>
#include <vector>
#include "../checks.hpp"
#include "../ranks.hpp"
#include "storage.hpp"

namespace example::interacting {

/// The whole of a simulation, as every rank sees it.
template <int dimensions>
struct State {
  std::vector<Particle<dimensions>> particles;
  std::vector<double> mesh;

  /// Calls visit(bytes, count) for each part of the restart file.
  template <class Visit>
  void for_each_part(const Visit& visit) {
    const auto visit_vector = [&](auto& items) {
      std::uint32_t size = items.size();
      visit(reinterpret_cast<char*>(&size), sizeof(size));
      items.resize(size);
      visit(reinterpret_cast<char*>(items.data()), size * sizeof(items[0]));
    };
    visit_vector(mesh);
    visit_vector(particles);
  }

  [[nodiscard]] std::uint64_t digest() const {
    using Host = Kokkos::HostSpace;
    const Kokkos::View<const double*, Host> nodes(mesh.data(), mesh.size());
    const Kokkos::View<const Particle<dimensions>*, Host> rows(particles.data(), particles.size());
    return krng::digest(nodes) + krng::digest(rows, krng::any_order);
  }
};

template <class Simulation>
void run(const Ranks& ranks, int cells, const std::string& mode, const std::string& path) {
  Simulation simulation(ranks, cells);
  auto state = simulation.state();
  if (mode == "--resume") {
    const std::size_t mesh_size = state.mesh.size();
    std::ifstream file(path, std::ios::binary);
    state.for_each_part([&](char* bytes, std::streamsize count) {
      if (!file.read(bytes, count) || state.mesh.size() != mesh_size) {
        throw std::runtime_error(path + " is missing, cut off, or not of this many cells");
      }
    });
    simulation.resume(state);
  } else {
    simulation.start();
  }

  const int first = mode == "--resume" ? Simulation::steps / 2 : 0;
  const int last = mode == "--stop" ? Simulation::steps / 2 : Simulation::steps;
  Kokkos::fence();
  const Kokkos::Timer timer;
  for (int step = first; step < last; ++step) simulation.step(step);
  Kokkos::fence();
  const double seconds = timer.seconds();

  state = simulation.state();
  if (ranks.rank != 0) return;
  if (mode == "--stop") {
    std::ofstream file(path, std::ios::binary);
    state.for_each_part(
        [&](const char* bytes, std::streamsize count) { file.write(bytes, count); });
    if (!file.flush()) throw std::runtime_error("cannot write " + path);
    return;
  }
  std::printf("%s\n", Space::name());
  simulation.check(state);
  std::printf("  digest %016" PRIx64 "\n  %.4f ms a step\n", state.digest(),
              1e3 * seconds / (last - first));
}

template <class Simulation>
int run_program(int argc, char* argv[]) try {
  const Ranks ranks;
  const Kokkos::ScopeGuard kokkos(argc, argv);
  // These Views and kernels deal in the places of particles, which rightly differ between runs.
  const krng::Trace trace{"list", "gone", "*holes"};
  int cells = 2048;
  std::string mode;
  std::string path;
  for (int i = 1; i < argc; i += 2) {
    const std::string name = argv[i];
    if (i + 1 < argc && name == "--cells") {
      char* end = nullptr;
      cells = static_cast<int>(std::clamp(std::strtol(argv[i + 1], &end, 10), 0L, 1L << 30));
      if (*end != 0 || cells < 256 || cells > 1 << 22)
        throw std::invalid_argument("--cells must be from 256 to 4194304");
    } else if (i + 1 < argc && mode.empty() && (name == "--stop" || name == "--resume")) {
      mode = name;
      path = argv[i + 1];
    } else {
      throw std::invalid_argument("did not expect " + name +
                                  "; the options are --cells N, and --stop FILE or --resume FILE");
    }
  }
  run<Simulation>(ranks, cells, mode, path);
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
  return 2;
}

}  // namespace example::interacting

#endif

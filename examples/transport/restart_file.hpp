// The program's own restart file. The particles, with their states, and the ReproducibleSum are
// written as their bytes. The Tally's checkpoint follows them. Any backend and any number of ranks
// can go on from it.
#ifndef KRNG_EXAMPLES_TRANSPORT_RESTART_FILE_HPP
#define KRNG_EXAMPLES_TRANSPORT_RESTART_FILE_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <krng/krng.hpp>
#include <stdexcept>
#include <string>
#include <vector>
#include "../ranks.hpp"
#include "simulation.hpp"

namespace example {

struct RestartHeader {
  std::int64_t primaries;
  std::int64_t particles;
  std::int64_t collisions;
  krng::ReproducibleSum<double> track_length;
};

using SavedParticle = Particle<Reproducible::Real>;
using SavedBank = Kokkos::View<SavedParticle*, Kokkos::HostSpace>;

template <class Space>
void write_restart(const std::string& path, Simulation<Space, Reproducible>& simulation,
                   int primaries, const Ranks& ranks) {
  std::vector<SavedParticle> particles(simulation.size);
  Kokkos::deep_copy(SavedBank(particles.data(), particles.size()),
                    Kokkos::subview(simulation.bank, std::pair(0, simulation.size)));
  particles = ranks.gather(particles);
  add_over_ranks(simulation);
  if (ranks.rank != 0) return;

  const RestartHeader header{primaries, static_cast<std::int64_t>(particles.size()),
                             simulation.collisions, simulation.track_length};
  const std::vector<std::byte> dose = krng::save_bytes(simulation.dose);
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(&header), sizeof(header));
  file.write(reinterpret_cast<const char*>(particles.data()),
             particles.size() * sizeof(SavedParticle));
  file.write(reinterpret_cast<const char*>(dose.data()), dose.size());
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

/// Returns the number of primaries that the run began with.
template <class Space>
int read_restart(const std::string& path, Simulation<Space, Reproducible>& simulation,
                 const Ranks& ranks) {
  std::ifstream file(path, std::ios::binary);
  RestartHeader header{};
  file.read(reinterpret_cast<char*>(&header), sizeof(header));
  std::vector<char> rest(std::istreambuf_iterator<char>(file), {});
  if (!file || static_cast<std::size_t>(header.particles) > rest.size() / sizeof(SavedParticle)) {
    throw std::runtime_error(path + " is missing, cut off, or not a restart file");
  }
  const std::size_t bank_bytes = header.particles * sizeof(SavedParticle);
  krng::load_bytes(rest.data() + bank_bytes, rest.size() - bank_bytes, simulation.dose);

  // Each rank takes a share of the particles, and only the first takes the scores so far.
  const int first = ranks.first(header.particles);
  simulation.size = ranks.last(header.particles) - first;
  simulation.reserve(simulation.size);
  Kokkos::deep_copy(
      simulation.bank,
      SavedBank(reinterpret_cast<SavedParticle*>(rest.data()) + first, simulation.size));
  if (ranks.rank == 0) {
    simulation.collisions = header.collisions;
    simulation.track_length = header.track_length;
  } else {
    simulation.dose.reset();
  }
  return static_cast<int>(header.primaries);
}

}  // namespace example

#endif

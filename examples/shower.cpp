// A toy electromagnetic shower. A photon turns into two electrons, and an electron radiates a
// photon, until the energies are too low. Each particle carries its own Streams and splits them for
// its secondaries, so its fate depends on its ancestry and not on when, or where, it is processed.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdint>
#include <krng/krng.hpp>
#include <utility>
#include <vector>

#include "checks.hpp"

namespace {

// Energies are integers, in eV, because integers add up to the same total in any order.
constexpr std::int64_t primary_energy = 5'000'000'000;
constexpr std::int64_t critical_energy = 10'000'000;
constexpr int primaries = 200;
constexpr int layers = 40;  // of one radiation length; the last also takes what is deeper

struct Particle {
  krng::Streams streams;
  std::int64_t energy;
  double depth;
  bool is_photon;
};

KOKKOS_FUNCTION Particle primary(int event) {
  return {krng::Streams(5).split(event), primary_energy, 0, true};
}

KOKKOS_FUNCTION bool is_absorbed(const Particle& p) { return p.energy < critical_energy; }

KOKKOS_FUNCTION int layer(const Particle& p) {
  return p.depth < layers ? static_cast<int>(p.depth) : layers - 1;
}

KOKKOS_FUNCTION Kokkos::Array<Particle, 2> interact(const Particle& p) {
  krng::Generator gen = p.streams(0);
  const double depth = p.depth + krng::Exponential<double>{p.is_photon ? 7.0 / 9 : 1}(gen);
  const std::int64_t share = krng::UniformInt<std::int64_t>{1, p.energy - 1}(gen);
  return {Particle{p.streams.split(0), share, depth, false},
          Particle{p.streams.split(1), p.energy - share, depth, !p.is_photon}};
}

struct Tally {
  std::vector<std::int64_t> deposits = std::vector<std::int64_t>(layers);
  std::int64_t absorbed = 0;
};

/// Follows one particle at a time on the host, the youngest first.
Tally depth_first() {
  Tally tally;
  std::vector<Particle> stack(primaries);
  for (int event = 0; event < primaries; ++event) stack[event] = primary(event);
  while (!stack.empty()) {
    const Particle p = stack.back();
    stack.pop_back();
    if (is_absorbed(p)) {
      tally.deposits[layer(p)] += p.energy;
      ++tally.absorbed;
    } else {
      const auto secondaries = interact(p);
      stack.insert(stack.end(), {secondaries[0], secondaries[1]});
    }
  }
  return tally;
}

/// Follows one generation in each launch. Threads queue the secondaries in any order.
template <class Space>
Tally breadth_first(const Space& exec) {
  constexpr std::int64_t capacity = 2 * primaries * (primary_energy / critical_energy);
  Kokkos::View<Particle*, Space> now("now", capacity);
  Kokkos::View<Particle*, Space> next("next", capacity);
  const Kokkos::View<int, Space> queued("queued");
  const Kokkos::View<std::int64_t*, Space> deposits("deposits", layers);
  Kokkos::parallel_for(
      "primaries", Kokkos::RangePolicy(exec, 0, primaries),
      KOKKOS_LAMBDA(int event) { now(event) = primary(event); });

  Tally tally;
  for (int count = primaries; count > 0; std::swap(now, next)) {
    Kokkos::deep_copy(exec, queued, 0);
    Kokkos::parallel_for(
        "generation", Kokkos::RangePolicy(exec, 0, count), KOKKOS_LAMBDA(int i) {
          if (is_absorbed(now(i))) {
            Kokkos::atomic_add(&deposits(layer(now(i))), now(i).energy);
            return;
          }
          const auto secondaries = interact(now(i));
          const int place = Kokkos::atomic_fetch_add(&queued(), 2);
          for (int k = 0; k < 2; ++k) next(place + k) = secondaries[k];
        });
    const int processed = count;
    Kokkos::deep_copy(count, queued);
    tally.absorbed += processed - count / 2;
  }
  Kokkos::deep_copy(Kokkos::View<std::int64_t*, Kokkos::HostSpace>(tally.deposits.data(), layers),
                    deposits);
  return tally;
}

template <class Space>
void run(const Space& exec) {
  const Tally tally = breadth_first(exec);
  const Tally serial = depth_first();
  example::check("breadth first gives each layer exactly what depth first on the host does",
                 tally.deposits == serial.deposits && tally.absorbed == serial.absorbed);

  std::int64_t total = 0;
  for (const std::int64_t deposit : tally.deposits) total += deposit;
  example::check("all energy is deposited", total == primaries * primary_energy);

  // Uniform splitting leaves 2 E / E_c pieces on average, with a variance of (8 ln 2 - 5) E / E_c.
  const double ratio = static_cast<double>(primary_energy) / critical_energy;
  example::check_near("particles absorbed per shower",
                      static_cast<double>(tally.absorbed) / primaries, 2 * ratio,
                      5 * std::sqrt((8 * std::log(2) - 5) * ratio / primaries));
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return example::on_every_space([](const auto& exec) { run(exec); });
}

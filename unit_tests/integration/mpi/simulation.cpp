// A field in 3-D blocks, particles that migrate, and walkers on a pool: 100 steps must end in the
// same bits on any number of ranks, also across a restart on another number.
//
// Usage: krng_test_mpi RANKS run | save | resume RANKS_THAT_SAVED
#include <Kokkos_Core.hpp>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <krng/krng.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "ranks.hpp"

namespace {

using krng::test::Ranks;
using krng::test::Share;
using krng::test::share_of;

// Odd sizes, so that blocks differ and start within Philox blocks.
constexpr std::int64_t nx = 13, ny = 11, nz = 9;
constexpr std::int64_t particle_count = 1001;
constexpr std::int64_t walker_count = 503;

// The model only adds and halves, so this holds on every backend and with every compiler.
constexpr std::uint64_t expected_digest = 0xAEBF415105DEF8A7;

struct Particle {
  std::uint64_t id;
  double x;  // in [0, 1), which the ranks divide into slabs
};

/// The application's own data, in global order.
struct State {
  std::array<double, nx * ny * nz> field{};
  std::array<double, particle_count> particles{};
  std::array<double, walker_count> walkers{};

  bool operator==(const State& other) const {
    return field == other.field && particles == other.particles && walkers == other.walkers;
  }
};

template <class T>
Kokkos::View<T*> to_device(const std::vector<T>& items) {
  const Kokkos::View<T*> view("items", items.size());
  Kokkos::deep_copy(view, Kokkos::View<const T*, Kokkos::HostSpace>(items.data(), items.size()));
  return view;
}

template <class T>
std::vector<T> to_host(const Kokkos::View<T*>& view) {
  std::vector<T> items(view.size());
  Kokkos::deep_copy(Kokkos::View<T*, Kokkos::HostSpace>(items.data(), items.size()), view);
  return items;
}

void expect(bool ok, const char* what) {
  if (!ok) throw std::runtime_error(what);
}

struct Simulation {
  Simulation(MPI_Comm comm, std::uint64_t seed, const State& state) : ranks(comm), rng(seed) {
    std::array<int, 3> parts{};
    MPI_Dims_create(ranks.size, 3, parts.data());
    z = share_of(nz, ranks.rank % parts[0], parts[0]);
    x = share_of(nx, ranks.rank / parts[0] % parts[1], parts[1]);
    y = share_of(ny, ranks.rank / parts[0] / parts[1], parts[2]);
    std::vector<double> block;
    for (const std::int64_t cell : cells()) block.push_back(state.field[cell]);
    field = to_device(block);

    std::vector<Particle> all;
    for (std::uint64_t id = 0; ranks.rank == 0 && id < particle_count; ++id) {
      all.push_back({id, state.particles[id]});
    }
    migrate(all);

    const Share mine = share_of(walker_count, ranks.rank, ranks.size);
    pool = krng::Pool<>(rng.split("walkers"), mine.count, mine.first);
    const double* const first = state.walkers.data() + mine.first;
    walkers = to_device(std::vector<double>(first, first + mine.count));
  }

  /// The global indices of this rank's block, in row-major order.
  [[nodiscard]] std::vector<std::int64_t> cells() const {
    std::vector<std::int64_t> indices;
    for (std::int64_t i = x.first; i < x.first + x.count; ++i) {
      for (std::int64_t j = y.first; j < y.first + y.count; ++j) {
        for (std::int64_t k = z.first; k < z.first + z.count; ++k) {
          indices.push_back((i * ny + j) * nz + k);
        }
      }
    }
    return indices;
  }

  void stir_field() const {
    const Kokkos::View<float***> noise("noise", x.count, y.count, z.count);
    const krng::Window<3> window{{x.first, y.first, z.first}, {nx, ny, nz}};
    krng::fill(noise, rng.split("field").next(), krng::Uniform<float>{}, window);

    const auto u = field;
    Kokkos::parallel_for(
        "relax", u.size(), KOKKOS_LAMBDA(std::size_t c) {
          const std::size_t row = c / noise.extent(2);
          u(c) =
              u(c) / 2 + noise(row / noise.extent(1), row % noise.extent(1), c % noise.extent(2));
        });
  }

  void move_particles() {
    const auto local = particles;
    const krng::Streams streams = rng.split("particles").next();
    Kokkos::parallel_for(
        "move", local.size(), KOKKOS_LAMBDA(std::size_t i) {
          krng::Generator gen = streams(local(i).id);
          local(i).x += krng::Uniform<double>{-0.2, 0.2}(gen);
          local(i).x -= Kokkos::floor(local(i).x);
        });
    emigrants += migrate(to_host(local));
  }

  /// Returns the number that leave.
  std::size_t migrate(const std::vector<Particle>& held) {
    std::vector<std::vector<Particle>> outgoing(ranks.size);
    for (const Particle& particle : held) {
      outgoing[static_cast<int>(particle.x * ranks.size) % ranks.size].push_back(particle);
    }
    particles = to_device(ranks.exchange(outgoing));
    return held.size() - outgoing[ranks.rank].size();
  }

  void walk() const {
    const auto position = walkers;
    const auto states = pool;
    Kokkos::parallel_for(
        "walk", position.size(), KOKKOS_LAMBDA(std::size_t i) {
          auto gen = states.acquire(i);
          // A random number of draws, so that no two slots keep pace.
          while (krng::uniform<float>(gen) < 0.5F) position(i) += krng::uniform<double>(gen);
        });
  }

  void advance(int steps) {
    for (int step = 0; step < steps; ++step) {
      stir_field();
      move_particles();
      walk();
    }
    expect(ranks.size == 1 || emigrants > 0, "no particle changed its rank");
  }

  [[nodiscard]] State gather() const {
    State state;
    const auto indices = ranks.gather(cells());
    const auto values = ranks.gather(to_host(field));
    for (std::size_t c = 0; c < indices.size(); ++c) state.field[indices[c]] = values[c];
    for (const Particle& particle : ranks.gather(to_host(particles))) {
      state.particles[particle.id] = particle.x;
    }
    const auto positions = ranks.gather(to_host(walkers));
    std::copy(positions.begin(), positions.end(), state.walkers.begin());
    return state;
  }

  void save() const {
    if (ranks.rank == 0) krng::save("source.krng", rng);
    krng::save("pool." + std::to_string(ranks.rank) + ".krng", pool);
  }

  void load(int ranks_that_saved) {
    krng::load("source.krng", rng);
    std::vector<std::string> files(ranks_that_saved);
    for (int r = 0; r < ranks_that_saved; ++r) files[r] = "pool." + std::to_string(r) + ".krng";
    krng::load(files, pool);
  }

  Ranks ranks;
  krng::Source rng;
  krng::Pool<> pool;
  Share x{}, y{}, z{};
  Kokkos::View<double*> field;
  Kokkos::View<Particle*> particles;
  Kokkos::View<double*> walkers;
  std::size_t emigrants = 0;
};

std::uint64_t digest_of(const State& state) {
  std::uint64_t digest = 0;
  const auto add = [&](const auto& values) {
    for (const double v : values) digest = digest * 1'000'003 + Kokkos::bit_cast<std::uint64_t>(v);
  };
  add(state.field);
  add(state.particles);
  add(state.walkers);
  return digest;
}

void check(const Simulation& simulation) {
  const State state = simulation.gather();
  if (simulation.ranks.rank != 0) return;
  std::printf("%d ranks: digest %016" PRIx64 "\n", simulation.ranks.size, digest_of(state));
  Simulation alone(MPI_COMM_SELF, 42, {});
  alone.advance(100);
  expect(state == alone.gather(), "the result is not that of one rank without a restart");
  expect(digest_of(state) == expected_digest, "the result is not the recorded one");
}

void run(const std::vector<std::string>& arguments) {
  // The launcher of another MPI would start several worlds of one rank, which would all agree.
  expect(Ranks(MPI_COMM_WORLD).size == std::stoi(arguments.at(0)), "the number of ranks is wrong");
  const std::string& mode = arguments.at(1);
  State state;
  if (mode == "resume") {
    std::ifstream file("state.bin", std::ios::binary);
    expect(file.read(reinterpret_cast<char*>(&state), sizeof(state)).good(), "no state.bin");
    Simulation simulation(MPI_COMM_WORLD, 0, state);  // the seed must come from the files
    simulation.load(std::stoi(arguments.at(2)));
    simulation.advance(50);
    check(simulation);
    return;
  }

  Simulation simulation(MPI_COMM_WORLD, 42, state);
  simulation.advance(50);
  if (mode == "save") {
    simulation.save();
    state = simulation.gather();
    if (simulation.ranks.rank == 0) {
      std::ofstream("state.bin", std::ios::binary)
          .write(reinterpret_cast<const char*>(&state), sizeof(state));
    }
  }
  simulation.advance(50);
  check(simulation);
}

}  // namespace

int main(int argc, char* argv[]) {
  MPI_Init(&argc, &argv);
  try {
    const Kokkos::ScopeGuard kokkos(argc, argv);
    run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::printf("FAILED: %s\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
}

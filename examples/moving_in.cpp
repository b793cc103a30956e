// The code of docs/migration.md: a Langevin thermostat, from Kokkos' pool to a run that restarts on
// another number of ranks. Start it on two ranks or more, in a folder where it may write.
#include <mpi.h>

#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <krng/compat.hpp>
#include <krng/math.hpp>
#include <krng/mpi.hpp>
#include <string>
#include <vector>

#include "checks.hpp"

namespace {

constexpr std::int64_t atom_count = 20'000;
constexpr std::uint64_t seed = 42;
constexpr double damping = 0.8;
constexpr double kick = 0.6;  // with this damping, it keeps the mean of v^2 at 1

struct Atom {
  std::int64_t id;
  double v[3];
};
using Atoms = Kokkos::View<Atom*>;

namespace with_kokkos {

class Noise {  // the application's own wrapper
 public:
  explicit Noise(std::uint64_t value) : pool(value) {}

  [[nodiscard]] KOKKOS_FUNCTION double gaussian() const {
    auto gen = pool.get_state();
    const double z = gen.normal();
    pool.free_state(gen);
    return z;
  }

  Kokkos::Random_XorShift64_Pool<> pool;
};

}  // namespace with_kokkos

template <class Noise>
struct Langevin {
  Atoms atoms;
  Noise noise;

  KOKKOS_FUNCTION void operator()(int i) const {
    for (double& v : atoms(i).v) v = damping * v + kick * noise.gaussian();
  }
};

namespace with_the_drop_in {

class Noise {
 public:
  explicit Noise(std::uint64_t value) : pool(value) {}

  [[nodiscard]] KOKKOS_FUNCTION double gaussian() const {
    auto gen = pool.get_state();
    const double z = gen.normal();
    pool.free_state(gen);
    return z;
  }

  krng::compat::Random_XorShift64_Pool<> pool;
};

void restart(Noise& noise) {
  const std::vector<std::byte> bytes = krng::save_bytes(noise.pool);  // into your restart file
  krng::load_bytes(bytes, noise.pool);                                // and back
}

}  // namespace with_the_drop_in

namespace reproducible {

class Noise {
 public:
  explicit Noise(std::uint64_t value) : pool(value) {}

  [[nodiscard]] KOKKOS_FUNCTION double gaussian(std::int64_t id, std::int64_t step, int use) const {
    auto gen = pool.get_state_for(id, step, use);
    return gen.normal();
  }

  krng::compat::Random_XorShift64_Pool<> pool;
};

struct Langevin {
  Atoms atoms;
  Noise noise;
  std::int64_t step = 0;

  KOKKOS_FUNCTION void operator()(int i) const {
    using X = krng::Exact<double>;
    for (int axis = 0; axis < 3; ++axis) {
      const double z = noise.gaussian(atoms(i).id, step, axis);
      atoms(i).v[axis] = (damping * X(atoms(i).v[axis]) + kick * X(z)).value();
    }
  }

  void run_to(std::int64_t end) {
    for (; step < end; ++step) Kokkos::parallel_for("langevin", atoms.size(), *this);
  }
};

}  // namespace reproducible

double temperature(const Atoms& atoms, MPI_Comm comm) {
  using Sum = krng::ReproducibleSum<double>;
  Sum sum;
  Kokkos::parallel_reduce(
      "temperature", atoms.size(),
      KOKKOS_LAMBDA(int i, Sum& part) {
        for (const double v : atoms(i).v) part += v * v;
      },
      sum);
  krng::all_reduce(sum, comm);
  return sum.value() / (3 * atom_count);
}

/// A rank's share of the atoms, which stands for any decomposition.
Atoms share_of(const std::vector<Atom>& all, int rank, int ranks) {
  std::vector<Atom> own;
  for (const Atom& atom : all) {
    if (atom.id % ranks == rank) own.push_back(atom);
  }
  const Atoms atoms("atoms", own.size());
  Kokkos::deep_copy(atoms, Kokkos::View<Atom*, Kokkos::HostSpace>(own.data(), own.size()));
  return atoms;
}

std::vector<Atom> atoms_at_rest() {
  std::vector<Atom> all(atom_count);
  for (std::int64_t id = 0; id < atom_count; ++id) all[id].id = id;
  return all;
}

std::string file_of(int rank) { return "moving_in." + std::to_string(rank) + ".atoms"; }

void write_atoms(const reproducible::Langevin& fix, int rank) {
  const auto atoms = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), fix.atoms);
  std::ofstream file(file_of(rank), std::ios::binary);
  file.write(reinterpret_cast<const char*>(&fix.step), sizeof(fix.step));
  file.write(reinterpret_cast<const char*>(atoms.data()),
             static_cast<std::streamsize>(atoms.size() * sizeof(Atom)));
}

void read_atoms(reproducible::Langevin& fix, int ranks_that_saved, int rank, int ranks) {
  std::vector<Atom> all;
  for (int r = 0; r < ranks_that_saved; ++r) {
    std::ifstream file(file_of(r), std::ios::binary);
    file.read(reinterpret_cast<char*>(&fix.step), sizeof(fix.step));
    for (Atom atom{}; file.read(reinterpret_cast<char*>(&atom), sizeof(atom));) all.push_back(atom);
  }
  fix.atoms = share_of(all, rank, ranks);
}

void check_first_steps(int rank, int ranks) {
  const auto check = [&](const char* name, const auto& fix) {
    for (int step = 0; step < 30; ++step) Kokkos::parallel_for("langevin", fix.atoms.size(), fix);
    example::check_near(name, temperature(fix.atoms, MPI_COMM_WORLD), 1, 0.05);
  };
  check("Kokkos' pool", Langevin<with_kokkos::Noise>{share_of(atoms_at_rest(), rank, ranks),
                                                     with_kokkos::Noise(seed + rank)});
  with_the_drop_in::Noise noise(seed + rank);
  with_the_drop_in::restart(noise);
  check("the drop-in",
        Langevin<with_the_drop_in::Noise>{share_of(atoms_at_rest(), rank, ranks), noise});
}

/// All ranks but the last run the first half, and all run the second.
void check_restart(int rank, int ranks) {
  using reproducible::Noise;
  if (rank < ranks - 1) {
    reproducible::Langevin fix{share_of(atoms_at_rest(), rank, ranks - 1), Noise(seed)};
    fix.run_to(15);
    write_atoms(fix, rank);  // with their ids, and the step
    if (rank == 0) krng::save("moving_in.krng", fix.noise.pool);
  }
  MPI_Barrier(MPI_COMM_WORLD);

  reproducible::Langevin fix{{}, Noise(0)};
  krng::load("moving_in.krng", fix.noise.pool);  // on every rank; it holds the seed
  read_atoms(fix, ranks - 1, rank, ranks);
  fix.run_to(30);
  const double resumed = temperature(fix.atoms, MPI_COMM_WORLD);

  reproducible::Langevin alone{share_of(atoms_at_rest(), 0, 1), Noise(seed)};
  alone.run_to(30);
  example::check_near("resumed on one more rank", resumed, 1, 0.05);
  example::check("the same bits as one rank that never stopped",
                 resumed == temperature(alone.atoms, MPI_COMM_SELF));
}

}  // namespace

int main(int argc, char* argv[]) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  example::check("there are two ranks or more", ranks > 1);
  if (ranks > 1) {
    const Kokkos::ScopeGuard kokkos(argc, argv);
    check_first_steps(rank, ranks);
    check_restart(rank, ranks);
  }
  MPI_Finalize();
  return example::failures == 0 ? 0 : 1;
}

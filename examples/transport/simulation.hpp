// The event loop. Each step flies all particles, collides them all, and then sorts the living ones
// by cell. Secondaries are appended, and the sort places particles, by atomic counters. So the
// order of the bank differs from run to run, and nothing may depend on it.
#ifndef KRNG_EXAMPLES_TRANSPORT_SIMULATION_HPP
#define KRNG_EXAMPLES_TRANSPORT_SIMULATION_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/krng.hpp>
#include <krng/math.hpp>
#include <string>
#include <utility>
#include "cascade.hpp"

#ifdef EXAMPLE_WITH_MPI
#include <krng/mpi.hpp>
#endif

namespace example {

/// The three things that make the results reproducible.
struct Reproducible {
  using Real = krng::Exact<double>;
  using Sum = krng::ReproducibleSum<double>;
  template <class Space>
  using Mesh = krng::Tally<double, Space>;
};

/// What a program would have in their place.
struct Plain {
  using Real = double;
  using Sum = double;
  template <class Space>
  struct Mesh {
    Mesh(const std::string& label, int size) : bins(label, size) {}
    KOKKOS_FUNCTION void add(int bin, double x) const { Kokkos::atomic_add(&bins(bin), x); }
    [[nodiscard]] auto values() const { return bins; }

    Kokkos::View<double*, Space> bins;
  };
};

template <class Space, class Arithmetic>
struct Simulation {
  using Item = Particle<typename Arithmetic::Real>;
  using Sum = typename Arithmetic::Sum;
  using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<int>>;

  /// Starts the primaries with the ids from `first` to before `last`.
  void start(const krng::Streams& streams, int first, int last) {
    size = last - first;
    reserve(size);
    Kokkos::parallel_for(
        "start", Range(0, size), KOKKOS_CLASS_LAMBDA(int i) {
          bank(i) = {streams.state(first + i), {0, 0, 0}, {1, 0, 0}, 1};
        });
  }

  void step() {
    reserve(2 * size);
    const Kokkos::Timer timer;
    fly_all();
    collide_all();
    physics_seconds += timer.seconds();
    sort_and_compact();
  }

  void fly_all() {
    Sum length = 0;
    Kokkos::parallel_reduce(
        "fly", Range(0, size),
        KOKKOS_CLASS_LAMBDA(int i, Sum& sum) {
          Item particle = bank(i);
          sum += fly(particle);
          bank(i) = particle;
        },
        length);
    track_length += length;
  }

  void collide_all() {
    Kokkos::deep_copy(counter, size);
    Kokkos::parallel_for(
        "collide", Range(0, size), KOKKOS_CLASS_LAMBDA(int i) {
          Item particle = bank(i);
          const Item struck = collide(particle);
          if (struck.energy < cutoff) {
            score(struck);
          } else {
            bank(Kokkos::atomic_fetch_add(&counter(), 1)) = struck;
          }
          if (particle.energy < cutoff) {
            score(particle);
            particle.energy = 0;
          }
          bank(i) = particle;
        });
    collisions += size;
    Kokkos::deep_copy(size, counter);
  }

  /// A cell has two bins: the energy, and the energy times its depth. The second shows a change in
  /// the last bit of any flight or angle.
  KOKKOS_FUNCTION void score(const Item& stopped) const {
    const int cell = cell_of(stopped);
    dose.add(2 * cell, stopped.energy);
    dose.add(2 * cell + 1, stopped.energy * stopped.position[0]);
  }

  /// A counting sort into the spare bank.
  void sort_and_compact() {
    Kokkos::deep_copy(starts, 0);
    Kokkos::parallel_for(
        "count", Range(0, size), KOKKOS_CLASS_LAMBDA(int i) {
          if (bank(i).energy > 0) Kokkos::atomic_inc(&starts(cell_of(bank(i))));
        });
    int living = 0;
    Kokkos::parallel_scan(
        "starts", Range(0, cells),
        KOKKOS_CLASS_LAMBDA(int cell, int& before, bool is_final) {
          const int count = starts(cell);
          if (is_final) starts(cell) = before;
          before += count;
        },
        living);
    Kokkos::parallel_for(
        "place", Range(0, size), KOKKOS_CLASS_LAMBDA(int i) {
          if (bank(i).energy > 0)
            spare(Kokkos::atomic_fetch_add(&starts(cell_of(bank(i))), 1)) = bank(i);
        });
    Kokkos::fence();
    std::swap(bank, spare);
    size = living;
  }

  void reserve(int capacity) {
    if (capacity <= bank.extent_int(0)) return;
    Kokkos::resize(Kokkos::WithoutInitializing, bank, capacity);
    Kokkos::realloc(Kokkos::WithoutInitializing, spare, capacity);
  }

  Kokkos::View<Item*, Space> bank{"bank", 0};
  int size = 0;
  typename Arithmetic::template Mesh<Space> dose{"dose", 2 * cells};
  Sum track_length = 0;
  std::int64_t collisions = 0;

  Kokkos::View<Item*, Space> spare{"spare", 0};
  Kokkos::View<int*, Space> starts{"starts", cells};
  Kokkos::View<int, Space> counter{"counter"};
  double physics_seconds = 0;
};

/// Gives every rank the scores of all.
template <class Space>
void add_over_ranks([[maybe_unused]] Simulation<Space, Reproducible>& simulation) {
#ifdef EXAMPLE_WITH_MPI
  krng::all_reduce(simulation.dose, MPI_COMM_WORLD);
  krng::all_reduce(simulation.track_length, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &simulation.collisions, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
#endif
}

}  // namespace example

#endif

// Particle-in-cell with binary collisions: electrons on a periodic line, which is divided among MPI
// ranks. The units are the plasma frequency, the mean density and the width of a cell.
//
// It is plain double code, with one result everywhere. With ORDINARY defined it is the same program
// as it would be without krng. docs/simulations.md explains the differences.
#include <mpi.h>

#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <vector>
#ifdef ORDINARY
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#else
#include <krng/krng.hpp>
#endif

#include "particles/run.hpp"

namespace example::interacting {

#ifdef ORDINARY
using Generator = Kokkos::Random_XorShift64<Space>;
#else
using krng::Generator;
#endif

struct Pic {
  static constexpr int steps = 60;
  static constexpr int per_cell = 20;
  static constexpr double dt = 0.1;
  static constexpr double drift = 0.5;    // at the start
  static constexpr double hot = 2;        // the temperature across the line, at the start
  static constexpr double cold = 1;       // and along it
  static constexpr double strength = 1;   // of the collisions
  static constexpr int shared_nodes = 3;  // at each end, with the neighbour
  enum Moment : std::uint8_t { density, flux };
  using Moments = double* [2];
  enum Side : std::uint8_t { left, right };
  template <class T>
  using Message = Kokkos::View<T**, Kokkos::LayoutRight, Kokkos::SharedHostPinnedSpace>;

  /// Node k is at first + k - 1, so there is one beyond each end of the rank's cells.
  Pic(const Ranks& ranks, int all_cells)
      : rank(ranks.rank),
        rank_count(ranks.count),
        length(all_cells),
        first(ranks.first(all_cells)),
        cells(ranks.last(all_cells) - first),
        all(&ranks) {
    if (length / rank_count < shared_nodes) throw std::invalid_argument("there are too many ranks");
  }

  /// Calls body(i, generator) for each index of the range. Each launch has its own `use`.
  template <class Body>
  void with_generators(const char* label, const Range& range, [[maybe_unused]] int use,
                       const Body& body) const {
#ifdef ORDINARY
    const auto draw = KOKKOS_CLASS_LAMBDA(int i) {
      Generator gen = pool.get_state();
      body(i, gen);
      pool.free_state(gen);
    };
    Kokkos::parallel_for(label, range, draw);
#else
    krng::parallel_for(label, range, seeded.split(use), body);
#endif
  }

  void start() {
    particles.size = cells * per_cell;
    with_generators(
        "start", Range(first * per_cell, (first + cells) * per_cell), -1,
        KOKKOS_CLASS_LAMBDA(int id, Generator& gen) { create(id, gen); });
  }

  KOKKOS_FUNCTION void create(int id, Generator& gen) const {
#ifdef ORDINARY
    const double z[] = {gen.normal(), gen.normal(), gen.normal()};
#else
    const auto z = krng::draw<3>(krng::Normal<double>{}, gen);
#endif
    const double x = (id + 0.5) / per_cell;
    const double along = Kokkos::sqrt(cold);
    const double across = Kokkos::sqrt(hot);
    particles.set(id - first * per_cell,
                  {id, {x}, {drift + along * z[0], across * z[1], across * z[2]}});
  }

  void step(int number) {
#ifdef ORDINARY
    Kokkos::deep_copy(Space(), moments, 0);
    deposit.reset_except(Space(), moments);
#else
    deposit.reset(Space());
#endif
    push();
    sum_moments();
    Kokkos::parallel_for(
        "Ampere's law", Range(0, nodes),
        KOKKOS_CLASS_LAMBDA(int k) { field(k) += dt * moments(k, flux); });
    migrate();
    Kokkos::deep_copy(Space(), lists.count, 0);
    Kokkos::parallel_for(
        "lists", Range(0, particles.size),
        KOKKOS_CLASS_LAMBDA(int i) { lists.add(static_cast<int>(particles.x(i, 0)) - first, i); });
#ifndef ORDINARY
    krng::sort_by_id(lists.list, lists.count, particles.id);
#endif
    with_generators(
        "collide", Range(first, first + cells), number,
        KOKKOS_CLASS_LAMBDA(int cell, Generator& gen) { collide(cell - first, gen); });
  }

  /// Moves the particles, and deposits them where they are halfway through the step.
  void push() const {
    Kokkos::parallel_for(
        "push", Range(0, particles.size), KOKKOS_CLASS_LAMBDA(int i) {
          double& x = particles.x(i, 0);
          double& v = particles.v(i, 0);
          const int cell = static_cast<int>(x);
          const double inside = x - cell;
          v -= dt * ((1 - inside) * field(cell - first + 1) + inside * field(cell - first + 2));

          const double halfway = inside + v * dt / 2 + 1;  // from the node before the cell's first
          const int node = cell - first + static_cast<int>(halfway);
          const double share = (halfway - static_cast<int>(halfway)) * (1.0 / per_cell);
          auto sum = deposit.access();
          sum(node, density) += 1.0 / per_cell - share;
          sum(node, flux) += (1.0 / per_cell - share) * v;
          sum(node + 1, density) += share;
          sum(node + 1, flux) += share * v;

          x += v * dt;
          if (x < 0) x += length;
          if (x >= length) x -= length;
          if (x >= first && x < first + cells) return;
          const Side side = v < 0 ? left : right;
          leaving(side, next_place(leaving_count(side), leaving.extent(1))) = particles.get(i);
          particles.remove(i);
        });
  }

  void sum_moments() {
#ifdef ORDINARY
    deposit.contribute_into(Space(), moments);
    add_halos(moments);
#else
    add_halos(deposit.words(Space()));
    deposit.read(Space(), moments);
#endif
  }

  /// Adds each neighbour's share of the nodes that both ranks have. Rows 2 and 3 of the message
  /// receive what the neighbours sent to the left and to the right.
  template <class Sums>
  void add_halos(const Sums& sums) const {
    using Word = typename Sums::value_type;
    const Message<Word> out(reinterpret_cast<Word*>(halos.data()), 4, 2 * shared_nodes);
    const int last = cells;
    Kokkos::parallel_for(
        "pack halos", Range(0, 2 * shared_nodes), KOKKOS_LAMBDA(int k) {
          out(left, k) = sums(k / 2, k % 2);
          out(right, k) = sums(last + k / 2, k % 2);
        });
    Space().fence();
    for (const Side side : {left, right}) {
      send(side, &out(side, 0), 2 * shared_nodes, &out(2 + side, 0), 2 * shared_nodes);
    }
    Kokkos::parallel_for(
        "add halos", Range(0, 2 * shared_nodes), KOKKOS_LAMBDA(int k) {
          sums(last + k / 2, k % 2) += out(2 + left, k);
          sums(k / 2, k % 2) += out(2 + right, k);
        });
  }

  void migrate() {
    const auto count = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), leaving_count);
    for (const Side side : {left, right}) {
      const int arrived =
          send(side, &leaving(side, 0), count(side), &arriving(side, 0), arriving.extent_int(1));
      Kokkos::parallel_for(
          "arrive", Range(0, arrived),
          KOKKOS_CLASS_LAMBDA(int k) { particles.add(arriving(side, k)); });
    }
    Kokkos::deep_copy(Space(), leaving_count, 0);
    particles.update();
  }

  /// Sends to the neighbour on one side, and returns how many items came from the other.
  template <class T>
  int send(Side side, const T* out, int count, T* in, int capacity) const {
    const int step = side == left ? rank_count - 1 : 1;
    MPI_Status status;
    MPI_Sendrecv(out, count * sizeof(T), MPI_BYTE, (rank + step) % rank_count, side, in,
                 capacity * sizeof(T), MPI_BYTE, (rank + rank_count - step) % rank_count, side,
                 MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, MPI_BYTE, &count);
    return count / static_cast<int>(sizeof(T));
  }

  /// The method of T. Takizuka and H. Abe, Journal of Computational Physics 25, 205, 1977. If a
  /// cell has an odd number of particles, one of them sits the step out.
  KOKKOS_FUNCTION void collide(int cell, Generator& gen) const {
    const int count = lists.count(cell);
    const auto list = Kokkos::subview(lists.list, cell, Kokkos::pair(0, count));
    const double rate =
        strength * dt * (moments(cell + 1, density) + moments(cell + 2, density)) / 2;
#ifdef ORDINARY
    for (int k = 0; k + 1 < count; ++k) Kokkos::kokkos_swap(list(k), list(gen.rand(k, count)));
    const auto normal = [&] { return gen.normal(); };
#else
    krng::shuffle(list, gen);
    auto normal = krng::variates(krng::Normal<double>{}, gen);
#endif
    for (int k = 0; k + 1 < count; k += 2) scatter(list(k), list(k + 1), rate, normal(), gen);
  }

  /// Turns a pair's relative velocity by an angle whose half has a normal tangent.
  KOKKOS_FUNCTION void scatter(int a, int b, double rate, double z, Generator& gen) const {
    Kokkos::Array<double, 3> u{};
    for (int d = 0; d < 3; ++d) u[d] = particles.v(a, d) - particles.v(b, d);
    const double speed = Kokkos::sqrt(u[0] * u[0] + u[1] * u[1] + u[2] * u[2]);
    if (speed == 0) return;
    const double tangent_squared = z * z * rate / (speed * speed * speed);
#ifdef ORDINARY
    const double across = Kokkos::sqrt(u[0] * u[0] + u[1] * u[1]);
    if (across == 0) return;
    const double angle = gen.drand(2 * Kokkos::numbers::pi);
    const double tangent = Kokkos::sqrt(tangent_squared);
    const double half_sine = tangent / (1 + tangent_squared);
    const double along = half_sine * Kokkos::cos(angle) / across;
    const double sideways = half_sine * Kokkos::sin(angle) * speed / across;
    double change[] = {along * u[0] * u[2] - sideways * u[1], along * u[1] * u[2] + sideways * u[0],
                       -along * across * across};
    for (int d = 0; d < 3; ++d) change[d] -= half_sine * tangent * u[d];
#else
    auto change = krng::OnCone<double>(u, 2 / (1 + tangent_squared) - 1)(gen);
    for (int d = 0; d < 3; ++d) change[d] = (speed * change[d] - u[d]) / 2;
#endif
    for (int d = 0; d < 3; ++d) {
      particles.v(a, d) += change[d];
      particles.v(b, d) -= change[d];
    }
  }

  [[nodiscard]] State<1> state() const {
    const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), field);
    return {all->gather(particles.to_vector()),
            all->gather(std::vector(&host(1), &host(1) + cells))};
  }

  void resume(const State<1>& saved) {
    std::vector<Particle<1>> own;
    for (const auto& particle : saved.particles) {
      if (particle.x[0] >= first && particle.x[0] < first + cells) own.push_back(particle);
    }
    particles.assign(own);
    const auto host = Kokkos::create_mirror_view(field);
    for (int k = 0; k < cells + 3; ++k) host(k) = saved.mesh[(first + k - 1 + length) % length];
    Kokkos::deep_copy(field, host);
  }

  /// The drift swings at the plasma frequency. The temperatures draw together as the NRL Plasma
  /// Formulary says, though a little more slowly, because the velocities do not stay Gaussian.
  void check(const State<1>& end) const {
    const auto n = static_cast<double>(end.particles.size());
    double mean = 0;
    double gap = 0;
    for (const auto& particle : end.particles) {
      const double* v = particle.v;
      mean += v[0] / n;
      gap += ((v[1] * v[1] + v[2] * v[2]) / 2 - v[0] * v[0]) / n;
    }
    double expected = hot - cold;
    for (int k = 0; k < steps; ++k) {
      const double along = (2 * hot + cold - 2 * expected) / 3;
      const double root = std::sqrt(expected / along);
      const double shape = ((root * root + 3) * std::atan(root) / root - 3) / std::pow(root, 4);
      expected *= std::exp(-3 * dt * strength * shape /
                           (4 * std::sqrt(Kokkos::numbers::pi * along) * along));
    }
    const double noise = 4 / std::sqrt(n);
    example::check("no particle is lost", n == length * per_cell);
    check_near("drift", mean, drift * std::cos((steps - 0.5) * dt), 0.01 + noise);
    check_near("gap between the temperatures", gap + mean * mean, expected, 0.04 + 2 * noise);
  }

  int rank;
  int rank_count;
  int length;
  int first;
  int cells;
  const Ranks* all;
  Particles<1> particles{cells * per_cell * 5 / 4 + 500};
  CellLists lists{cells};
  std::size_t nodes = cells + 3;
  View<double*> field{"field", nodes};
  View<Moments> moments{"moments", nodes};
  View<int*> leaving_count{"leaving count", 2};
  Message<Particle<1>> leaving{"leaving", 2, 100};
  Message<Particle<1>> arriving{"arriving", 2, 100};
  Message<std::byte> halos{"halos", 4, sizeof(double) * 2 * shared_nodes};
#ifdef ORDINARY
  Kokkos::Random_XorShift64_Pool<Space> pool{2027U + rank};
  Kokkos::Experimental::ScatterView<Moments, Space::array_layout, Space> deposit{moments};
#else
  krng::Streams seeded{2027};
  krng::ScatterSum<Moments, Space> deposit{"deposit", 100, nodes};
#endif
};

}  // namespace example::interacting

int main(int argc, char* argv[]) {
  return example::interacting::run_program<example::interacting::Pic>(argc, argv);
}

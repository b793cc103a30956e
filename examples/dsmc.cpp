// Direct simulation Monte Carlo of argon in a channel. Gas flows in and out at both open ends, and
// the two walls reflect diffusely. The units are the width of a cell, the mass of an atom and the
// temperature. The methods are from G. Bird, "Molecular gas dynamics and the direct simulation of
// gas flows", 1994.
//
// It is plain double code, with one result everywhere. With ORDINARY defined it is the same program
// as it would be without krng. docs/simulations.md explains the differences.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdint>
#include <vector>
#ifdef ORDINARY
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#else
#include <krng/krng.hpp>
#include <krng/math.hpp>
#endif

#include "particles/run.hpp"

namespace example::interacting {

#ifdef ORDINARY
using Generator = Kokkos::Random_XorShift64<Space>;
using Kokkos::pow;
#else
using krng::Generator;
using krng::math::pow;
#endif

struct Dsmc {
  static constexpr int steps = 60;
  static constexpr int per_cell = 20;
  static constexpr double dt = 0.25;
  // At the relative speed g, a pair in one cell collides at the rate `reference` (g^2)^power.
  static constexpr double reference = 0.02;
  static constexpr double power = 0.19;
  /// What each cell keeps. All but the first are sums over the steps.
  enum InCell : std::uint8_t {
    largest_rate,
    collisions,
    atoms,
    momentum,
    square = momentum + 3,
    in_cell
  };
  enum OnWall : std::uint8_t { pressure, shear, heat, on_wall };
  using Gas = double* [in_cell];
  using Walls = double* [on_wall];

  Dsmc(const Ranks& /*ranks*/, int cells)
      : height(static_cast<int>(std::sqrt(cells / 2.0))), width(cells / height) {}

  /// Draws the velocity of an atom that enters the gas along `axis`, through a wall or an end.
  KOKKOS_FUNCTION static void emit(Particle<2>& atom, int axis, double direction, Generator& gen) {
#ifdef ORDINARY
    const double z[] = {gen.normal(), gen.normal()};
    atom.v[axis] = direction * Kokkos::sqrt(-2 * Kokkos::log(1 - gen.drand()));
#else
    const auto z = krng::draw<2>(krng::Normal<double>{}, gen);
    atom.v[axis] = direction * krng::FluxMaxwell<double>{0, 1}(gen);  // with no drift
#endif
    atom.v[1 - axis] = z[0];
    atom.v[2] = z[1];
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
    particles.size = width * height * per_cell;
    with_generators(
        "start", Range(0, particles.size), -1,
        KOKKOS_CLASS_LAMBDA(int i, Generator& gen) { create(i, gen); });
  }

  KOKKOS_FUNCTION void create(int i, Generator& gen) const {
#ifdef ORDINARY
    const double u[] = {gen.drand(), gen.drand()};
    const double z[] = {gen.normal(), gen.normal(), gen.normal()};
#else
    const auto u = krng::draw<2>(krng::Uniform<double>{}, gen);
    const auto z = krng::draw<3>(krng::Normal<double>{}, gen);
#endif
    const int cell = i / per_cell;
    const int row = cell / width;
    particles.set(i, {i, {cell % width + u[0], row + u[1]}, {z[0], z[1], z[2]}});
    if (i % per_cell == 0) gas(cell, largest_rate) = 1.8 * reference;
  }

  void step(int number) {
    with_generators(
        "flow in", Range(0, 2 * height), 3 * number,
        KOKKOS_CLASS_LAMBDA(int face, Generator& gen) { flow_in(face, gen); });
    particles.update();
#ifndef ORDINARY
    at_walls = seeded.split(3 * number + 1);
#endif
    Kokkos::parallel_for("move", Range(0, particles.size), KOKKOS_CLASS_LAMBDA(int i) { move(i); });
    particles.update();

    Kokkos::deep_copy(Space(), lists.count, 0);
    Kokkos::parallel_for(
        "lists", Range(0, particles.size), KOKKOS_CLASS_LAMBDA(int i) {
          lists.add(
              static_cast<int>(particles.x(i, 1)) * width + static_cast<int>(particles.x(i, 0)), i);
        });
#ifndef ORDINARY
    krng::sort_by_id(lists.list, lists.count, particles.id);
#endif
    with_generators(
        "collide", Range(0, width * height), 3 * number + 2,
        KOKKOS_CLASS_LAMBDA(int cell, Generator& gen) { collide(cell, gen); });
    sample();
  }

  /// Puts the atoms that will enter during the step outside the ends.
  KOKKOS_FUNCTION void flow_in(int face, Generator& gen) const {
    const double expected = per_cell * dt / Kokkos::sqrt(2 * Kokkos::numbers::pi);
#ifdef ORDINARY
    const int count = static_cast<int>(expected + gen.drand());
#else
    const int count = krng::round_randomly(expected, gen);
#endif
    for (int k = 0; k < count; ++k) {
#ifdef ORDINARY
      const std::int64_t id = width * height * per_cell + Kokkos::atomic_fetch_add(&entered(), 1);
      const double u[] = {gen.drand(), gen.drand()};
#else
      const std::int64_t id = krng::new_id(gen);
      const auto u = krng::draw<2>(krng::Uniform<double>{}, gen);
#endif
      Particle<2> atom{id, {}, {}};
      emit(atom, 0, face < height ? 1 : -1, gen);
      atom.x[0] = (face < height ? 0 : width) - atom.v[0] * dt * u[0];
      atom.x[1] = face % height + u[1];
      particles.add(atom);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void move(int i) const {
    for (int d = 0; d < 2; ++d) particles.x(i, d) += particles.v(i, d) * dt;
    if (particles.x(i, 1) < 0 || particles.x(i, 1) >= height) {
#ifdef ORDINARY
      Generator gen = pool.get_state();
      reflect(i, gen);
      pool.free_state(gen);
#else
      Generator gen = at_walls(particles.id(i));
      reflect(i, gen);
#endif
    }
    if (particles.x(i, 0) < 0 || particles.x(i, 0) >= width) particles.remove(i);
  }

  /// Takes an atom back to the wall that it has crossed, and sends it off for the rest of the step.
  KOKKOS_FUNCTION void reflect(int i, Generator& gen) const {
    const Particle<2> before = particles.get(i);
    const bool is_top = before.x[1] > 0;
    const double rest = (before.x[1] - (is_top ? height : 0)) / before.v[1];
    const double hit = before.x[0] - before.v[0] * rest;
    Particle<2> after = before;
    emit(after, 1, is_top ? -1 : 1, gen);
    after.x[0] = hit + after.v[0] * rest;
    after.x[1] = Kokkos::fmin((is_top ? height : 0) + after.v[1] * rest, height * (1 - 1e-15));
    particles.set(i, after);
    if (hit < 0 || hit >= width) return;

    const int element = static_cast<int>(hit) + (is_top ? width : 0);
    auto sum = tally.access();
    sum(element, pressure) += Kokkos::abs(before.v[1] - after.v[1]);
    sum(element, shear) += before.v[0] - after.v[0];
    for (int d = 0; d < 3; ++d)
      sum(element, heat) += (before.v[d] * before.v[d] - after.v[d] * after.v[d]) / 2;
  }

  /// Bird's no-time-counter method, for variable hard spheres.
  KOKKOS_FUNCTION void collide(int cell, Generator& gen) const {
    const auto& v = particles.v;
    const int count = lists.count(cell);
    double& largest = gas(cell, largest_rate);
    const double expected = count * (count - 1) * largest * dt / 2;
#ifdef ORDINARY
    const int tries = static_cast<int>(expected + gen.drand());
#else
    const int tries = krng::round_randomly(expected, gen);
#endif
    for (int k = 0; k < tries; ++k) {
#ifdef ORDINARY
      int pair[] = {gen.rand(count), gen.rand(count - 1)};
      if (pair[1] >= pair[0]) ++pair[1];
      const double u = gen.drand();
#else
      const auto pair = krng::distinct_indices<2>(count, gen);
      const double u = krng::uniform<double>(gen);
#endif
      const int a = lists.list(cell, pair[0]);
      const int b = lists.list(cell, pair[1]);
      double g2 = 0;
      for (int d = 0; d < 3; ++d) g2 += (v(a, d) - v(b, d)) * (v(a, d) - v(b, d));
      const double rate = reference * pow(g2, power);
      largest = Kokkos::fmax(largest, rate);
      if (u * largest >= rate) continue;
#ifdef ORDINARY
      const double z = gen.drand(-1, 1);
      const double angle = gen.drand(2 * Kokkos::numbers::pi);
      const double radius = Kokkos::sqrt(1 - z * z);
      const double direction[] = {radius * Kokkos::cos(angle), radius * Kokkos::sin(angle), z};
#else
      const auto direction = krng::OnSphere<double>{}(gen);
#endif
      for (int d = 0; d < 3; ++d) {
        const double centre = (v(a, d) + v(b, d)) / 2;
        v(a, d) = centre + Kokkos::sqrt(g2) / 2 * direction[d];
        v(b, d) = centre - Kokkos::sqrt(g2) / 2 * direction[d];
      }
      gas(cell, collisions) += 1;
    }
  }

  /// These sums run in the order of the list, so they need no more than that order.
  void sample() const {
    Kokkos::parallel_for(
        "sample", Range(0, width * height), KOKKOS_CLASS_LAMBDA(int cell) {
          double sums[4] = {};
          for (int k = 0; k < lists.count(cell); ++k) {
            for (int d = 0; d < 3; ++d) {
              const double v = particles.v(lists.list(cell, k), d);
              sums[d] += v;
              sums[3] += v * v;
            }
          }
          gas(cell, atoms) += lists.count(cell);
          for (int k = 0; k < 4; ++k) gas(cell, momentum + k) += sums[k];
        });
  }

  /// Calls visit(value) for each number of the cells and then of the walls, and keeps any change.
  template <class Visit>
  void for_each_value(const Visit& visit) const {
    const auto visit_view = [&](const auto& view) {
      const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
      for (std::size_t k = 0; k < host.size(); ++k)
        visit(host(k / host.extent(1), k % host.extent(1)));
      Kokkos::deep_copy(view, host);
    };
    visit_view(gas);
    visit_view(walls);
  }

  /// It first moves the tally into `walls`. That addition does not round, so a restart, which makes
  /// it earlier, does not change the result.
  [[nodiscard]] State<2> state() {
    tally.contribute_into(Space(), walls);
#ifdef ORDINARY
    tally.reset_except(Space(), walls);
#else
    tally.reset(Space());
#endif
    State<2> now{particles.to_vector(), {}};
    for_each_value([&](double value) { now.mesh.push_back(value); });
    return now;
  }

  void resume(const State<2>& saved) {
    particles.assign(saved.particles);
    auto next = saved.mesh.begin();
    for_each_value([&](double& value) { value = *next++; });
  }

  /// The gas stays in equilibrium with the walls and with what lies beyond the ends.
  void check(const State<2>& end) const {
    double total[in_cell] = {};
    double on_walls[on_wall] = {};
    for (std::size_t k = 0; k < gas.size(); ++k) total[k % in_cell] += end.mesh[k];
    for (std::size_t k = 0; k < walls.size(); ++k)
      on_walls[k % on_wall] += end.mesh[gas.size() + k] / (2 * width * steps * dt * per_cell);
    const double mean_rate =
        reference * std::pow(4, power) * std::tgamma(1.5 + power) / std::tgamma(1.5);
    const double noise = 4 / std::sqrt(total[atoms] / steps);
    const double wall_noise = 8 / std::sqrt(2 * width * steps * dt * per_cell);
    check_near("density", total[atoms] / (width * height * steps * per_cell), 1, noise);
    check_near("temperature", total[square] / (3 * total[atoms]), 1, noise);
    check_near("collision frequency", 2 * total[collisions] / (total[atoms] * dt),
               per_cell * mean_rate, noise);
    check_near("pressure on the walls", on_walls[pressure], 1, wall_noise);
    check_near("heat to the walls", on_walls[heat], 0, wall_noise);
  }

  int height;
  int width;
  Particles<2> particles{width * height * per_cell * 5 / 4};
  CellLists lists{width * height};
  View<Gas> gas{"gas", lists.count.size()};
  View<Walls> walls{"walls", std::size_t{2} * width};
#ifdef ORDINARY
  Kokkos::Random_XorShift64_Pool<Space> pool{2027};
  View<int> entered{"entered"};
  Kokkos::Experimental::ScatterView<Walls, Space::array_layout, Space> tally{walls};
#else
  krng::Streams seeded{2027};
  krng::Streams at_walls;
  krng::ScatterSum<Walls, Space> tally{"tally", 1e4, walls.extent(0)};
#endif
};

}  // namespace example::interacting

int main(int argc, char* argv[]) {
  return example::interacting::run_program<example::interacting::Dsmc>(argc, argv);
}

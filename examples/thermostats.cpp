// Two thermostats that bring particles of mass 1 from rest to a temperature. Langevin's noise
// belongs to a particle. That of dissipative particle dynamics (DPD) belongs to a pair, and
// conserves momentum only if both partners get the same number, which streams.pair gives them.
// It is plain double code that links krng::strict, and has one result everywhere.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <krng/krng.hpp>
#include <krng/math.hpp>

#include "checks.hpp"

namespace {

constexpr double temperature = 1.5;

template <class Space>
using Vectors = Kokkos::View<double* [3], Space>;

template <class Space>
double mean_square(const Space& exec, const Vectors<Space>& v) {
  krng::ReproducibleSum<double> sum;
  Kokkos::parallel_reduce(
      "mean square", Kokkos::RangePolicy(exec, 0, v.extent(0)),
      KOKKOS_LAMBDA(int i, krng::ReproducibleSum<double>& partial) {
        for (int d = 0; d < 3; ++d) partial += v(i, d) * v(i, d);
      },
      sum);
  return sum.value() / static_cast<double>(v.size());
}

/// In a harmonic trap of stiffness 1, by Leimkuhler and Matthews' BAOAB splitting.
template <class Space>
void langevin(const Space& exec, const krng::Source& source) {
  constexpr int n = 10'000;
  constexpr double dt = 0.1;
  const double damping = krng::math::exp(-dt);
  const krng::Normal<double> noise{0, std::sqrt((1 - damping * damping) * temperature)};
  const Vectors<Space> x("x", n);
  const Vectors<Space> v("v", n);

  for (int step = 0; step < 150; ++step) {
    krng::parallel_for(
        "langevin", Kokkos::RangePolicy(exec, 0, n), source, krng::draws<3>(noise),
        KOKKOS_LAMBDA(int i, const Kokkos::Array<double, 3>& kick) {
          for (int d = 0; d < 3; ++d) {
            v(i, d) -= dt * x(i, d);  // this step's first half kick, and the last step's second
            x(i, d) += dt / 2 * v(i, d);
            v(i, d) = damping * v(i, d) + kick[d];
            x(i, d) += dt / 2 * v(i, d);
          }
        });
  }
  const double error = 5 * temperature * std::sqrt(2.0 / (3 * n));
  example::check_near("Langevin, temperature of v", mean_square(exec, v), temperature, error);
  example::check_near("Langevin, temperature of x", mean_square(exec, x), temperature, error);
}

constexpr int beads = 192;
constexpr double box = 4;  // periodic, in units of the cut-off
constexpr double dpd_dt = 0.01;

/// The forces of Groot and Warren, Journal of Chemical Physics 107, 4423, 1997. Each pair is
/// computed once, and its force goes to both beads through a ScatterSum.
template <class Space>
void dpd_forces(const Space& exec, const krng::Streams& streams, const Vectors<Space>& x,
                const Vectors<Space>& v, const krng::ScatterSum<double* [3], Space>& sum,
                const Vectors<Space>& force) {
  constexpr double repulsion = 25;
  constexpr double friction = 4.5;
  const krng::Normal<double> noise{0, std::sqrt(2 * friction * temperature / dpd_dt)};
  Kokkos::parallel_for(
      "forces", Kokkos::RangePolicy(exec, 0, beads), KOKKOS_LAMBDA(int i) {
        auto on = sum.access();
        for (int j = 0; j < i; ++j) {
          double apart[3];
          double r2 = 0;
          for (int d = 0; d < 3; ++d) {
            apart[d] = x(i, d) - x(j, d);
            apart[d] -= box * static_cast<int>(apart[d] * (2 / box));  // the nearest image
            r2 += apart[d] * apart[d];
          }
          if (r2 >= 1) continue;
          const double r = Kokkos::sqrt(r2);
          double parting = 0;
          for (int d = 0; d < 3; ++d) parting += (v(i, d) - v(j, d)) * apart[d] / r;

          const double kick = noise(streams.pair(i, j));  // the same as for (j, i)
          const double push = (1 - r) * (repulsion - friction * (1 - r) * parting + kick);
          for (int d = 0; d < 3; ++d) {
            on(i, d) += push * apart[d] / r;
            on(j, d) -= push * apart[d] / r;
          }
        }
      });
  sum.read(exec, force);
  sum.reset(exec);
}

template <class Space>
void dpd(const Space& exec, const krng::Source& source) {
  constexpr int settling = 400;
  constexpr int measured = 1600;
  const Vectors<Space> x("x", beads);
  const Vectors<Space> v("v", beads);
  const Vectors<Space> force("force", beads);
  const krng::ScatterSum<double* [3], Space> force_sum(exec, "force", 1e4, beads);
  krng::fill(exec, x, source, krng::Uniform<double>{0, box});

  // Velocity Verlet.
  const Kokkos::RangePolicy<Space> all(exec, 0, beads);
  double sum = 0;
  for (int step = 0; step < settling + measured; ++step) {
    Kokkos::parallel_for(
        "kick and drift", all, KOKKOS_LAMBDA(int i) {
          for (int d = 0; d < 3; ++d) {
            v(i, d) += dpd_dt / 2 * force(i, d);
            x(i, d) += dpd_dt * v(i, d);
            x(i, d) -= box * Kokkos::floor(x(i, d) / box);
          }
        });
    dpd_forces(exec, source.next(), x, v, force_sum, force);
    Kokkos::parallel_for(
        "kick", all, KOKKOS_LAMBDA(int i) {
          for (int d = 0; d < 3; ++d) v(i, d) += dpd_dt / 2 * force(i, d);
        });
    if (step >= settling) sum += mean_square(exec, v);
  }
  // The tolerance covers the sampling error, and the bias of the finite time step.
  example::check_near("DPD, temperature", sum / measured, temperature, 0.06 * temperature);

  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  double momentum[3] = {};
  for (int i = 0; i < beads; ++i) {
    for (int d = 0; d < 3; ++d) momentum[d] += host(i, d);
  }
  example::check_near("DPD, total momentum", std::hypot(momentum[0], momentum[1], momentum[2]), 0,
                      1e-10);
  example::check("DPD, the bits that every backend gives", sum == 0x1.30213fc1650bep+11);
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return example::on_every_space([](const auto& exec) {
    const krng::Source source(6);
    langevin(exec, source.split("langevin"));
    dpd(exec, source.split("dpd"));
  });
}

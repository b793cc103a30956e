// The physics: a collision cascade in an endless medium of hard spheres.
//
// A primary starts at the origin along x, with energy 1. A particle of energy E flies a mean
// distance of E^0.3 and strikes an equal one at rest. The two share the energy uniformly and leave
// at right angles. One with less than the cutoff stops, and its energy is scored where it is.
#ifndef KRNG_EXAMPLES_TRANSPORT_CASCADE_HPP
#define KRNG_EXAMPLES_TRANSPORT_CASCADE_HPP

#include <Kokkos_Core.hpp>
#include <cmath>
#include <krng/krng.hpp>
#include <krng/math.hpp>

namespace example {

inline constexpr double cutoff = 0.01;
inline constexpr double path_exponent = 0.3;

/// `Real` is krng::Exact<double>, or double for comparison. The formulas are the same for both.
template <class Real>
struct Particle {
  krng::GeneratorState state;
  Real position[3];
  Real direction[3];
  Real energy;  // zero once the particle has stopped
};

/// The mesh has 128 x 16 x 16 cells, from -8 in each direction. The outermost reach to infinity.
inline constexpr int cells = 128 * 16 * 16;

KOKKOS_INLINE_FUNCTION double value_of(double x) { return x; }
KOKKOS_INLINE_FUNCTION double value_of(krng::Exact<double> x) { return x.value(); }

/// The platform's functions, which the run with --plain uses.
KOKKOS_INLINE_FUNCTION krng::math::SinCos<double> sincos(double x) {
  return {Kokkos::sin(x), Kokkos::cos(x)};
}

template <class Real>
KOKKOS_FUNCTION int cell_of(const Particle<Real>& particle) {
  const auto index = [&](int axis, int per_unit, int count) {
    const auto i = static_cast<int>(value_of((particle.position[axis] + 8) * per_unit));
    return Kokkos::clamp(i, 0, count - 1);
  };
  return (index(0, 4, 128) * 16 + index(1, 1, 16)) * 16 + index(2, 1, 16);
}

/// Moves the particle to its next collision, and returns how far that was.
template <class Real>
KOKKOS_FUNCTION Real fly(Particle<Real>& particle) {
  using Kokkos::log, Kokkos::pow;  // for a double; an Exact finds its own by argument lookup
  auto gen = particle.state.acquire();
  const Real u = krng::uniform_open<double>(gen);
  const Real cross_section = pow(particle.energy, -path_exponent);
  const Real path = -log(u) / cross_section;
  for (int k = 0; k < 3; ++k) particle.position[k] += path * particle.direction[k];
  return path;
}

/// Scatters the particle, and returns the one that it struck.
template <class Real>
KOKKOS_FUNCTION Particle<Real> collide(Particle<Real>& particle) {
  using Kokkos::sqrt;
  Particle<Real> struck = particle;
  struck.state = particle.state.spawn();
  auto gen = particle.state.acquire();
  const Real share = krng::uniform_open<double>(gen);
  const auto [sine, cosine] = sincos(Real(krng::uniform<double>(gen)) * (2 * Kokkos::numbers::pi));

  // A unit vector across the direction (T. Duff and others, JCGT 6(1), 2017).
  const auto [u, v, w] = particle.direction;
  const Real sign = w < 0 ? -1 : 1;
  const Real slope = (u * cosine + v * sine) / (sign + w);
  const Real across[3] = {sign * cosine - u * slope, sign * sine - v * slope,
                          -slope * (1 + sign * w)};

  const Real along = sqrt(share);
  const Real aside = sqrt(1 - share);
  for (int k = 0; k < 3; ++k) {
    struck.direction[k] = aside * particle.direction[k] - along * across[k];
    particle.direction[k] = along * particle.direction[k] + aside * across[k];
  }
  particle.energy *= share;
  struck.energy -= particle.energy;
  return struck;
}

// The analytic answers, for one primary. Beside its own first collision there are 2 / E^2 for each
// unit of energy (G. Kinchin and R. Pease, Reports on Progress in Physics 18, 1955), and a particle
// of energy E has a mean direction of sqrt(E) along x.

/// 1, plus the integral of 2 E^(power - 2) from the cutoff to 1.
inline double summed_over_flights(double power) {
  return 1 + 2 * (1 - std::pow(cutoff, power - 1)) / (power - 1);
}
inline double expected_collisions() { return summed_over_flights(0); }
inline double expected_track_length() { return summed_over_flights(path_exponent); }
inline double expected_depth() { return summed_over_flights(path_exponent + 1.5); }

}  // namespace example

#endif

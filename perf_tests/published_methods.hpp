// The distributions of physics as codes usually draw them: by the published method, from a
// generator of Kokkos' pool, with the platform's functions. Constants are computed once, outside
// the draw.
#ifndef KRNG_PERF_TESTS_PUBLISHED_METHODS_HPP
#define KRNG_PERF_TESTS_PUBLISHED_METHODS_HPP

#include <Kokkos_Core.hpp>
#include <cmath>

namespace krng::perf::published {

using Vector = Kokkos::Array<double, 3>;
inline constexpr double two_pi = 2 * Kokkos::numbers::pi;

template <class Gen>
KOKKOS_FORCEINLINE_FUNCTION double exponential(Gen& gen) {
  return -Kokkos::log(1 - gen.drand());
}

/// A gamma value of a whole shape, from one logarithm.
template <class Gen>
KOKKOS_FORCEINLINE_FUNCTION double erlang(int shape, Gen& gen) {
  double product = 1 - gen.drand();
  for (int k = 1; k < shape; ++k) product *= 1 - gen.drand();
  return -Kokkos::log(product);
}

/// The envelopes of Garcia and Wagner, 2006, for a sigma of 1.
struct Flux {
  double drift;
  double normal_share = drift / (drift + 1 / std::sqrt(two_pi));

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(Gen& gen) const {
    if (drift == 0) return Kokkos::sqrt(2 * exponential(gen));
    while (drift < 0) {
      const double z = Kokkos::sqrt(drift * drift + 2 * exponential(gen));
      if (gen.drand() * z < z + drift) return z + drift;
    }
    while (gen.drand() < normal_share) {
      const double v = drift + gen.normal();
      if (v > drift || gen.drand() * drift < v) return v;
    }
    return drift + Kokkos::sqrt(2 * exponential(gen));
  }
};

/// Sobol's method, 1976, which hardly ever accepts in a cold gas.
struct HotJuttner {
  double theta;

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(Gen& gen) const {
    for (;;) {
      const double u = theta * erlang(3, gen);
      const double energy = u + theta * exponential(gen);
      if (energy * energy - u * u > 1) return u;
    }
  }
};

/// The mixture of four gammas of Canfield, Howard and Liang, 1987.
struct ColdJuttner {
  double theta;
  double first = std::sqrt(Kokkos::numbers::pi / 2);
  double second = first + std::sqrt(theta);
  double third = second + 1.5 * theta * first;
  double total = third + 2 * theta * std::sqrt(theta);

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(Gen& gen) const {
    for (;;) {
      const double pick = gen.drand() * total;
      const int halves =
          3 + (pick > first ? 1 : 0) + (pick > second ? 1 : 0) + (pick > third ? 1 : 0);
      const double z = halves % 2 == 0 ? 0 : gen.normal();
      const double y = theta * (erlang(halves / 2, gen) + z * z / 2);
      const double bound = gen.drand() * (Kokkos::numbers::sqrt2 + Kokkos::sqrt(y));
      if (bound * bound < 2 + y) return Kokkos::sqrt(y * (2 + y));
    }
  }
};

/// Sobol's method with Zenitani's flip, 2015, for a drift along x.
struct DriftingJuttner {
  HotJuttner at_rest;
  double drift;
  double gamma = std::hypot(1, drift);

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION Vector operator()(Gen& gen) const {
    const double u = at_rest(gen);
    const double energy = Kokkos::sqrt(1 + u * u);
    double along = u * gen.drand(-1, 1);
    const double across = Kokkos::sqrt(u * u - along * along);
    const double angle = two_pi * gen.drand();
    if (gen.drand() * gamma * energy < -drift * along) along = -along;
    return {gamma * along + drift * energy, across * Kokkos::cos(angle),
            across * Kokkos::sin(angle)};
  }
};

/// The series of Barnett and Canfield, 1970.
struct Planck {
  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(Gen& gen) const {
    double left = gen.drand(1.082323233711138) - 1;  // of the sum of 1 / n^4
    double n = 1;
    while (left > 0 && n < 1e5) {
      n += 1;
      left -= 1 / (n * n * n * n);
    }
    return erlang(4, gen) / n;
  }
};

/// The rejection of Everett and Cashwell, 1983.
struct Watt {
  double a;
  double b;
  double k = 1 + a * b / 8;
  double l = a * (k + std::sqrt(k * k - 1));
  double m = l / a - 1;

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(Gen& gen) const {
    for (;;) {
      const double x = exponential(gen);
      const double miss = exponential(gen) - m * (x + 1);
      if (miss * miss <= b * l * x) return l * x;
    }
  }
};

struct PowerLaw {
  double exponent;
  double lo;
  double hi;
  double start = std::pow(lo, exponent + 1);
  double span = std::pow(hi, exponent + 1) - start;
  double inverse = 1 / (exponent + 1);

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(Gen& gen) const {
    return Kokkos::pow(start + span * gen.drand(), inverse);
  }
};

struct HenyeyGreenstein {
  double g;
  double half_inverse = 0.5 / g;

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(Gen& gen) const {
    const double ratio = (1 - g * g) / (1 - g + 2 * g * gen.drand());
    return (1 + g * g - ratio * ratio) * half_inverse;
  }
};

/// The textbook turn of a unit vector that is not near a pole.
struct Turn {
  Vector axis;
  double cosine;
  double across = std::sqrt(1 - axis[2] * axis[2]);
  double sine = std::sqrt(1 - cosine * cosine);

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION Vector by(double c, double s, Gen& gen) const {
    const double angle = two_pi * gen.drand();
    const double p = s / across * Kokkos::cos(angle);
    const double q = s / across * Kokkos::sin(angle);
    return {c * axis[0] + p * axis[0] * axis[2] - q * axis[1],
            c * axis[1] + p * axis[1] * axis[2] + q * axis[0], c * axis[2] - p * across * across};
  }

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION Vector operator()(Gen& gen) const {
    return by(cosine, sine, gen);
  }
};

struct CosineLaw {
  Turn turn;

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION Vector operator()(Gen& gen) const {
    const double u = gen.drand();
    return turn.by(Kokkos::sqrt(u), Kokkos::sqrt(1 - u), gen);
  }
};

/// Shoemake's method, 1992.
struct Rotation {
  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<double, 4> operator()(Gen& gen) const {
    const double u = gen.drand();
    const double a = two_pi * gen.drand();
    const double b = two_pi * gen.drand();
    const double r = Kokkos::sqrt(u);
    const double s = Kokkos::sqrt(1 - u);
    return {r * Kokkos::cos(a), r * Kokkos::sin(a), s * Kokkos::cos(b), s * Kokkos::sin(b)};
  }
};

}  // namespace krng::perf::published

#endif

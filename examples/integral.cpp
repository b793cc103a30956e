// The mean of cos(sum of z_d / (d + 1)) over four standard normal z_d, which is exp(-variance / 2),
// by Monte Carlo, by a Latin hypercube and by scrambled Sobol points. It prints how the error of
// each falls with the number of points, and plot_integral.py draws that.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <krng/krng.hpp>
#include <krng/math.hpp>
#include <krng/sequences.hpp>

#include "checks.hpp"

namespace {

constexpr int dimensions = 4;
constexpr int repeats = 32;

/// Independent random points, with the interface of Sobol and LatinHypercube.
struct RandomPoints {
  krng::Streams streams;

  [[nodiscard]] KOKKOS_FUNCTION double point(std::int64_t i, int d) const {
    return krng::uniform_open<double>(streams(i, d));
  }
};

template <class Points>
double estimate(const Points& points, int n) {
  krng::ReproducibleSum<double> total;
  Kokkos::parallel_reduce(
      "integral", n,
      KOKKOS_LAMBDA(int i, krng::ReproducibleSum<double>& sum) {
        krng::Exact<double> angle = 0;
        for (int d = 0; d < dimensions; ++d) {
          angle += krng::Normal<double>{0, 1.0 / (d + 1)}.quantile(points.point(i, d));
        }
        sum += cos(angle).value();
      },
      total);
  return total.value() / n;
}

/// The root mean square error over independent sets of points. Each call of make() gives one.
template <class Make>
double error_of(int n, const Make& make) {
  const double exact = std::exp(-(1 + 1.0 / 4 + 1.0 / 9 + 1.0 / 16) / 2);
  double squares = 0;
  for (int k = 0; k < repeats; ++k) squares += std::pow(estimate(make(), n) - exact, 2);
  return std::sqrt(squares / repeats);
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const krng::Source rng(11);
  constexpr int most = 1 << 15;
  double random = 0;
  double hypercube = 0;
  double sobol = 0;
  std::puts("points,Monte Carlo,Latin hypercube,Sobol");
  for (int n = 32; n <= most; n *= 2) {
    random = error_of(n, [&] { return RandomPoints{rng.next()}; });
    hypercube = error_of(n, [&] { return krng::LatinHypercube(n, dimensions, rng); });
    sobol = error_of(n, [&] { return krng::Sobol<>(dimensions, rng); });
    std::printf("%d,%.3g,%.3g,%.3g\n", n, random, hypercube, sobol);
  }
  const double expected = 0.537 / std::sqrt(most);  // the integrand's standard deviation is 0.537
  example::check_near("Monte Carlo's error", random, expected, expected / 2);
  example::check("the hypercube's error is no larger", hypercube < 1.2 * expected);
  example::check("Sobol's error is ten times smaller", sobol < expected / 10);
  return example::failures == 0 ? 0 : 1;
}

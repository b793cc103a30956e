// The Jaya optimiser (R. V. Rao, International Journal of Industrial Engineering Computations 7,
// 2016) moves each coordinate of each candidate towards the best candidate and away from the worst,
// by two random amounts. It needs those to be independent between rows, columns and launches.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <krng/krng.hpp>
#include <random>
#include <vector>

#include "checks.hpp"

namespace {

constexpr int candidates = 64;
constexpr int coordinates = 16;
constexpr int generations = 600;

/// Its minimum is 0, at (1, 2, 3, ...).
template <class Point>
KOKKOS_FUNCTION double cost(const Point& x) {
  double sum = 0;
  for (int j = 0; j < coordinates; ++j) sum += (x[j] - (j + 1)) * (x[j] - (j + 1));
  return sum;
}

KOKKOS_FUNCTION double moved(double x, double best, double worst, double r1, double r2) {
  return x + r1 * (best - Kokkos::abs(x)) - r2 * (worst - Kokkos::abs(x));
}

/// Returns the lowest cost, and keeps every draw in draws(generation, row, column, 0 or 1).
template <class Space>
double optimise(const Space& exec, const Kokkos::View<double****, Space>& draws) {
  using Extremes = Kokkos::MinMaxLoc<double, int>;
  const Kokkos::View<double**, Space> x("x", candidates, coordinates);
  const Kokkos::View<double**, Space> trial("trial", candidates, coordinates);
  const Kokkos::RangePolicy<Space> rows(exec, 0, candidates);
  const Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>> elements(exec, {0, 0},
                                                               {candidates, coordinates});
  const krng::Source source(1);
  krng::fill(exec, x, source, krng::Uniform<double>{0, 100});

  for (int generation = 0;; ++generation) {
    Extremes::value_type found;
    Kokkos::parallel_reduce(
        "rank", rows,
        KOKKOS_LAMBDA(int i, Extremes::value_type& so_far) {
          const double c = cost(Kokkos::subview(x, i, Kokkos::ALL));
          if (c < so_far.min_val) so_far.min_val = c, so_far.min_loc = i;
          if (c > so_far.max_val) so_far.max_val = c, so_far.max_loc = i;
        },
        Extremes(found));
    if (generation == generations) return found.min_val;

    const krng::Streams streams = source.next();
    Kokkos::parallel_for(
        "move", elements, KOKKOS_LAMBDA(int i, int j) {
          krng::Generator gen = streams(i * coordinates + j);
          const auto r = krng::draw<2>(krng::Uniform<double>{}, gen);
          trial(i, j) = moved(x(i, j), x(found.min_loc, j), x(found.max_loc, j), r[0], r[1]);
          for (int k = 0; k < 2; ++k) draws(generation, i, j, k) = r[k];
        });
    Kokkos::parallel_for(
        "select", rows, KOKKOS_LAMBDA(int i) {
          const double before = cost(Kokkos::subview(x, i, Kokkos::ALL));
          if (cost(Kokkos::subview(trial, i, Kokkos::ALL)) >= before) return;
          for (int j = 0; j < coordinates; ++j) x(i, j) = trial(i, j);
        });
  }
}

/// The same method in plain loops, with the standard library's generator.
double optimise_serially() {
  using Point = std::vector<double>;
  std::mt19937_64 engine(1);
  const auto uniform = [&] { return std::uniform_real_distribution<double>()(engine); };
  const auto is_better = [](const Point& a, const Point& b) {
    return cost(a.data()) < cost(b.data());
  };
  std::vector<Point> population(candidates, Point(coordinates));
  for (Point& x : population) std::generate(x.begin(), x.end(), [&] { return 100 * uniform(); });

  for (int generation = 0;; ++generation) {
    const Point best = *std::min_element(population.begin(), population.end(), is_better);
    const Point worst = *std::max_element(population.begin(), population.end(), is_better);
    if (generation == generations) return cost(best.data());
    for (Point& x : population) {
      Point trial(coordinates);
      for (int j = 0; j < coordinates; ++j) {
        const double r1 = uniform();
        trial[j] = moved(x[j], best[j], worst[j], r1, uniform());
      }
      if (is_better(trial, x)) x = trial;
    }
  }
}

/// Checks the correlation of the draws with those that lie `shift` further on.
template <class Draws>
void check_uncorrelated(const char* name, const Draws& r, const std::array<int, 4>& shift) {
  const auto [dg, di, dj, dk] = shift;
  double sum = 0;
  double count = 0;
  for (int g = dg; g < generations; ++g) {
    for (int i = di; i < candidates; ++i) {
      for (int j = dj; j < coordinates; ++j) {
        for (int k = dk; k < 2; ++k, ++count) {
          sum += 12 * (r(g, i, j, k) - 0.5) * (r(g - dg, i - di, j - dj, k - dk) - 0.5);
        }
      }
    }
  }
  example::check_near(name, sum / count, 0, 5 / std::sqrt(count));
}

template <class Space>
void run(const Space& exec) {
  const Kokkos::View<double****, Space> draws("draws", generations, candidates, coordinates, 2);
  example::check_near("log10 of the lowest cost, against the serial version's",
                      std::log10(optimise(exec, draws)), std::log10(optimise_serially()), 1);

  const auto r = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), draws);
  check_uncorrelated("correlation between launches", r, {1, 0, 0, 0});
  check_uncorrelated("correlation between rows", r, {0, 1, 0, 0});
  check_uncorrelated("correlation between columns", r, {0, 0, 1, 0});
  check_uncorrelated("correlation between an element's draws", r, {0, 0, 0, 1});
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return example::on_every_space([](const auto& exec) { run(exec); });
}

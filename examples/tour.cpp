// The ways to draw, each with a check of its result. The recipes of docs/usage.md come from here.
#include <Kokkos_Core.hpp>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <krng/krng.hpp>

namespace {

using Vector = Kokkos::View<double*>;
constexpr int n = 100'000;

void first_example(const Vector& x) {
  krng::seed(42);                                 // the one seed, on the host
  krng::fill(x, krng::Normal<double>{0.0, 2.0});  // any View
  krng::parallel_for(
      "kick", x.size(), KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) {
        x(i) += krng::uniform<double>(gen);  // [0, 1), and the same bits on every backend
      });
}

void with_draws(const Vector& x) {
  const krng::Source rng(42);
  krng::parallel_for(
      "langevin", n, rng, krng::draws<3>(krng::Normal<double>{}),
      KOKKOS_LAMBDA(std::int64_t i, const Kokkos::Array<double, 3>& kick) {
        x(i) += kick[0] + kick[1] + kick[2];
      });
}

using Ids = Kokkos::View<std::int64_t*>;

Ids make_ids() {
  const Ids tag("tag", n);
  Kokkos::parallel_for("tag", n, KOKKOS_LAMBDA(int i) { tag(i) = 3 * n - 2 * i; });
  return tag;
}

void with_ids(const Vector& x, const Ids& tag) {
  const krng::Source rng(42);
  krng::parallel_for(
      "walk", n, krng::by_id(rng, tag), KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) {
        auto z = krng::variates(krng::Normal<double>{}, gen);
        for (int step = 0; step < 100; ++step) x(i) += z();
      });
}

void with_neighbours(const Vector& x, const Ids& tag) {
  using Team = Kokkos::TeamPolicy<>::member_type;
  const Kokkos::View<double* [32]> noise("noise", n);
  const krng::Streams streams = krng::Source(42).next();
  Kokkos::parallel_for(
      "pairs", Kokkos::TeamPolicy<>(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        const int i = team.league_rank();
        const auto other = [&](int k) { return tag((i + 1 + k) % n); };
        const auto z = krng::pair_variates(krng::Normal<double>{}, streams, tag(i), 32, other);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 32), [&](int k) { noise(i, k) = z(k); });
      });
  Kokkos::deep_copy(x, Kokkos::subview(noise, Kokkos::ALL, 31));
}

void with_noise(const Vector& image) {
  Kokkos::deep_copy(image, 5.0);
  const krng::Source rng(42);
  krng::fill(image, rng, krng::per_element<krng::Poisson<int>>(image));         // shot noise
  krng::fill(image, rng, krng::per_element<krng::Normal<double>>(image, 3.0));  // read noise
}

void with_streams(const Vector& x, std::uint64_t first_id) {
  const krng::Source rng(42);
  const krng::Streams streams = rng.split("thermostat").next();  // new numbers at each call
  Kokkos::parallel_for(
      "langevin", n, KOKKOS_LAMBDA(int i) {
        krng::Generator gen = streams(first_id + i);  // lives in registers
        const auto kick = krng::draw<3>(krng::Normal<double>{}, gen);
        x(i) = kick[0] + kick[1] + kick[2];
      });
}

void with_pool(const Vector& x) {
  const krng::Pool<> pool(42, n);
  for (int step = 0; step < 10; ++step) {
    krng::parallel_for(
        "walk", n, pool, KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) {
          x(i) += krng::normal<float>(gen);  // slot i goes on from here in the next launch
        });
  }
  Kokkos::fence();
}

void with_leases(const Vector& x) {
  const krng::Pool<> pool(42, n);
  Kokkos::parallel_for(
      "walk", n, KOKKOS_LAMBDA(int i) {
        auto gen = pool.acquire(i);  // written back when gen leaves scope
        x(i) += krng::normal<float>(gen);
      });
  Kokkos::fence();
}

void on_a_grid(const Vector& x) {
  constexpr int nx = 100;
  constexpr int ny = n / nx;
  const Kokkos::View<double**> field(x.data(), nx, ny);
  const krng::Source rng(42);
  krng::parallel_for(
      "grid", Kokkos::MDRangePolicy({0, 0}, {nx, ny}), rng,
      KOKKOS_LAMBDA(int i, int j, krng::Generator& gen) {
        field(i, j) = krng::normal<double>(gen);
      });
}

bool estimates_pi() {
  const krng::Source rng(42);
  std::int64_t hits = 0;
  krng::parallel_reduce(
      "pi", n, rng,
      KOKKOS_LAMBDA(std::int64_t, krng::Generator& gen, std::int64_t& count) {
        const auto point = krng::draw<2>(krng::Uniform<double>{}, gen);
        if (point[0] * point[0] + point[1] * point[1] < 1) ++count;
      },
      hits);
  const double pi = 4.0 * static_cast<double>(hits) / n;
  std::printf("pi is about %.3f\n", pi);
  return Kokkos::fabs(pi - 3.1416) < 0.03;
}

void in_two_halves(const Vector& x) {
  const krng::Streams streams = krng::Source(42).next();
  for (const int origin : {0, n / 2}) {
    const auto half = Kokkos::subview(x, Kokkos::pair(origin, origin + n / 2));
    krng::fill(half, streams, krng::Uniform<double>{-1.0, 1.0}, krng::Window<1>{{origin}, {n}});
  }
}

struct SumOfDice {
  template <class Engine>
  KOKKOS_FUNCTION int operator()(Engine& engine) const {
    const auto dice = krng::draw<2>(krng::UniformInt<int>{1, 6}, engine);
    return dice[0] + dice[1];
  }
};

/// Returns whether the printed seed gives this replica's numbers again, and not the next one's.
bool can_be_repeated(int run, int replica) {
  const std::uint64_t seed = krng::entropy_seed();  // unless your input has one
  std::printf("seed %" PRIu64 "\n", seed);          // with this, the run can be repeated
  const krng::Source rng(run, replica, seed);
  return rng.at(0) == krng::Source(run, replica, seed).at(0) &&
         rng.at(0) != krng::Source(run, replica + 1, seed - 1).at(0);
}

/// Checks the mean square to 3%, which is over six standard errors, and clears x.
bool has_mean_square(const char* name, const Vector& x, double expected) {
  double sum = 0;
  Kokkos::parallel_reduce(
      "squares", n, KOKKOS_LAMBDA(int i, double& part) { part += x(i) * x(i); }, sum);
  Kokkos::deep_copy(x, 0.0);
  std::printf("%-14s mean square %8.4f, expected %8.4f\n", name, sum / n, expected);
  return Kokkos::fabs(sum / n / expected - 1) < 0.03;
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Vector x("x", n);
  bool right = true;
  first_example(x);
  right &= has_mean_square("first example", x, 4 + 1.0 / 3);
  with_draws(x);
  right &= has_mean_square("draws", x, 3);
  with_ids(x, make_ids());
  right &= has_mean_square("ids", x, 100);
  with_neighbours(x, make_ids());
  right &= has_mean_square("neighbours", x, 1);
  with_noise(x);
  right &= has_mean_square("per element", x, 25 + 5 + 9);
  with_streams(x, 0);
  right &= has_mean_square("streams", x, 3);
  with_pool(x);
  right &= has_mean_square("pool", x, 10);
  with_leases(x);
  right &= has_mean_square("leases", x, 1);
  on_a_grid(x);
  right &= has_mean_square("grid", x, 1);
  right &= estimates_pi();
  in_two_halves(x);
  right &= has_mean_square("windows", x, 1.0 / 3);
  krng::fill(x, SumOfDice{});
  right &= has_mean_square("dice", x, 49 + 35.0 / 6);
  right &= can_be_repeated(3, 1);
  return right ? 0 : 1;
}

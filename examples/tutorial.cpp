// The program of docs/tutorial.md: a gas that is cooled by drag and warmed by random collisions.
// Its test expects the output that the page shows.
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <krng/krng.hpp>
#include <krng/math.hpp>

constexpr std::int64_t n = 100'000;
using Velocities = Kokkos::View<double*>;

void print(const char* label, const Velocities& v) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  std::printf("%s: %.17g, %.17g, %.17g, ...\n", label, host(0), host(1), host(2));
}

void first_kernel(const Velocities& v) {
  krng::parallel_for(
      "collide", n, KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) {
        if (krng::uniform<double>(gen) < 0.5) v(i) = krng::normal<double>(gen);
      });
}

void collide(const Velocities& v, std::int64_t first_id, const krng::Streams& streams) {
  Kokkos::parallel_for(
      "collide", v.size(), KOKKOS_LAMBDA(std::int64_t i) {
        krng::Generator gen = streams(first_id + i);
        if (krng::uniform<double>(gen) < 0.5) v(i) = krng::normal<double>(gen);
      });
}

using Sum = krng::ReproducibleSum<double>;

void simulate(const Velocities& v, const krng::Source& rng, int ticks) {
  const double damping = krng::math::exp(-0.1);
  for (int tick = 0; tick < ticks; ++tick) {
    collide(v, 0, rng.split("collisions").next());
    Kokkos::parallel_for("drag", n, KOKKOS_LAMBDA(std::int64_t i) { v(i) *= damping; });
  }
}

double energy(const Velocities& v) {
  Sum total;
  Kokkos::parallel_reduce(
      "energy", n, KOKKOS_LAMBDA(std::int64_t i, Sum& sum) { sum += v(i) * v(i) / 2; }, total);
  return total.value();
}

void save_run(const Velocities& v, const krng::Source& rng) {
  krng::save("tutorial.krng", rng);
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  std::ofstream file("tutorial.velocities", std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.write(reinterpret_cast<const char*>(host.data()), n * sizeof(double));
  file.close();
}

void load_run(const Velocities& v, const krng::Source& rng) {
  krng::load("tutorial.krng", rng);
  const auto host = Kokkos::create_mirror_view(v);
  std::ifstream file("tutorial.velocities", std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.read(reinterpret_cast<char*>(host.data()), n * sizeof(double));
  Kokkos::deep_copy(v, host);
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Velocities v("v", n);
  krng::seed(42);
  krng::fill(v, krng::Normal<double>{0.0, 2.0});
  print("filled", v);

  first_kernel(v);
  print("collided", v);

  const krng::Source rng(42);
  const Velocities w("w", n);
  krng::fill(w, rng, krng::Normal<double>{0.0, 2.0});  // step 0
  const krng::Streams streams = rng.next();            // step 1
  for (const std::int64_t first : {n / 2, std::int64_t{0}}) {
    collide(Kokkos::subview(w, Kokkos::pair(first, first + n / 2)), first, streams);
  }
  std::printf("in two halves: %s\n", krng::to_string(krng::compare(v, w)).c_str());

  simulate(v, rng, 50);
  std::printf("energy after 50 ticks: %.17g\n", energy(v));

  save_run(v, rng);
  simulate(v, rng, 50);
  std::printf("energy after 100 ticks: %.17g\n", energy(v));

  const Velocities resumed("resumed", n);
  const krng::Source resumed_rng(0);  // any seed will do, since the file replaces it
  load_run(resumed, resumed_rng);
  simulate(resumed, resumed_rng, 50);
  std::printf("energy after a restart: %.17g\n", energy(resumed));

  // The page ends here, and the rest checks the results. In the steady state, the mean square s of
  // a velocity obeys s = damping^2 (1 + s) / 2. The tolerance of 3% is over six standard errors.
  const double mean_square = 1 / (2 * Kokkos::exp(0.2) - 1);
  bool right = Kokkos::abs(energy(v) / (n * mean_square / 2) - 1) < 0.03;
  right &= krng::compare(v, resumed).equal();

  // The run in two halves ends in the same bits too, and one that forgets the source does not.
  simulate(w, krng::Source(42), 100);
  right &= krng::compare(v, w).equal();
  load_run(resumed, resumed_rng);
  simulate(resumed, krng::Source(42), 50);
  right &= !krng::compare(v, resumed).equal();

  right &= std::remove("tutorial.krng") == 0 && std::remove("tutorial.velocities") == 0;
  if (!right) std::puts("FAILED");
  return right ? 0 : 1;
}

// A random walk of 100 steps, and the same walk stopped after 50, saved and resumed. The two end in
// the same bits.
#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <krng/krng.hpp>
#include <vector>

namespace {

constexpr std::int64_t n = 10'000;
using Positions = Kokkos::View<double*>;

void walk(const Positions& x, const krng::Source& rng, const krng::Pool<>& pool, int steps) {
  for (int step = 0; step < steps; ++step) {
    krng::parallel_for(
        "walk", n, rng.split("kicks"), KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) {
          auto own = pool.acquire(i);
          x(i) += krng::normal<double>(gen);
          x(i) += krng::uniform<double>(own);
        });
  }
}

void run_and_save(const Positions& x) {
  const krng::Source rng(42);
  const krng::Pool<> pool(rng.split("pool"), n);
  walk(x, rng, pool, 50);
  krng::save("restart_source.krng", rng);
  krng::save("restart_pool.krng", pool);
}

void resume(const Positions& x) {
  const krng::Source rng(0);  // the file holds the seed
  krng::Pool<> pool;          // and the size
  krng::load("restart_source.krng", rng);
  krng::load("restart_pool.krng", pool);
  walk(x, rng, pool, 50);
}

/// Tries 7 steps, takes them back through bytes in memory, and then goes all 100.
void run_through(const Positions& x) {
  const krng::Source rng(42);
  krng::Pool<> pool(rng.split("pool"), n);
  const std::vector<std::byte> source_bytes = krng::save_bytes(rng);
  const std::vector<std::byte> pool_bytes = krng::save_bytes(pool);
  walk(Positions("trial", n), rng, pool, 7);
  krng::load_bytes(source_bytes, rng);
  krng::load_bytes(pool_bytes, pool);
  walk(x, rng, pool, 100);
}

std::int64_t count_differences(const Positions& a, const Positions& b) {
  std::int64_t count = 0;
  Kokkos::parallel_reduce(
      "compare", n, KOKKOS_LAMBDA(std::int64_t i, std::int64_t& sum) { sum += a(i) != b(i); },
      count);
  return count;
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Positions straight("straight", n);
  run_through(straight);

  const Positions resumed("resumed", n);  // an application would save this in a file of its own
  run_and_save(resumed);
  resume(resumed);

  const std::int64_t differences = count_differences(straight, resumed);
  std::printf("%lld of %lld walkers differ after the restart\n",
              static_cast<long long>(differences), static_cast<long long>(n));
  const bool removed = std::remove("restart_source.krng") + std::remove("restart_pool.krng") == 0;
  return differences == 0 && removed ? 0 : 1;
}

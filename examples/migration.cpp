// The code of docs/migration.md: each version of a small kernel, checked by its mean.
#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/compat.hpp>
#include <krng/krng.hpp>

#include "checks.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <curand_kernel.h>
#endif

namespace {

using Vector = Kokkos::View<double*>;
constexpr int n = 100'000;
constexpr std::uint64_t seed = 42;

void with_an_index(const Vector& path) {
  const krng::compat::RandomPool<> pool(seed, n);  // a state for each work item
  Kokkos::parallel_for(
      "flight", n, KOKKOS_LAMBDA(int i) {
        auto gen = pool.get_state(i);
        path(i) = -Kokkos::log(gen.drand());
        pool.free_state(gen);
      });
}

#ifdef KOKKOS_ENABLE_CUDA
void with_curand(const Vector& path) {
  Kokkos::parallel_for("flight", n, [=] __device__(int i) {
    curandState state;
    curand_init(seed, i, 0, &state);
    path(i) = -log(curand_uniform_double(&state));  // (0, 1]
  });
}

void with_the_shim(const Vector& path) {
  Kokkos::parallel_for("flight", n, [=] __device__(int i) {
    curandState state;
    curand_init(seed, i, 0, &state);
    const double u = krng::to_half_open(curand_uniform_double(&state));  // [0, 1)
    path(i) = u + krng::uniform<double>(krng::from_curand(state));       // so is this
  });
}
#endif

void with_the_same_words(const Vector& path) {
  Kokkos::parallel_for(
      "flight", n, KOKKOS_LAMBDA(int i) {
        krng::Xorwow gen(seed, i, 0);  // gen() gives what curand(&state) did, on any backend
        path(i) = krng::Exponential<double>{}(gen);
      });
}

void with_a_pool(const Vector& path) {
  const krng::Pool<Kokkos::DefaultExecutionSpace, krng::Xorwow> pool(seed, n);
  Kokkos::parallel_for(
      "flight", n, KOKKOS_LAMBDA(int i) {
        auto gen = pool.acquire(i);
        path(i) = krng::Exponential<double>{}(gen);
      });
}

/// The check allows five standard errors.
void check_mean(const char* name, void (*version)(const Vector&)) {
  const Vector path("path", n);
  version(path);
  double sum = 0;
  Kokkos::parallel_reduce("sum", n, KOKKOS_LAMBDA(int i, double& part) { part += path(i); }, sum);
  example::check_near(name, sum / n, 1, 0.016);
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  check_mean("the drop-in with an index", with_an_index);
#ifdef KOKKOS_ENABLE_CUDA
  check_mean("cuRAND", with_curand);
  check_mean("cuRAND through the shim", with_the_shim);
#endif
  check_mean("Xorwow", with_the_same_words);
  check_mean("a Pool of Xorwow", with_a_pool);
  return example::failures == 0 ? 0 : 1;
}

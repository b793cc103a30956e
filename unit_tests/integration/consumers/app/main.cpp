// Uses both the headers and the compiled part of krng, as an application would.

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <cstdio>
#include <krng/krng.hpp>

#ifdef APP_WITH_LINALG
#include <KokkosKernels_config.h>
#endif

namespace {

// The C++ standard requires this of its philox4x32.
bool engine_gives_the_known_answer() {
  krng::Philox4x32 engine(20111115, 0);
  for (int i = 1; i < 10000; ++i) engine();
  return engine() == 1955073260U;
}

bool a_seed_repeats_its_draws() {
  constexpr int n = 1000;
  const Kokkos::View<double*> first("first", n);
  const Kokkos::View<double*> second("second", n);
  for (const auto& view : {first, second}) {
    krng::seed(42);
    krng::fill(view, krng::Normal<double>{0.0, 1.0});
  }
  int agreeing = 0;
  Kokkos::parallel_reduce(
      "compare", n,
      KOKKOS_LAMBDA(int i, int& count) { count += first(i) == second(i) && first(i) != 0.0; },
      agreeing);
  return agreeing == n;
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  std::printf("SIMD path: %s\n", krng::name(krng::simd_path()));
  const bool passed = engine_gives_the_known_answer() && a_seed_repeats_its_draws();
  std::puts(passed ? "krng works" : "krng drew wrong numbers");
  return passed ? 0 : 1;
}

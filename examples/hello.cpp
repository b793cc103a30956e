// The program of the README. It prints the same number on every backend.
#include <cstdio>
#include <krng/krng.hpp>

int main() {
  const Kokkos::ScopeGuard kokkos;
  const Kokkos::View<double*> x("x", 1'000'000);
  krng::seed(42);                                 // the one seed, on the host
  krng::fill(x, krng::Normal<double>{0.0, 2.0});  // any View
  krng::parallel_for(
      "kick", x.size(), KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) {
        x(i) += krng::uniform<double>(gen);  // [0, 1), and the same bits on every backend
      });
  std::printf("%.17g\n", Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x)(0));
}

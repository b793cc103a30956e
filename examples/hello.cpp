// The program of the README. It prints the same number on every backend.
#include <cstdio>
#include <krng/krng.hpp>

int main() {
  const Kokkos::ScopeGuard kokkos;
  const Kokkos::View<double*> x("x", 1'000'000);
  const krng::Pool<> pool(42, x.size());  // one seed on the host, and a state for each item
  Kokkos::parallel_for(
      "walk", x.size(), KOKKOS_LAMBDA(int i) {
        auto gen = pool.acquire(i);          // written back when it leaves scope
        x(i) += krng::uniform<double>(gen);  // in [0, 1), with the same bits on every backend
      });
  std::printf("%.17g\n", Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x)(0));
}

// The entry point of every test program. Kokkos takes its own options (--kokkos-num-threads=7),
// and Catch2 the rest.

#include <Kokkos_Core.hpp>
#include <catch2/catch_session.hpp>

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return Catch::Session().run(argc, argv);
}

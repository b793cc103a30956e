// Prints the lines to add to digests.txt for new entries. The lines already in it never change.
#include <Kokkos_Core.hpp>
#include <cinttypes>
#include <cstdio>

#include "catalog.hpp"

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const auto frozen = krng::catalog::frozen_digests();
  for (const auto& [key, digest] : compute_digests(krng::catalog::backends().back())) {
    if (frozen.count(key) == 0) std::printf("%s %016" PRIx64 "\n", key.c_str(), digest);
  }
}

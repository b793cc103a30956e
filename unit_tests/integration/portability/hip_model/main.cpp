// Computes the catalog's digests on Kokkos::HIP, with the model in place of a GPU.
// Usage: PROGRAM DIGESTS_FILE DEVICE_LIBRARY down|up|mixed BITS_LOST

#include <Kokkos_Core.hpp>
#include <catalog/catalog.hpp>
#include <cstdio>
#include <krng/base/target/current.hpp>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "../comparison.hpp"
#include "model.hpp"

static_assert(krng::detail::warp_threads % Kokkos::Impl::HIPTraits::WarpSize == 0,
              "a wavefront's stores in a fill would not be adjacent");

int main(int argc, char* argv[]) try {
  using krng::hip_model::Direction;
  if (argc != 5) throw std::invalid_argument("see the top of main.cpp for the arguments");
  const std::map<std::string, Direction> directions{
      {"down", Direction::down}, {"up", Direction::up}, {"mixed", Direction::mixed}};
  krng::hip_model::load_device_code(argv[2]);
  krng::hip_model::set_errors(directions.at(argv[3]), std::stoi(argv[4]));
  const Kokkos::ScopeGuard kokkos(
      Kokkos::InitializationSettings().set_num_threads(1).set_disable_warnings(true));

  // Kokkos' reductions need the lanes of a wavefront to move together. Saving a pool uses one.
  krng::catalog::Backend hip = krng::catalog::backends().front();
  std::erase_if(hip.calls, [](const krng::catalog::Call& call) {
    const std::string key = call.key();
    return key.starts_with("parallel_reduce/") || key.starts_with("digest/") ||
           key == "draws/sum" || (key.starts_with("checkpoint/") && key.ends_with("pool"));
  });
  krng::test::Comparison comparison(argv[1]);
  for (const auto& [key, digest] : compute_digests(hip)) comparison.record(key, digest);
  return comparison.report() ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}

#include "formats/fingerprint.hpp"

#include <Kokkos_Core.hpp>
#include <krng/algorithms/simd.hpp>

#include "backends.hpp"
#include "build_info.hpp"
#include "commands.hpp"
#include "output.hpp"

namespace krng::cli {
namespace {

std::string version(int major, int minor, int patch) {
  return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

/// CMake knows only the host's compiler.
std::string compiler() {
#ifdef __CUDACC_VER_MAJOR__
  return "nvcc " + version(__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__) +
         " with " KRNG_CLI_COMPILER;
#else
  return KRNG_CLI_COMPILER;
#endif
}

}  // namespace

Status run(const FingerprintOptions& options) {
  const catalog::Backend backend = choose_backends(options.backend, options.only).front();
  const Runtime runtime;
  Output output(options.output);
  Fingerprint fingerprint;
  fingerprint.properties = {
      {"krng", KRNG_CLI_VERSION},
      {"kokkos", version(KOKKOS_VERSION_MAJOR, KOKKOS_VERSION_MINOR, KOKKOS_VERSION_PATCH)},
      {"compiler", compiler()},
      {"system", KRNG_CLI_SYSTEM},
      {"backend", backend.name}};
  if (is_on_host(backend)) fingerprint.properties.emplace_back("simd", name(simd_path()));
  fingerprint.digests = take_digests(backend, backend.name);
  output.write(fingerprint_text(fingerprint));
  output.commit();
  return success;
}

}  // namespace krng::cli

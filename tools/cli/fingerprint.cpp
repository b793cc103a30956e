#include "formats/fingerprint.hpp"

#include <krng/algorithms/simd.hpp>

#include "backends.hpp"
#include "commands.hpp"
#include "environment.hpp"
#include "output.hpp"

namespace krng::cli {

Status run(const FingerprintOptions& options) {
  const catalog::Backend backend = choose_backends(options.backend, options.only).front();
  const Runtime runtime;
  Output output(options.output);
  Fingerprint fingerprint{versions(), {}};
  fingerprint.properties.emplace_back("backend", backend.name);
  if (is_on_host(backend)) fingerprint.properties.emplace_back("simd", name(simd_path()));
  fingerprint.digests = take_digests(backend, backend.name);
  output.write(fingerprint_text(fingerprint));
  output.commit();
  return success;
}

}  // namespace krng::cli

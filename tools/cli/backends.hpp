// Choosing from the catalog by name, and running it.
#ifndef KRNG_TOOLS_CLI_BACKENDS_HPP
#define KRNG_TOOLS_CLI_BACKENDS_HPP

#include <catalog/catalog.hpp>
#include <string>
#include <vector>

namespace krng::cli {

/// Keeps Kokkos initialised, with the settings in its environment variables.
class Runtime {
 public:
  Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();
};

/// The backend of that name, in any letter case, or for "" all backends, the default first. Unless
/// `only` is empty, each keeps just the distributions, engines and calls that `only` names.
std::vector<catalog::Backend> choose_backends(const std::string& name,
                                              const std::vector<std::string>& only = {});

/// Whether the backend's fills take one of the host's SIMD paths.
bool is_on_host(const catalog::Backend& backend);

/// Computes the backend's digests, and shows the progress under the label.
catalog::Digests take_digests(const catalog::Backend& backend, const std::string& label);

/// The names, each once, separated by commas.
std::string join(const std::vector<std::string>& names);

/// Throws std::invalid_argument that lists the choices.
[[noreturn]] void fail_unknown(const std::string& what, const std::string& name,
                               const std::vector<std::string>& choices);

}  // namespace krng::cli

#endif

#include "environment.hpp"

#include <Kokkos_Core.hpp>
#include <fstream>
#include <sstream>

#include "build_info.hpp"

namespace krng::cli {
namespace {

constexpr const char* compiler_flags =
#include "CXX_flags.inc"
    ;

std::string version(int major, int minor, int patch) {
  return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

/// Adds the GPU's compiler from its own macros, since CMake knows only the host's.
std::string compiler() {
#if defined(__CUDACC_VER_MAJOR__)
  return "nvcc " + version(__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__) +
         " with " KRNG_CLI_COMPILER;
#elif defined(HIP_VERSION_MAJOR)
  return "HIP " + version(HIP_VERSION_MAJOR, HIP_VERSION_MINOR, HIP_VERSION_PATCH) +
         " with " KRNG_CLI_COMPILER;
#else
  return KRNG_CLI_COMPILER;
#endif
}

/// Linux's whole description of the first core, since its fields depend on the kind of processor.
std::string first_core() {
  std::ifstream cores("/proc/cpuinfo");
  std::string text;
  for (std::string line; std::getline(cores, line) && !line.empty();) text.append(line) += '\n';
  return text.empty() ? "The system does not say.\n" : text;
}

}  // namespace

Properties versions() {
  return {{"krng", KRNG_CLI_VERSION},
          {"kokkos", version(KOKKOS_VERSION_MAJOR, KOKKOS_VERSION_MINOR, KOKKOS_VERSION_PATCH)},
          {"compiler", compiler()},
          {"system", KRNG_CLI_SYSTEM}};
}

std::string environment_text() {
  std::ostringstream text;
  for (const auto& [name, value] : versions()) text << name << ": " << value << '\n';
  text << "flags: " << compiler_flags << "\n\nThe processor:\n" << first_core() << '\n';
  Kokkos::print_configuration(text);
  return text.str();
}

}  // namespace krng::cli

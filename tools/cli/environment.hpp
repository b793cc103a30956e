// What this program was built with, and what it runs on.
#ifndef KRNG_TOOLS_CLI_ENVIRONMENT_HPP
#define KRNG_TOOLS_CLI_ENVIRONMENT_HPP

#include <string>

#include "formats/fingerprint.hpp"

namespace krng::cli {

/// The versions of krng, Kokkos and the compiler, and the kind of system.
Properties versions();

/// Lines for a bug report: the versions, the compiler's flags, the processor, and Kokkos' own
/// account of its options and devices. It needs Kokkos initialised.
std::string environment_text();

}  // namespace krng::cli

#endif

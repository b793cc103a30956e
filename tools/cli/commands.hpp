// The subcommands. Each throws for bad input, and starts Kokkos only if it draws on a backend.
#ifndef KRNG_TOOLS_CLI_COMMANDS_HPP
#define KRNG_TOOLS_CLI_COMMANDS_HPP

#include "options.hpp"

namespace krng::cli {

Status run(const CheckOptions& options);
Status run(const FingerprintOptions& options);
Status run(const DumpOptions& options);
Status run(const CompareOptions& options);
Status run(const StreamOptions& options);
Status run(const ListOptions& options);
inline Status run(Status status) { return status; }

}  // namespace krng::cli

#endif

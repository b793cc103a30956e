// The subcommands and their options.
#ifndef KRNG_TOOLS_CLI_COMMANDS_HPP
#define KRNG_TOOLS_CLI_COMMANDS_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace krng::cli {

/// The exit codes, as those of cmp and diff.
enum Status : int { success = 0, different = 1, trouble = 2 };

struct CheckOptions {
  std::string backend;
  std::vector<std::string> only;
  std::optional<std::string> against;
  std::optional<std::string> report;
};

struct FingerprintOptions {
  std::string backend;
  std::vector<std::string> only;
  std::string output = "-";
};

struct DumpOptions {
  std::string distribution;
  std::string digest;  // a key, which excludes the other options that choose the values
  std::string type;
  std::optional<std::string> parameters;
  std::uint64_t seed = 0;
  std::vector<std::string> splits;
  std::uint64_t step = 0;
  std::string route = "fill";
  std::uint64_t first = 0;
  std::uint64_t count = 1000;
  std::string backend;
  std::string format;
  std::string output = "-";
};

struct CompareOptions {
  std::string a;
  std::string b;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::string launches;
};

struct StreamOptions {
  std::uint64_t seed = 0;
  std::string engine;
  std::string across;
  std::uint64_t words_each = 4;
  std::uint64_t count = UINT64_MAX;
};

struct ListOptions {};

// Each throws for bad input, and starts Kokkos only if it draws on a backend.
Status run(const CheckOptions& options);
Status run(const FingerprintOptions& options);
Status run(const DumpOptions& options);
Status run(const CompareOptions& options);
Status run(const StreamOptions& options);
Status run(const ListOptions& options);

}  // namespace krng::cli

#endif

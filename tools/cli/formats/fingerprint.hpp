// The fingerprint file; docs/specification.md defines it.
#ifndef KRNG_TOOLS_CLI_FORMATS_FINGERPRINT_HPP
#define KRNG_TOOLS_CLI_FORMATS_FINGERPRINT_HPP

#include <map>
#include <vector>

#include "lines.hpp"

namespace krng::cli {

inline constexpr std::string_view fingerprint_magic = "krng fingerprint";

using Digests = std::map<std::string, std::uint64_t>;
using Properties = std::vector<std::pair<std::string, std::string>>;

struct Fingerprint {
  /// The machine and build that it was taken on. These are shown to people, and never compared.
  Properties properties;
  Digests digests;
};

/// A digest as the file spells it.
std::string hexadecimal(std::uint64_t value);

std::string fingerprint_text(const Fingerprint& fingerprint);

/// Reads the rest of the file. `lines` must be at the line that starts with fingerprint_magic.
Fingerprint read_fingerprint(Lines lines);

/// Later releases add keys, so a key that only one side has does not count as a difference.
struct DigestComparison {
  std::size_t common = 0;
  std::vector<std::string> differing;
  std::vector<std::string> only_in_a;
  std::vector<std::string> only_in_b;
};

DigestComparison compare_digests(const Digests& a, const Digests& b);

/// A heading and the first `limit` keys, a line each, or "" if there are no keys.
std::string list_keys(const std::string& heading, const std::vector<std::string>& keys,
                      std::size_t limit);

}  // namespace krng::cli

#endif

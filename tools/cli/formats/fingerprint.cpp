#include "fingerprint.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace krng::cli {
namespace {

constexpr std::size_t digest_digits = 16;
constexpr std::uint64_t largest_file = 16 << 20;

bool next_entry(Lines& lines) {
  while (lines.next()) {
    if (lines.bytes_read() > largest_file) {
      lines.input().fail("is larger than 16 MiB, which no fingerprint is");
    }
    if (!starts_with(lines.line(), "#")) return true;
  }
  return false;
}

}  // namespace

std::string hexadecimal(std::uint64_t value) {
  char text[digest_digits + 1];
  static_cast<void>(std::snprintf(text, sizeof(text), "%016" PRIx64, value));
  return text;
}

std::string fingerprint_text(const Fingerprint& fingerprint) {
  std::string text = std::string(fingerprint_magic) + " 1\n";
  for (const auto& [name, value] : fingerprint.properties) {
    text.append(name).append(": ").append(printable(value, 200)) += '\n';
  }
  for (const auto& [key, digest] : fingerprint.digests) {
    text.append(key).append(" ").append(hexadecimal(digest)) += '\n';
  }
  return text + "end " + std::to_string(fingerprint.digests.size()) + '\n';
}

Fingerprint read_fingerprint(Lines lines) {
  static_cast<void>(lines.after_version(fingerprint_magic));
  Fingerprint fingerprint;
  while (next_entry(lines)) {
    std::string_view rest = lines.line();
    const std::string_view key = take_until(rest, ' ');
    if (key == "end") {
      if (to_unsigned(rest) != fingerprint.digests.size()) {
        lines.fail("expected 'end " + std::to_string(fingerprint.digests.size()) +
                   "', the number of digests above; lines were lost or added");
      }
      if (next_entry(lines)) lines.input().fail("goes on after its 'end' line");
      return fingerprint;
    }
    if (key.back() == ':') {
      fingerprint.properties.emplace_back(key.substr(0, key.size() - 1), rest);
      continue;
    }
    const std::optional<std::uint64_t> digest = to_unsigned(rest, 16);
    if (!digest || rest.size() != digest_digits) {
      lines.fail("expected a key and 16 hexadecimal digits");
    }
    // If an editor changed a key, say its "-" to a typeset minus, the key would pass for one of
    // another release and would not be compared.
    if (!std::all_of(key.begin(), key.end(), [](char c) { return c > ' ' && c <= '~'; })) {
      lines.fail("expected a key in ASCII");
    }
    if (!fingerprint.digests.emplace(key, *digest).second) lines.fail("expected each key once");
  }
  lines.input().fail("is truncated: it stops after " + std::to_string(fingerprint.digests.size()) +
                     " digests, without its 'end' line");
}

DigestComparison compare_digests(const Digests& a, const Digests& b) {
  DigestComparison result;
  for (const auto& [key, digest] : a) {
    const auto other = b.find(key);
    if (other == b.end()) {
      result.only_in_a.push_back(key);
      continue;
    }
    ++result.common;
    if (other->second != digest) result.differing.push_back(key);
  }
  for (const auto& entry : b) {
    if (a.count(entry.first) == 0) result.only_in_b.push_back(entry.first);
  }
  return result;
}

std::string list_keys(const std::string& heading, const std::vector<std::string>& keys,
                      std::size_t limit) {
  if (keys.empty()) return {};
  std::string text = heading + " (" + std::to_string(keys.size()) + "):\n";
  for (std::size_t i = 0; i < std::min(keys.size(), limit); ++i) {
    text.append("  ").append(printable(keys[i], 200)) += '\n';
  }
  if (keys.size() > limit) text += "  and " + std::to_string(keys.size() - limit) + " more\n";
  return text;
}

}  // namespace krng::cli

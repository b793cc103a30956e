// Taking strings apart, and showing them.
#ifndef KRNG_TOOLS_CLI_FORMATS_TEXT_HPP
#define KRNG_TOOLS_CLI_FORMATS_TEXT_HPP

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace krng::cli {

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

/// The text without any of those characters at its ends.
inline std::string_view trimmed(std::string_view text, std::string_view characters = " ") {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

/// Removes the text up to and including the first separator from position `from` on, and returns
/// what came before that separator.
inline std::string_view take_until(std::string_view& text, char separator, std::size_t from = 0) {
  const std::string_view part = text.substr(0, text.find(separator, from));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// Reads a text that is digits alone, and gives nothing for any other.
inline std::optional<std::uint64_t> to_unsigned(std::string_view text, int base = 10) {
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

/// A file's text made fit for a terminal: short, and with escapes for all but printable ASCII.
inline std::string printable(std::string_view text, std::size_t limit = 60) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  for (const unsigned char c : text) {
    if (result.size() >= limit) return result + "...";
    if (c >= ' ' && c <= '~') {
      result += static_cast<char>(c);
    } else {
      result += {'\\', 'x', digits[c / 16], digits[c % 16]};
    }
  }
  return result;
}

}  // namespace krng::cli

#endif

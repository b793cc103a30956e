// What the writer and the reader of a trace share. docs/specification.md defines the format.
#ifndef KRNG_TRACE_DETAIL_FORMAT_HPP
#define KRNG_TRACE_DETAIL_FORMAT_HPP

#include <fnmatch.h>
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace krng::detail {

inline constexpr std::string_view trace_magic = "krng trace";

/// The digests of a View that has changed. Kokkos tells a tool neither the type nor the shape, so
/// they are taken at several widths. Each is a sum, so parts of a View can be added.
struct TraceDigests {
  static constexpr int count = 5;
  enum Which : std::uint8_t {
    in_order,    // of all words of 8 bytes, with their places
    halves,      // of all words of 4 bytes, in any order
    bytes,       // of all bytes, in any order
    new_words,   // of the words of 8 bytes that changed, in any order
    new_halves,  // likewise for those of 4 bytes
  };

  TraceDigests& operator+=(const TraceDigests& other) {
    for (int k = 0; k < count; ++k) of[k] += other.of[k];
    return *this;
  }

  std::uint64_t of[count] = {};
};

/// The launches from `first` to `last`, both included.
struct LaunchSpan {
  std::uint64_t first = 1;
  std::uint64_t last = UINT64_MAX;

  /// Reads "7", "7-9", "7-" or "-9".
  static std::optional<LaunchSpan> read(std::string_view text) {
    const auto take = [](std::string_view digits, std::uint64_t& number) {
      const auto [stop, error] =
          std::from_chars(digits.data(), digits.data() + digits.size(), number);
      return digits.empty() || (error == std::errc() && stop == digits.data() + digits.size());
    };
    const std::size_t dash = text.find('-');
    LaunchSpan span;
    if (!take(text.substr(0, dash), span.first) ||
        !take(dash == std::string_view::npos ? text : text.substr(dash + 1), span.last) ||
        span.last < std::max<std::uint64_t>(span.first, 1)) {
      return std::nullopt;
    }
    return span;
  }
};

/// The Views and kernels that a user has chosen. Each entry is a label or a shell's pattern.
struct TraceChoice {
  [[nodiscard]] bool has_kernel(const std::string& label) const { return !matches(skip, label); }
  [[nodiscard]] bool has_view(const std::string& label) const {
    return !matches(skip, label) && (only.empty() || matches(only, label));
  }

  static bool matches(const std::vector<std::string>& patterns, const std::string& label) {
    return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
      return pattern == label || ::fnmatch(pattern.c_str(), label.c_str(), 0) == 0;
    });
  }

  std::vector<std::string> only;
  std::vector<std::string> skip;
  LaunchSpan span;
};

}  // namespace krng::detail

#endif

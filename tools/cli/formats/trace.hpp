// Reads a trace, one step at a time. docs/specification.md defines the format.
#ifndef KRNG_TOOLS_CLI_FORMATS_TRACE_HPP
#define KRNG_TOOLS_CLI_FORMATS_TRACE_HPP

#include <cstdint>
#include <krng/trace/detail/format.hpp>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "lines.hpp"

namespace krng::cli {

struct TraceEvent {
  enum Kind : std::uint8_t { allocated, freed, changed };

  Kind kind;
  std::uint64_t view;
  detail::TraceDigests digests;  // if it changed
  std::string label;             // this and the next two if it was allocated
  std::uint64_t size = 0;
  bool is_on_host = false;
};

/// A launch, or something between two launches that allocated, changed or freed a View.
struct TraceStep {
  bool is_launch = false;
  bool is_skipped = false;
  std::uint64_t number = 0;  // between launches, that of the next
  std::string label;         // empty for the host's own code
  std::string region;
  std::vector<TraceEvent> events;
};

class TraceReader {
 public:
  /// `lines` is at the file's first line.
  explicit TraceReader(Lines lines);

  /// Returns the next whole step, or nothing at the end.
  std::optional<TraceStep> next();

  [[nodiscard]] const std::string& backend() const { return backend_; }
  [[nodiscard]] const detail::LaunchSpan& span() const { return span_; }
  [[nodiscard]] const Lines& lines() const { return lines_; }

  // These two are known once next() has returned nothing.
  [[nodiscard]] bool is_cut_off() const { return !has_ended_; }
  /// The launch in which the file stops, if it stops in one.
  [[nodiscard]] const std::optional<TraceStep>& unfinished() const { return unfinished_; }

 private:
  bool next_line();
  std::uint64_t take_number(std::string_view& text, int base = 10) const;
  std::string take_label(std::string_view& text) const;
  TraceEvent read_event(std::string_view word, std::string_view& rest);

  Lines lines_;
  std::string backend_;
  detail::LaunchSpan span_;
  std::unordered_set<std::uint64_t> views_;  // those that are allocated
  std::uint64_t launches_ = 0;
  bool has_ended_ = false;
  std::optional<TraceStep> unfinished_;
};

}  // namespace krng::cli

#endif

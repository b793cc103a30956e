#include "trace.hpp"

#include <utility>

namespace krng::cli {

TraceReader::TraceReader(Lines lines) : lines_(std::move(lines)) {
  if (!lines_.after_version(detail::trace_magic).empty()) lines_.fail("expected 'krng trace 1'");
  const auto value_of = [&](const std::string& name) {
    if (!next_line()) lines_.input().fail("is truncated before its first launch");
    if (!starts_with(lines_.line(), name)) lines_.fail("expected '" + name + "'");
    return lines_.line().substr(name.size());
  };
  backend_ = printable(value_of("backend: "));
  const auto span = detail::LaunchSpan::read(value_of("launches: "));
  if (!span) lines_.fail("expected a span of launches");
  span_ = *span;
}

/// A crash may have cut the last line anywhere, so that line does not count.
bool TraceReader::next_line() {
  while (lines_.next()) {
    if (lines_.line()[0] == '#') continue;
    return !lines_.is_cut_off() || lines_.line() == "end";
  }
  return false;
}

std::uint64_t TraceReader::take_number(std::string_view& text, int base) const {
  const std::optional<std::uint64_t> number = to_unsigned(take_until(text, ' '), base);
  if (!number) lines_.fail("expected a number");
  return *number;
}

std::string TraceReader::take_label(std::string_view& text) const {
  const std::size_t end = text.find('"', 1);
  if (!starts_with(text, "\"") || end == std::string_view::npos) {
    lines_.fail("expected a label in double quotes");
  }
  std::string label;
  for (std::string_view rest = text.substr(1, end - 1); !rest.empty();) {
    const bool is_escape = rest[0] == '\\';
    const auto byte = starts_with(rest, "\\x") && rest.size() >= 4
                          ? to_unsigned(rest.substr(2, 2), 16)
                          : std::nullopt;
    if (is_escape && !byte) lines_.fail("expected x and two digits after a backslash");
    label += byte ? static_cast<char>(*byte) : rest[0];
    rest.remove_prefix(byte ? 4 : 1);
  }
  text = trimmed(text.substr(end + 1));
  return label;
}

TraceEvent TraceReader::read_event(std::string_view word, std::string_view& rest) {
  TraceEvent event{};
  if (word == "view") {
    event.view = take_number(rest);
    const std::string_view memory = take_until(rest, ' ');
    if (memory != "host" && memory != "device") lines_.fail("expected 'host' or 'device'");
    event.is_on_host = memory == "host";
    event.size = take_number(rest);
    event.label = take_label(rest);
    if (!views_.insert(event.view).second) lines_.fail("that View is already allocated");
    return event;
  }
  event.kind = word == "free" ? TraceEvent::freed : TraceEvent::changed;
  event.view = take_number(word == "free" ? rest : word);
  if (views_.count(event.view) == 0) lines_.fail("that View is not allocated");
  if (event.kind == TraceEvent::freed) {
    views_.erase(event.view);
  } else {
    for (std::uint64_t& digest : event.digests.of) digest = take_number(rest, 16);
  }
  return event;
}

std::optional<TraceStep> TraceReader::next() {
  TraceStep step;
  step.number = std::max(launches_ + 1, span_.first);
  bool is_open = false;
  while (next_line()) {
    if (has_ended_) lines_.fail("expected nothing after 'end'");
    std::string_view rest = lines_.line();
    const std::string_view word = take_until(rest, ' ');
    if (is_open && lines_.line() == "done") return step;
    if (!is_open && word == "end") {
      has_ended_ = true;
    } else if (!is_open && (word == "launch" || word == "skipped" || word == "between")) {
      is_open = true;
      step.is_launch = word != "between";
      step.is_skipped = word == "skipped";
      if (step.is_launch) {
        if (take_number(rest) != step.number) {
          lines_.fail("expected launch " + std::to_string(step.number));
        }
        launches_ = step.number;
      }
      step.label = take_label(rest);
      step.region = take_label(rest);
    } else if (word == "view" || word == "free" || (is_open && to_unsigned(word))) {
      step.events.push_back(read_event(word, rest));
    } else {
      lines_.fail(is_open ? "expected a View's digests, or 'done'" : "expected a step, or 'end'");
    }
    if (!rest.empty()) lines_.fail("expected the end of the line");
    if (!is_open && !has_ended_) return step;
  }
  if (step.is_launch) unfinished_ = std::move(step);
  return std::nullopt;
}

}  // namespace krng::cli

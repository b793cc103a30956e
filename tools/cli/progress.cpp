#include "progress.hpp"

#include <unistd.h>

#include <cstdio>
#include <utility>

namespace krng::cli {
namespace {

constexpr std::chrono::milliseconds terminal_period(100);
constexpr std::chrono::milliseconds log_period(10000);
constexpr const char* erase_line = "\r\033[K";

}  // namespace

Progress::Progress(std::string label)
    : label_(std::move(label)),
      on_terminal_(::isatty(STDERR_FILENO) != 0),
      next_(std::chrono::steady_clock::now()) {
  if (!on_terminal_) next_ += log_period;
}

Progress::~Progress() {
  if (is_shown_) static_cast<void>(std::fputs(erase_line, stderr));
}

void Progress::update(std::uint64_t done, std::uint64_t total) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_ || done >= total) return;
  next_ = now + (on_terminal_ ? terminal_period : log_period);
  is_shown_ = on_terminal_;
  const auto percent = static_cast<int>(100.0 * done / total);
  static_cast<void>(std::fprintf(stderr, "%s%s: %d%%%s", on_terminal_ ? erase_line : "",
                                 label_.c_str(), percent, on_terminal_ ? "" : "\n"));
}

}  // namespace krng::cli

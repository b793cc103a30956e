// Progress on standard error.
#ifndef KRNG_TOOLS_CLI_PROGRESS_HPP
#define KRNG_TOOLS_CLI_PROGRESS_HPP

#include <chrono>
#include <cstdint>
#include <string>

namespace krng::cli {

/// Shows a percentage. A terminal gets one line, which is erased at the end, and a log gets a new
/// line every ten seconds.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void update(std::uint64_t done, std::uint64_t total);

 private:
  std::string label_;
  bool on_terminal_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace krng::cli

#endif

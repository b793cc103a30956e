// Where a command writes.
#ifndef KRNG_TOOLS_CLI_OUTPUT_HPP
#define KRNG_TOOLS_CLI_OUTPUT_HPP

#include <cstddef>
#include <string>
#include <string_view>

namespace krng::cli {

/// A regular file is written under another name and takes its place in commit(), so that an error
/// or a signal leaves what was there. "-", pipes and devices are written directly. Errors are
/// std::system_error. At most one may exist at a time.
class Output {
 public:
  explicit Output(const std::string& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] bool is_terminal() const;
  void write(const void* data, std::size_t size);
  void write(std::string_view text) { write(text.data(), text.size()); }
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::string target_;
  std::string temporary_;
  int descriptor_ = -1;
};

/// Writes to standard output.
void print(std::string_view text);

}  // namespace krng::cli

#endif

// Where a command writes.
#ifndef KRNG_TOOLS_CLI_OUTPUT_HPP
#define KRNG_TOOLS_CLI_OUTPUT_HPP

#include <cstddef>
#include <krng/base/detail/file_access.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace krng::cli {

/// A file to write, or standard output for "-". A regular file is written under another name and
/// takes its place in commit(), so that an error or a signal leaves the old file as it was. Only
/// one such file may be unfinished at a time. Standard output, pipes and devices are written
/// directly. Errors are std::system_error.
class Output {
 public:
  explicit Output(const std::string& path);

  [[nodiscard]] bool is_terminal() const;
  void write(const void* data, std::size_t size);
  void write(std::string_view text) { write(text.data(), text.size()); }
  void commit();

 private:
  [[nodiscard]] const detail::Descriptor& file() const {
    return replacement_ ? replacement_->file() : direct_;
  }
  [[noreturn]] void fail(std::error_code reason) const;

  std::string name_;
  std::optional<detail::ReplacementFile> replacement_;
  detail::Descriptor direct_;  // open if there is no replacement
};

/// Writes to standard output.
void print(std::string_view text);

}  // namespace krng::cli

#endif

// A file that is being read, and errors that name it.
#ifndef KRNG_TOOLS_CLI_FORMATS_INPUT_HPP
#define KRNG_TOOLS_CLI_FORMATS_INPUT_HPP

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <string_view>

namespace krng::cli {

/// The only exception that a reader throws, whatever is in the file.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file's text made fit for a terminal: short, and with escapes for all but printable ASCII.
std::string printable(std::string_view text, std::size_t limit = 60);

/// Reads a text that is digits alone, and gives nothing for any other.
std::optional<std::uint64_t> to_unsigned(std::string_view text, int base = 10);

class Input {
 public:
  /// A file or a pipe; "-" is standard input.
  explicit Input(const std::string& path);
  Input(std::string name, std::unique_ptr<std::streambuf> buffer);

  /// The size in bytes. A pipe has none, and cannot seek.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  [[nodiscard]] std::uint64_t position() const { return position_; }
  [[nodiscard]] bool starts_with(std::string_view magic) const;

  /// Reads fewer bytes than asked for only at the end.
  std::size_t read(void* out, std::size_t count);
  void seek(std::uint64_t position);

  [[noreturn]] void fail(const std::string& problem) const;

 private:
  void begin();

  std::string name_;
  std::unique_ptr<std::streambuf> buffer_;
  std::optional<std::uint64_t> size_;
  std::uint64_t position_ = 0;
  std::string head_;  // the first bytes, kept because a pipe gives them only once
};

}  // namespace krng::cli

#endif

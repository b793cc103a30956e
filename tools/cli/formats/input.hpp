// A file that is being read, and errors that name it.
#ifndef KRNG_TOOLS_CLI_FORMATS_INPUT_HPP
#define KRNG_TOOLS_CLI_FORMATS_INPUT_HPP

#include <memory>
#include <stdexcept>
#include <streambuf>

#include "text.hpp"

namespace krng::cli {

/// The only exception that a reader throws, whatever is in the file.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Copies share the open file.
class Input {
 public:
  /// Opens a file or a pipe, or standard input for "-". A test may give the `bytes` instead.
  explicit Input(const std::string& path, std::shared_ptr<std::streambuf> bytes = nullptr);

  /// The size in bytes. A pipe has none.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  [[nodiscard]] bool starts_with(std::string_view magic) const { return head_.find(magic) == 0; }

  /// Reads fewer bytes than asked for only at the end. A pipe must be read in order.
  std::size_t read(std::uint64_t position, void* out, std::size_t count) const;

  [[noreturn]] void fail(const std::string& problem) const;

 private:
  std::string name_;
  std::shared_ptr<std::streambuf> bytes_;
  std::optional<std::uint64_t> size_;
  std::string head_;  // the first bytes, kept because a pipe gives them only once
};

}  // namespace krng::cli

#endif

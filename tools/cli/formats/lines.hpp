// The lines of a text file, however an editor or Windows has saved it.
#ifndef KRNG_TOOLS_CLI_FORMATS_LINES_HPP
#define KRNG_TOOLS_CLI_FORMATS_LINES_HPP

#include <utility>

#include "input.hpp"

namespace krng::cli {

/// Reads lines that end in LF, CRLF or CR, and skips the blank ones. It drops the white space
/// around a line, and turns each run of white space inside it into one space. A copy reads on from
/// the same line by itself, unless the file is a pipe.
///
/// A file that starts with UTF-16's byte order mark is converted to UTF-8. Any other file is taken
/// as it is, since all that matters is in ASCII; comments and headings may be in any encoding.
class Lines {
 public:
  explicit Lines(Input input) : input_(std::move(input)) {}

  /// Moves to the next line. At the end of the file it returns false, and the line is empty.
  bool next();
  [[nodiscard]] const std::string& line() const { return line_; }
  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] std::uint64_t bytes_read() const { return bytes_read_; }
  /// Whether the file stops in this line, with no line end.
  [[nodiscard]] bool is_cut_off() const { return terminator_ == end_of_file; }
  [[nodiscard]] const Input& input() const { return input_; }

  /// Returns the rest of a line that starts with a format's name and its version. It fails unless
  /// the version is 1, since no format has another yet.
  [[nodiscard]] std::string_view after_version(std::string_view magic) const;

  /// A message that gives the problem, with the line's number and text.
  [[nodiscard]] std::string blame(const std::string& problem) const;
  /// Throws that message. If the line is cut off, it also says "is truncated".
  [[noreturn]] void fail(const std::string& problem) const;

 private:
  static constexpr int end_of_file = -1;

  void read_block();
  int next_byte();

  Input input_;
  std::uint64_t bytes_read_ = 0;
  std::string unconverted_;  // the start of a character that the last read cut in two
  std::string block_;
  std::size_t position_ = 0;  // in the block
  std::string line_;
  std::uint64_t number_ = 0;
  int terminator_ = 0;  // what ended the line
};

}  // namespace krng::cli

#endif

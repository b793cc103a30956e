// The lines of a text file, however an editor or Windows has saved it.
#ifndef KRNG_TOOLS_CLI_FORMATS_LINES_HPP
#define KRNG_TOOLS_CLI_FORMATS_LINES_HPP

#include <iconv.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "input.hpp"

namespace krng::cli {

/// Reads lines that end in LF, CRLF or CR, and skips the blank ones. It drops the white space
/// around a line, and turns each run of white space inside it into one space.
///
/// A file that starts with UTF-16's byte order mark is converted to UTF-8. Any other file is taken
/// as it is, since all that matters is in ASCII; comments and headings may be in any encoding.
class Lines {
 public:
  explicit Lines(Input input);

  /// Moves to the next line, and returns false at the end of the file.
  bool next();
  /// Goes back to before the first line. It fails on a pipe.
  void rewind();
  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] const std::string& line() const { return line_; }
  [[nodiscard]] bool starts_with(std::string_view text) const { return line_.rfind(text, 0) == 0; }
  [[nodiscard]] const Input& input() const { return input_; }

  /// Fails unless `version`, a word of this line, is 1. No format has another version yet.
  void expect_version(std::string_view version) const;

  /// A message that gives the problem, with the line's number and text.
  [[nodiscard]] std::string blame(const std::string& problem) const;

  /// Throws that message. If the file stops inside the line, it also says "is truncated".
  [[noreturn]] void fail(const std::string& problem) const;

 private:
  static constexpr int end_of_file = -1;

  int next_byte();
  void convert_buffer();

  Input input_;
  std::shared_ptr<std::remove_pointer_t<iconv_t>> from_utf16_;  // null for other files
  std::string unconverted_;  // the start of a character that the last read cut in two
  std::string buffer_;
  std::size_t position_ = 0;
  std::string line_;
  std::uint64_t number_ = 0;
  int terminator_ = 0;  // what ended the line
};

/// Removes the first word from the text, with the space after it, and returns the word.
std::string_view take_word(std::string_view& text);

}  // namespace krng::cli

#endif

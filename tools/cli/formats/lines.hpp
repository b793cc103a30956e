// The lines of a text file, however an editor or Windows has saved it.
#ifndef KRNG_TOOLS_CLI_FORMATS_LINES_HPP
#define KRNG_TOOLS_CLI_FORMATS_LINES_HPP

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "input.hpp"

namespace krng::cli {

/// Reads UTF-8 or UTF-16, with LF, CRLF or CR. Skips byte order marks and blank lines, drops the
/// white space around a line, and makes each run of it inside one space.
class Lines {
 public:
  explicit Lines(Input input);

  /// Moves to the next line, and returns false at the end of the file.
  bool next();
  /// Goes back to before the first line. A pipe cannot.
  void rewind();
  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] const std::string& line() const { return line_; }
  [[nodiscard]] bool starts_with(std::string_view text) const { return line_.rfind(text, 0) == 0; }
  [[nodiscard]] const Input& input() const { return input_; }

  /// Takes the version of a format from the line's text; there is only version 1 so far.
  void expect_version(std::string_view version) const;

  /// The problem, with the line's number and text.
  [[nodiscard]] std::string blame(const std::string& problem) const;

  /// Blames the line. If the file stops inside it, blames that instead.
  [[noreturn]] void fail(const std::string& problem) const;

 private:
  static constexpr int end_of_file = -1;
  enum class Encoding : std::uint8_t { utf8, utf16_little, utf16_big };

  int next_byte();
  int next_character();

  Input input_;
  Encoding encoding_ = Encoding::utf8;
  std::string buffer_;
  std::size_t position_ = 0;
  std::string line_;
  std::uint64_t number_ = 0;
  int terminator_ = 0;  // what ended the line
};

/// Removes the text up to the first space, and the space, and returns the former.
std::string_view take_word(std::string_view& text);

}  // namespace krng::cli

#endif

// The cells of one line of a table, and the numbers in them.
#ifndef KRNG_TOOLS_CLI_FORMATS_CELLS_HPP
#define KRNG_TOOLS_CLI_FORMATS_CELLS_HPP

#include <optional>
#include <string>
#include <string_view>

namespace krng::cli {

class Cells {
 public:
  Cells(std::string_view line, char separator) : rest_(line), separator_(separator) {}

  /// The next cell, without its quotes. A separator at the end of the line starts no cell.
  std::optional<std::string_view> next();

 private:
  std::string_view rest_;
  char separator_;
};

/// A cell's text in the form that read_number takes.
struct CellNumber {
  std::string real;
  std::string imaginary;  // empty unless it is complex
};

/// The cell's number, if it holds one. A decimal comma, True, False and Python's (1+2j) count too.
std::optional<CellNumber> number_in(std::string_view cell);

/// Whether a line starts with #, but not with a spreadsheet's error such as #N/A.
bool is_comment(std::string_view line);

/// Whether a line is a comment, or has separators alone, as a spreadsheet's empty row does.
bool has_no_cells(std::string_view line);

/// Whether the line holds no number, whichever separator is used to split it.
bool is_heading(std::string_view line);

}  // namespace krng::cli

#endif

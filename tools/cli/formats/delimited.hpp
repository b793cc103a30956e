// Numbers in rows of cells, which is what both a text dump and a table hold.
#ifndef KRNG_TOOLS_CLI_FORMATS_DELIMITED_HPP
#define KRNG_TOOLS_CLI_FORMATS_DELIMITED_HPP

#include "array.hpp"
#include "lines.hpp"

namespace krng::cli {

/// Whether a line starts with #, but not with a spreadsheet's error such as #N/A.
bool is_comment(std::string_view line);

/// Whether a line is neither a comment nor separators alone, as a spreadsheet's empty row is.
bool has_cells(std::string_view line);

/// Removes the first cell from a row, with the separator after it, and returns it without quotes.
std::string_view take_cell(std::string_view& row, char separator);

/// A cell's text in the form that read_number takes.
struct CellNumber {
  std::string real;
  std::string imaginary;  // empty unless it is complex
};

/// The cell's number, if it holds one. A decimal comma, True, False and Python's (1+2j) count too.
std::optional<CellNumber> number_in(std::string_view cell);

/// Reads an array from the cells of this line and those below it. A text dump has an `end_line`,
/// which must follow the last value, and has two cells for a complex value. A table has none, and
/// its cells may be in any form that number_in takes.
std::shared_ptr<ArrayReader> read_delimited(const Lines& lines, const ArrayHeader& header,
                                            char separator, std::string_view end_line = {});

}  // namespace krng::cli

#endif

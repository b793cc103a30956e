// The type, shape and separator of a table that another program wrote, such as a CSV file.
#ifndef KRNG_TOOLS_CLI_FORMATS_NUMBER_TABLE_HPP
#define KRNG_TOOLS_CLI_FORMATS_NUMBER_TABLE_HPP

#include "array.hpp"
#include "lines.hpp"

namespace krng::cli {

/// A table states neither its type nor its shape, so it is read twice: first to find out how it is
/// laid out, and then as the type of the file that it is compared with.
class NumberTable {
 public:
  /// Surveys the file from this line on. If there is no row of numbers near its start, the error
  /// begins with `refusal`.
  NumberTable(Lines lines, const std::string& refusal);

  /// The type and shape in which to compare two tables.
  static ArrayHeader common_header(const NumberTable& a, const NumberTable& b);

  /// The values in the other file's type, and in its shape if the rows and columns fit that.
  [[nodiscard]] std::shared_ptr<ArrayReader> read_like(const ArrayHeader& other) const;

 private:
  /// What the file holds if `separator` is what separates its cells.
  struct Layout {
    char separator;
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
    std::uint64_t first_row_counts_to = 0;  // how many of its cells are 0, 1, 2 and so on
    bool fits_signed = true;                // whether every cell fits an int64
    bool fits_unsigned = true;
    bool is_complex = false;
    std::uint64_t line_of_long_integer = 0;  // a line with an integer that a double may round

    /// Reads the rows until one does not fit, and returns what is wrong with that one, or "".
    std::string survey(Lines& lines);
  };

  [[nodiscard]] bool is_ambiguous() const { return layouts_[0].columns != layouts_.back().columns; }
  [[nodiscard]] Layout layout_for(const Shape& shape) const;

  Lines first_row_;
  std::string heading_;          // the last one
  std::vector<Layout> layouts_;  // those that fit every row; for "0,5" they disagree
};

}  // namespace krng::cli

#endif

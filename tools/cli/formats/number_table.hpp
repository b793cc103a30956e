// Rows of numbers that another program wrote, such as numpy.savetxt's output or CSV.
#ifndef KRNG_TOOLS_CLI_FORMATS_NUMBER_TABLE_HPP
#define KRNG_TOOLS_CLI_FORMATS_NUMBER_TABLE_HPP

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "array.hpp"
#include "lines.hpp"

namespace krng::cli {

/// A table states neither its type nor its shape, so it is read twice: first to find out how it is
/// laid out, and then as the type of the file that it is compared with.
class NumberTable {
 public:
  /// Surveys the file, with `lines` at its first line that is no comment. Returns null if there is
  /// no row of numbers near its start; `hint` may then say what is wrong with the likeliest line.
  static std::unique_ptr<NumberTable> survey(Lines& lines, std::string& hint);

  /// The type and shape in which to compare two tables.
  static ArrayHeader common_header(const NumberTable& a, const NumberTable& b);

  /// The values as an array of the other file's type, and of its shape if the rows and columns fit
  /// that. It can be called once.
  std::unique_ptr<ArrayReader> read_like(const ArrayHeader& other);

  /// Words for the report, which say that the file was a table and which heading was skipped.
  [[nodiscard]] std::string remark() const;

  /// What the file holds if `separator` is what separates its cells. A reading is sound until a row
  /// contradicts it, and then `fault` says how.
  struct Reading {
    char separator;
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
    std::uint64_t first_row_counts_to = 0;  // how many of its cells are 0, 1, 2 and so on
    bool fits_signed = true;                // whether every cell fits an int64
    bool fits_unsigned = true;
    bool is_complex = false;
    std::uint64_t line_of_long_integer = 0;  // a line with an integer that a double may round
    std::string fault = {};

    void add_row(const Lines& lines);
  };

  using Readings = std::array<Reading, 3>;

 private:
  NumberTable(Lines lines, const Readings& readings)
      : lines_(std::move(lines)), readings_(readings) {}

  [[nodiscard]] const Reading* only_reading() const;
  [[nodiscard]] const Reading& reading_for(const Shape& shape) const;
  [[noreturn]] void fail_on_commas() const;

  Lines lines_;
  Readings readings_;
  std::uint64_t headings_ = 0;
  std::string last_heading_;
};

}  // namespace krng::cli

#endif

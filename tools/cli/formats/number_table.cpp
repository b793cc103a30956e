#include "number_table.hpp"

#include <algorithm>
#include <tuple>

#include "../../catalog/read_number.hpp"
#include "delimited.hpp"

namespace krng::cli {
namespace {

constexpr int most_headings = 100;

/// Whether the line holds no number, whichever separator is used to split it.
bool is_heading(std::string line) {
  std::replace_if(line.begin(), line.end(), [](char c) { return c == ',' || c == ';'; }, ' ');
  for (std::string_view rest = line; !(rest = trimmed(rest)).empty();) {
    std::string_view cell = take_cell(rest, ' ');
    if (number_in(take_until(cell, ' '))) return false;
  }
  return true;
}

bool starts_with_empty_cell(std::string_view row, char separator) {
  return !row.empty() && take_cell(row, separator).empty();
}

template <class Integer>
bool can_hold(const std::string& number) {
  Integer value = 0;
  // No integer has the bits of -0.
  return catalog::read_number(number, value) == std::errc() && (value != 0 || number[0] != '-');
}

/// Whether a table can hold an array of that shape. A vector may be a column or a row, and an array
/// of a higher rank has a row for each first index.
bool fits(std::uint64_t rows, std::uint64_t columns, const Shape& shape) {
  return rows * columns == product(shape) &&
         (shape.size() < 2 ? rows == 1 || columns == 1 : rows == shape[0]);
}

}  // namespace

std::string NumberTable::Layout::survey(Lines& lines) {
  do {
    if (!has_cells(lines.line())) continue;
    std::uint64_t count = 0;
    for (std::string_view row = lines.line(); !row.empty(); ++count) {
      const std::string_view cell = take_cell(row, separator);
      if (cell.empty()) return lines.blame("a cell is empty");
      const std::optional<CellNumber> number = number_in(cell);
      if (!number) return lines.blame("'" + printable(cell, 30) + "' is not a number");
      if (rows == 0 && cell == std::to_string(first_row_counts_to)) ++first_row_counts_to;
      fits_signed = fits_signed && can_hold<std::int64_t>(number->real);
      fits_unsigned = fits_unsigned && can_hold<std::uint64_t>(number->real);
      is_complex = is_complex || !number->imaginary.empty();
      const std::string_view digits = trimmed(number->real, "+-");
      if (digits.size() > 15 && catalog::plain_digits(digits) == digits) {
        line_of_long_integer = lines.number();
      }
    }
    if (rows > 0 && count != columns) {
      return lines.blame("expected " + std::to_string(columns) + " cells, as in the rows above");
    }
    columns = count;
    ++rows;
  } while (lines.next());
  return {};
}

NumberTable::NumberTable(Lines lines, const std::string& refusal) : first_row_(std::move(lines)) {
  const Input& input = first_row_.input();
  const std::string& line = first_row_.line();
  for (int headings = 0; !has_cells(line) || is_heading(line);) {
    if (has_cells(line)) {
      heading_ = line;
      ++headings;
    }
    if (headings > most_headings || !first_row_.next()) input.fail(refusal);
  }
  if (starts_with_empty_cell(heading_, ',') || starts_with_empty_cell(heading_, ';') ||
      starts_with(line, ",0")) {
    input.fail(
        "has a first column with no name, which may number the rows; write it without that column, "
        "as with pandas' index=False");
  }
  if (!input.size()) {
    input.fail(refusal + ". A table is read twice, so it must be a file and not a pipe");
  }

  // If no separator fits, the likeliest is the one that gets farthest, and is in that line.
  std::pair<std::uint64_t, bool> best;
  std::string fault;
  for (const char separator : {',', ';', ' '}) {
    Layout layout{separator};
    Lines rows = first_row_;
    const std::string problem = layout.survey(rows);
    if (problem.empty()) layouts_.push_back(layout);
    const std::pair merit(layout.rows, rows.line().find(separator) != std::string::npos);
    if (fault.empty() || merit > best) std::tie(best, fault) = std::pair(merit, problem);
  }
  if (!layouts_.empty()) return;
  if (best.first > 0) input.fail(fault);
  input.fail(refusal + ". As a table, " + fault + "; if that line is a heading, put # before it");
}

NumberTable::Layout NumberTable::layout_for(const Shape& shape) const {
  for (const Layout& layout : layouts_) {
    if (fits(layout.rows, layout.columns, shape)) return layout;
  }
  if (is_ambiguous()) {
    first_row_.input().fail(
        "is ambiguous: its commas could separate columns or be decimal commas; separate the "
        "columns by semicolons, or write decimal points");
  }
  const Layout& only = layouts_[0];
  if (only.first_row_counts_to == only.columns && fits(only.rows - 1, only.columns, shape)) {
    first_row_.input().fail(
        "has one row too many, and its first may number the columns; put # before that row, or "
        "write it with pandas' header=False");
  }
  return only;
}

ArrayHeader NumberTable::common_header(const NumberTable& a, const NumberTable& b) {
  // Each table is fitted to the other's shape. An ambiguous one has none, and no table fits {0}.
  const auto shape_of = [](const NumberTable& table) {
    const Layout& layout = table.layouts_[0];
    return table.is_ambiguous() ? Shape{0} : Shape{layout.rows, layout.columns};
  };
  const Layout x = a.layout_for(shape_of(b));
  const Layout y = b.layout_for(shape_of(a));
  const Shape shape{x.rows, x.columns};
  if (x.is_complex || y.is_complex) return {{'c', 16}, shape};
  if (x.fits_signed && y.fits_signed) return {{'i', 8}, shape};
  if (x.fits_unsigned && y.fits_unsigned) return {{'u', 8}, shape};
  const std::uint64_t line = x.line_of_long_integer;
  if (line == 0 && y.line_of_long_integer == 0) return {{'f', 8}, shape};
  const Input& input = (line > 0 ? a : b).first_row_.input();
  input.fail("has an integer of more than 15 digits in line " +
             std::to_string(line > 0 ? line : y.line_of_long_integer) +
             ", which float64 could round; compare the integers and the reals in separate files");
}

std::shared_ptr<ArrayReader> NumberTable::read_like(const ArrayHeader& other) const {
  if (other.type.name() == "float16") {
    first_row_.input().fail(
        "is a table, which cannot be compared with float16; save that as float32");
  }
  const Layout layout = layout_for(other.shape);
  const bool is_alike = fits(layout.rows, layout.columns, other.shape);
  const Shape shape = is_alike ? other.shape : Shape{layout.rows, layout.columns};
  auto reader = read_delimited(first_row_, {other.type, shape}, layout.separator);
  reader->remark = ", read from a table";
  if (!heading_.empty()) reader->remark += " below the heading '" + printable(heading_) + "'";
  return reader;
}

}  // namespace krng::cli

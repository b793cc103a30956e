#include "number_table.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "../../catalog/read_number.hpp"
#include "cells.hpp"

namespace krng::cli {
namespace {

constexpr std::uint64_t most_headings = 100;

using Reading = NumberTable::Reading;

bool next_line_of_cells(Lines& lines) {
  while (lines.next()) {
    if (!has_no_cells(lines.line())) return true;
  }
  return false;
}

/// Whether a table can hold an array of that shape. A vector may be a column or a row, and an array
/// of a higher rank has a row for each first index.
bool fits(std::uint64_t rows, std::uint64_t columns, const Shape& shape) {
  const std::uint64_t count = product(shape);
  return rows * columns == count &&
         (shape.size() < 2 ? rows == 1 || columns == 1 : rows == shape[0]);
}

/// Tries every separator on each row. Returns null if some reading is sound to the end of the file,
/// and else the one that got farthest, whose fault is the likeliest cause.
const Reading* read_rows(Lines& lines, NumberTable::Readings& readings) {
  const auto is_sound = [](const Reading& reading) { return reading.fault.empty(); };
  do {
    for (Reading& reading : readings) {
      if (is_sound(reading)) reading.add_row(lines);
    }
    if (std::any_of(readings.begin(), readings.end(), is_sound)) continue;
    const auto merit = [&](const Reading& reading) {
      return std::pair(reading.rows, lines.line().find(reading.separator) != std::string::npos);
    };
    const auto is_worse = [&](const Reading& a, const Reading& b) { return merit(a) < merit(b); };
    return &*std::max_element(readings.begin(), readings.end(), is_worse);
  } while (next_line_of_cells(lines));
  return nullptr;
}

class TableReader : public ArrayReader {
 public:
  TableReader(Lines lines, char separator, const ArrayHeader& header)
      : ArrayReader(header, false), lines_(std::move(lines)), separator_(separator) {}

  void read(std::uint64_t /*first*/, std::size_t count, unsigned char* out) override {
    const ElementType type = header().type;
    with_scalar(type, [&](auto value) {
      const auto put = [&](const std::string& text) {
        if (catalog::read_number(text, value) != std::errc()) fail_on_type();
        std::memcpy(out, &value, sizeof(value));
        out += sizeof(value);
      };
      for (std::size_t i = 0; i < count; ++i) {
        const CellNumber number = next_number();
        put(number.real);
        if (type.kind == 'c') put(number.imaginary.empty() ? "0" : number.imaginary);
        if (type.kind != 'c' && !number.imaginary.empty()) fail_on_type();
      }
    });
  }

  void finish() override {}

 private:
  CellNumber next_number() {
    std::optional<std::string_view> cell = cells_.next();
    if (!cell && next_line_of_cells(lines_)) {
      cells_ = Cells(lines_.line(), separator_);
      cell = cells_.next();
    }
    std::optional<CellNumber> number = number_in(cell.value_or(""));
    if (!number) lines_.input().fail("changed while it was being read");
    return *std::move(number);
  }

  [[noreturn]] void fail_on_type() const {
    lines_.input().fail(lines_.blame("expected numbers of type " + header().type.name() +
                                     ", as in the other file"));
  }

  Lines lines_;
  char separator_;
  Cells cells_{{}, ' '};
};

}  // namespace

void NumberTable::Reading::add_row(const Lines& lines) {
  std::uint64_t count = 0;
  for (Cells cells(lines.line(), separator); const auto cell = cells.next(); ++count) {
    const std::optional<CellNumber> number = number_in(*cell);
    if (!number) {
      fault = lines.blame(cell->empty() ? "a cell is empty"
                                        : "'" + printable(*cell, 30) + "' is not a number");
      return;
    }
    const std::string digits = catalog::plain_digits(number->real.substr(number->real[0] == '+'));
    if (rows == 0 && *cell == std::to_string(first_row_counts_to)) ++first_row_counts_to;
    std::int64_t as_signed = 0;
    std::uint64_t as_unsigned = 0;
    const bool is_signed = catalog::read_number(digits, as_signed) == std::errc();
    const bool is_unsigned = catalog::read_number(digits, as_unsigned) == std::errc();
    const bool is_minus_zero = number->real[0] == '-' && digits == "0";
    fits_signed = fits_signed && is_signed && !is_minus_zero;
    fits_unsigned = fits_unsigned && is_unsigned && !is_minus_zero;
    is_complex = is_complex || !number->imaginary.empty();
    if (digits.size() > 15 && digits == number->real) line_of_long_integer = lines.number();
  }
  if (rows > 0 && count != columns) {
    fault = lines.blame("expected " + std::to_string(columns) + " cells, as in the rows above");
    return;
  }
  columns = count;
  ++rows;
}

std::unique_ptr<NumberTable> NumberTable::survey(Lines& lines, std::string& hint) {
  std::uint64_t headings = 0;
  std::string last_heading;
  if (lines.line().empty() || (has_no_cells(lines.line()) && !next_line_of_cells(lines))) {
    return nullptr;
  }
  while (is_heading(lines.line())) {
    last_heading = lines.line();
    if (++headings > most_headings || !next_line_of_cells(lines)) return nullptr;
  }
  const auto has_no_name = [&](char separator) {
    return Cells(last_heading, separator).next() == "";
  };
  if (has_no_name(',') || has_no_name(';') || lines.starts_with(",0")) {
    lines.input().fail(
        "has a first column with no name, which may number the rows; write it without that column, "
        "as with pandas' index=False");
  }

  Readings readings{{{','}, {';'}, {' '}}};
  if (const Reading* const failed = read_rows(lines, readings)) {
    if (failed->rows > 0) lines.input().fail(failed->fault);
    hint = ". As a table, " + failed->fault + "; if that line is a heading, put # before it";
    return nullptr;
  }
  std::unique_ptr<NumberTable> table(new NumberTable(std::move(lines), readings));
  table->headings_ = headings;
  table->last_heading_ = last_heading;
  return table;
}

/// A sound reading, or null if the sound ones disagree on the number of columns, as for "0,5".
const Reading* NumberTable::only_reading() const {
  const Reading* found = nullptr;
  for (const Reading& reading : readings_) {
    if (!reading.fault.empty()) continue;
    if (found != nullptr && found->columns != reading.columns) return nullptr;
    if (found == nullptr) found = &reading;
  }
  return found;
}

const Reading& NumberTable::reading_for(const Shape& shape) const {
  for (const Reading& reading : readings_) {
    if (reading.fault.empty() && fits(reading.rows, reading.columns, shape)) return reading;
  }
  const Reading* const only = only_reading();
  if (only == nullptr) fail_on_commas();
  if (only->first_row_counts_to == only->columns && fits(only->rows - 1, only->columns, shape)) {
    lines_.input().fail(
        "has one row too many, and its first may number the columns; put # before that row, or "
        "write it with pandas' header=False");
  }
  return *only;
}

void NumberTable::fail_on_commas() const {
  lines_.input().fail(
      "is ambiguous: its commas could separate columns or be decimal commas; separate the columns "
      "by semicolons, or write decimal points");
}

ArrayHeader NumberTable::common_header(const NumberTable& a, const NumberTable& b) {
  const Reading* clear = a.only_reading();
  if (clear == nullptr) clear = b.only_reading();
  if (clear == nullptr) a.fail_on_commas();
  const Shape shape{clear->rows, clear->columns};
  const Reading& x = a.reading_for(shape);
  const Reading& y = b.reading_for(shape);
  // reading_for refuses a first row that numbers the columns, and either file may have one.
  static_cast<void>(a.reading_for({y.rows, y.columns}));

  if (x.is_complex || y.is_complex) return {{'c', 16}, shape};
  if (x.fits_signed && y.fits_signed) return {{'i', 8}, shape};
  if (x.fits_unsigned && y.fits_unsigned) return {{'u', 8}, shape};
  for (const auto& [table, reading] : {std::pair(&a, &x), std::pair(&b, &y)}) {
    if (reading->line_of_long_integer == 0) continue;
    table->lines_.input().fail(
        "has an integer of more than 15 digits in line " +
        std::to_string(reading->line_of_long_integer) +
        ", which float64 could round; compare the integers and the reals in separate files");
  }
  return {{'f', 8}, shape};
}

std::unique_ptr<ArrayReader> NumberTable::read_like(const ArrayHeader& other) {
  if (other.type.name() == "float16") {
    lines_.input().fail("is a table, which cannot be compared with float16; save that as float32");
  }
  const Reading reading = reading_for(other.shape);
  const bool is_alike = fits(reading.rows, reading.columns, other.shape);
  const ArrayHeader header{other.type,
                           is_alike ? other.shape : Shape{reading.rows, reading.columns}};
  if (!lines_.input().size()) {
    lines_.input().fail("is a table, which is read twice, so it must be a file and not a pipe");
  }
  lines_.rewind();
  for (std::uint64_t i = 0; i < headings_; ++i) next_line_of_cells(lines_);
  return std::make_unique<TableReader>(std::move(lines_), reading.separator, header);
}

std::string NumberTable::remark() const {
  return ", read from a table" +
         (headings_ > 0 ? " below the heading '" + printable(last_heading_) + "'" : "");
}

}  // namespace krng::cli

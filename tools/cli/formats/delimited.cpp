#include "delimited.hpp"

#include <algorithm>
#include <cstring>

#include "../../catalog/read_number.hpp"

namespace krng::cli {
namespace {

bool is_number(std::string_view text) {
  double value = 0;
  return catalog::read_number(text, value) != std::errc::invalid_argument;
}

class DelimitedReader : public ArrayReader {
 public:
  DelimitedReader(Lines lines, const ArrayHeader& array, char separator, std::string_view end_line)
      : ArrayReader(array, false),
        lines_(std::move(lines)),
        separator_(separator),
        end_line_(end_line) {
    if (has_cells(lines_.line())) row_ = lines_.line();
  }

  void read(std::uint64_t first, std::size_t count, unsigned char* out) override {
    const bool is_complex = header.type.kind == 'c';
    with_scalar(header.type, [&](auto value) {
      const auto put = [&](std::string_view text) {
        if (catalog::read_number(text, value) != std::errc()) fail_on_type();
        std::memcpy(out, &value, sizeof(value));
        out += sizeof(value);
      };
      for (std::uint64_t i = first; i < first + count; ++i) {
        if (is_dump()) {
          put(next_cell(i));
          if (is_complex) put(next_cell(i));
        } else {
          const CellNumber number = number_in(next_cell(i)).value_or(CellNumber{});
          if (!is_complex && !number.imaginary.empty()) fail_on_type();
          put(number.real);
          if (is_complex) put(number.imaginary.empty() ? "0" : number.imaginary);
        }
      }
    });
  }

  void finish() override {
    has_ended_ = !is_dump();
    if (find_cell()) lines_.fail("more values than " + tuple_text(header.shape) + " holds");
    if (has_ended_) return;
    lines_.input().fail("is truncated: its last line, '" + end_line_ + "', is missing");
  }

 private:
  [[nodiscard]] bool is_dump() const { return !end_line_.empty(); }

  bool find_cell() {
    while (row_.empty() && lines_.next()) {
      if (has_cells(lines_.line())) row_ = lines_.line();
      if (lines_.line() == end_line_) has_ended_ = true;
    }
    return !row_.empty();
  }

  std::string_view next_cell(std::uint64_t done) {
    if (find_cell()) return take_cell(row_, separator_);
    lines_.input().fail("is truncated: it has " + std::to_string(done) + " of " +
                        std::to_string(header.count()) + " values");
  }

  [[noreturn]] void fail_on_type() const {
    const std::string problem = "expected numbers of type " + header.type.name();
    if (is_dump()) lines_.fail(problem);
    lines_.input().fail(lines_.blame(problem + ", as in the other file"));
  }

  Lines lines_;
  char separator_;
  std::string end_line_;
  std::string_view row_;  // the cells of this line that are still to be read
  bool has_ended_ = false;
};

}  // namespace

bool is_comment(std::string_view line) {
  if (!starts_with(line, "#")) return false;
  for (const std::string_view error : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}) {
    if (starts_with(line, error)) return false;
  }
  return true;
}

bool has_cells(std::string_view line) {
  return !is_comment(line) && line.find_first_not_of(",; \"") != std::string_view::npos;
}

std::string_view take_cell(std::string_view& row, char separator) {
  if (starts_with(row, " ")) row.remove_prefix(1);
  const std::size_t closing_quote = starts_with(row, "\"") ? row.find('"', 1) : 0;
  return trimmed(take_until(row, separator, closing_quote), " \"");
}

std::optional<CellNumber> number_in(std::string_view cell) {
  if (cell == "True" || cell == "TRUE") return CellNumber{"1", {}};
  if (cell == "False" || cell == "FALSE") return CellNumber{"0", {}};
  std::string text(cell);
  std::replace(text.begin(), text.end(), ',', '.');
  if (is_number(text)) return CellNumber{text, {}};

  const std::string_view inside = trimmed(text, "()");
  if (inside.empty() || inside.back() != 'j') return std::nullopt;
  std::size_t sign = inside.size() - 1;
  while (sign > 0 && ((inside[sign] != '+' && inside[sign] != '-') || inside[sign - 1] == 'e')) {
    --sign;
  }
  CellNumber number{sign > 0 ? std::string(inside.substr(0, sign)) : "0",
                    std::string(inside.substr(sign, inside.size() - 1 - sign))};
  if (!is_number(number.real) || !is_number(number.imaginary)) return std::nullopt;
  return number;
}

std::shared_ptr<ArrayReader> read_delimited(const Lines& lines, const ArrayHeader& header,
                                            char separator, std::string_view end_line) {
  return std::make_shared<DelimitedReader>(lines, header, separator, end_line);
}

}  // namespace krng::cli

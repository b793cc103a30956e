#include "cells.hpp"

#include <algorithm>

#include "../../catalog/read_number.hpp"

namespace krng::cli {
namespace {

std::string_view without_ends(std::string_view text, std::string_view ends) {
  text.remove_prefix(std::min(text.find_first_not_of(ends), text.size()));
  return text.substr(0, text.find_last_not_of(ends) + 1);
}

bool is_number(std::string_view text) {
  double value = 0;
  return catalog::read_number(text, value) != std::errc::invalid_argument;
}

}  // namespace

std::optional<std::string_view> Cells::next() {
  rest_ = without_ends(rest_, " ");
  if (rest_.empty()) return std::nullopt;
  const std::size_t closing_quote = rest_[0] == '"' ? rest_.find('"', 1) : 0;
  const std::string_view cell = rest_.substr(0, rest_.find(separator_, closing_quote));
  rest_.remove_prefix(std::min(cell.size() + 1, rest_.size()));
  return without_ends(cell, " \"");
}

std::optional<CellNumber> number_in(std::string_view cell) {
  if (cell == "True" || cell == "TRUE") return CellNumber{"1", {}};
  if (cell == "False" || cell == "FALSE") return CellNumber{"0", {}};
  std::string text(cell);
  std::replace(text.begin(), text.end(), ',', '.');
  if (is_number(text)) return CellNumber{text, {}};

  const std::string_view inside = without_ends(text, "()");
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

bool is_comment(std::string_view line) {
  for (const std::string_view error : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}) {
    if (line.substr(0, error.size()) == error) return false;
  }
  return line[0] == '#';
}

bool has_no_cells(std::string_view line) {
  return is_comment(line) || without_ends(line, ",; \"").empty();
}

bool is_heading(std::string_view line) {
  std::string words(line);
  std::replace_if(words.begin(), words.end(), [](char c) { return c == ',' || c == ';'; }, ' ');
  Cells cells(words, ' ');
  while (const auto word = cells.next()) {
    if (number_in(word->substr(0, word->find(' ')))) return false;
  }
  return true;
}

}  // namespace krng::cli

#include "entry.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "cases.hpp"
#include "read_number.hpp"

namespace krng::catalog {
namespace {

std::string trimmed(std::string_view text) {
  const std::size_t begin = text.find_first_not_of(" \t");
  if (begin == std::string_view::npos) return {};
  return std::string(text.substr(begin, text.find_last_not_of(" \t") + 1 - begin));
}

std::vector<std::string> split(std::string_view text) {
  std::vector<std::string> parts;
  if (trimmed(text).empty()) return parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    parts.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

}  // namespace

Description::Description(const char* own_name, const char* own_type, const char* own_parameters)
    : name(own_name), type(own_type), parameters(own_parameters) {
  static const auto rows = frozen_cases();
  auto row = rows.find(std::string(name) + '<' + type + '>');
  if (row == rows.end()) row = rows.find(name);
  if (row == rows.end()) throw std::logic_error(label("") + " needs a row in cases.hpp");
  cases = row->second;
}

std::string Description::label(std::string_view arguments) const {
  return std::string(name) + '<' + type + ">(" + std::string(arguments) + ')';
}

Arguments::Arguments(const Description& description, std::string_view text)
    : distribution_(description.name),
      names_(split(description.parameters)),
      values_(split(text)) {}

void Arguments::fail(const std::string& problem) const {
  std::string names;
  for (const std::string& name : names_) names += (names.empty() ? "" : ", ") + name;
  throw std::invalid_argument(distribution_ + '(' + names + "): " + problem);
}

template <class T>
T Arguments::next() {
  // A last name such as "weights..." stands for all the values that are left.
  const std::string name = names_.empty() ? "" : names_[std::min(position_, names_.size() - 1)];
  if (position_ == values_.size()) fail(name + " is missing");
  const std::string& text = values_[position_++];
  T value{};
  const std::errc error = read_number(text, value);
  if (error == std::errc::result_out_of_range) fail(name + " is out of its type's range: " + text);
  if (error != std::errc()) {
    const char* whole = std::is_signed_v<T> ? "a whole number" : "a whole number, not negative";
    fail(name + " must be " + (std::is_integral_v<T> ? whole : "a number") + "; got '" + text +
         "'");
  }
  return value;
}

void Arguments::expect_end() const {
  if (position_ != values_.size()) fail("too many values: " + std::to_string(values_.size()));
}

template float Arguments::next();
template double Arguments::next();
template std::int16_t Arguments::next();
template std::int32_t Arguments::next();
template std::int64_t Arguments::next();
template std::uint8_t Arguments::next();
template std::uint32_t Arguments::next();
template std::uint64_t Arguments::next();

}  // namespace krng::catalog

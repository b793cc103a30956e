#include "lines.hpp"

#include <algorithm>
#include <utility>

namespace krng::cli {
namespace {

constexpr std::size_t longest_line = 1 << 24;
constexpr int byte_order_mark = 0xFEFF;
constexpr int no_break_space = 0xA0;
constexpr int dos_end_mark = 0x1A;

}  // namespace

Lines::Lines(Input input) : input_(std::move(input)) {
  if (input_.starts_with("\xFF\xFE")) encoding_ = Encoding::utf16_little;
  if (input_.starts_with("\xFE\xFF")) encoding_ = Encoding::utf16_big;
}

int Lines::next_byte() {
  if (position_ == buffer_.size()) {
    buffer_.resize(4096);
    buffer_.resize(input_.read(buffer_.data(), buffer_.size()));
    position_ = 0;
    if (buffer_.empty()) return end_of_file;
  }
  return static_cast<unsigned char>(buffer_[position_++]);
}

int Lines::next_character() {
  const int first = next_byte();
  if (encoding_ == Encoding::utf8) return first;
  const int second = next_byte();
  if (second == end_of_file) return end_of_file;
  const int unit =
      encoding_ == Encoding::utf16_little ? first + 256 * second : 256 * first + second;
  if (unit == byte_order_mark || unit == no_break_space) return ' ';
  return unit < 128 ? unit : '?';  // only comments and properties may hold more than ASCII
}

bool Lines::next() {
  line_.clear();
  while (line_.empty() && terminator_ != end_of_file) {
    int c = next_character();
    if (c == '\n' && terminator_ == '\r') c = next_character();
    ++number_;
    for (; c != '\n' && c != '\r' && c != end_of_file; c = next_character()) {
      // The UTF-8 forms of a no-break space and of a byte order mark.
      if (c == no_break_space && !line_.empty() && line_.back() == '\xC2') {
        line_.pop_back();
        c = ' ';
      } else if (c == 0xBF && line_ == "\xEF\xBB") {
        line_.clear();
        c = ' ';
      }
      if (c != ' ' && c != '\t' && c != dos_end_mark) {
        line_ += static_cast<char>(c);
      } else if (!line_.empty() && line_.back() != ' ') {
        line_ += ' ';
      }
      if (line_.size() > longest_line) {
        input_.fail("is not a fingerprint, a dump or a table: line " + std::to_string(number_) +
                    " has more than " + std::to_string(longest_line) + " characters");
      }
    }
    terminator_ = c;
    if (!line_.empty() && line_.back() == ' ') line_.pop_back();
  }
  return !line_.empty();
}

void Lines::rewind() {
  input_.seek(0);
  *this = Lines(std::move(input_));
}

void Lines::expect_version(std::string_view version) const {
  const std::uint64_t number = to_unsigned(version).value_or(0);
  if (number == 0) fail("expected the version of the format");
  if (number > 1) {
    input_.fail("has version " + std::to_string(number) +
                " of the format, and this krng reads version 1; use a newer krng");
  }
}

std::string Lines::blame(const std::string& problem) const {
  return "line " + std::to_string(number_) + ": " + problem + "; got '" + printable(line_) + "'";
}

void Lines::fail(const std::string& problem) const {
  input_.fail((terminator_ == end_of_file ? "is truncated in " : "") + blame(problem));
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

}  // namespace krng::cli

#include "lines.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

namespace krng::cli {
namespace {

constexpr std::size_t longest_line = 1 << 24;

/// A space, a tab, DOS's end-of-file mark, and in UTF-8 a no-break space and a byte order mark.
constexpr std::string_view blanks[] = {" ", "\t", "\x1A", "\xC2\xA0", "\xEF\xBB\xBF"};

/// If the line ends in a blank, makes that one space, or nothing at its start or after a space.
void squeeze_end(std::string& line) {
  for (const std::string_view blank : blanks) {
    if (line.back() != blank.back() || line.size() < blank.size()) continue;
    const std::size_t start = line.size() - blank.size();
    if (std::string_view(line).substr(start) != blank) continue;
    line.resize(start);
    if (!line.empty() && line.back() != ' ') line += ' ';
    return;
  }
}

}  // namespace

Lines::Lines(Input input) : input_(std::move(input)) {
  if (!input_.starts_with("\xFF\xFE") && !input_.starts_with("\xFE\xFF")) return;
  iconv_t converter = ::iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    input_.fail("is in UTF-16, which this system's iconv cannot read; save it as UTF-8");
  }
  from_utf16_.reset(converter, ::iconv_close);
}

void Lines::convert_buffer() {
  unconverted_ += buffer_;
  buffer_.resize(2 * unconverted_.size());  // two bytes become three at most
  char* in = unconverted_.data();
  char* out = buffer_.data();
  std::size_t left = unconverted_.size();
  std::size_t room = buffer_.size();
  while (::iconv(from_utf16_.get(), &in, &left, &out, &room) == SIZE_MAX && errno == EILSEQ) {
    // Half of a surrogate pair does no harm in a comment, and as '?' it spoils any number.
    *out++ = '?';
    --room;
    in += 2;
    left -= 2;
  }
  unconverted_.erase(0, unconverted_.size() - left);
  buffer_.resize(buffer_.size() - room);
}

int Lines::next_byte() {
  if (position_ == buffer_.size()) {
    buffer_.resize(4096);
    buffer_.resize(input_.read(buffer_.data(), buffer_.size()));
    if (from_utf16_) convert_buffer();
    position_ = 0;
    if (buffer_.empty()) return end_of_file;
  }
  return static_cast<unsigned char>(buffer_[position_++]);
}

bool Lines::next() {
  line_.clear();
  while (line_.empty() && terminator_ != end_of_file) {
    int c = next_byte();
    if (c == '\n' && terminator_ == '\r') c = next_byte();
    ++number_;
    for (; c != '\n' && c != '\r' && c != end_of_file; c = next_byte()) {
      line_ += static_cast<char>(c);
      if (c <= ' ' || c > '~') squeeze_end(line_);  // no blank ends in a visible character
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

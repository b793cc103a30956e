#include "lines.hpp"

#include <iconv.h>

#include <cerrno>

namespace krng::cli {
namespace {

constexpr std::size_t longest_line = 1 << 24;

/// A space, a tab, DOS's end-of-file mark, and in UTF-8 a no-break space and a byte order mark.
constexpr std::string_view blanks[] = {" ", "\t", "\x1A", "\xC2\xA0", "\xEF\xBB\xBF"};

/// If the line ends in a blank, makes that one space, or nothing at its start or after a space.
void squeeze_end(std::string& line) {
  for (const std::string_view blank : blanks) {
    const std::size_t start = line.size() - std::min(blank.size(), line.size());
    if (std::string_view(line).substr(start) != blank) continue;
    line.resize(start);
    if (!line.empty() && line.back() != ' ') line += ' ';
    return;
  }
}

/// Removes the whole characters from `bytes`, and returns them in UTF-8.
std::string take_text(std::string& bytes, const std::string& encoding, const Input& input) {
  iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    input.fail("is in " + encoding + ", which this system's iconv cannot read; save it as UTF-8");
  }
  std::string text(2 * bytes.size(), '\0');  // two bytes become three at most
  char* in = bytes.data();
  char* out = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  const bool is_valid = ::iconv(converter, &in, &left, &out, &room) != SIZE_MAX || errno != EILSEQ;
  ::iconv_close(converter);
  if (!is_valid) input.fail("is not valid UTF-16: it has half of a surrogate pair");
  bytes.erase(0, bytes.size() - left);
  return text.substr(0, text.size() - room);
}

}  // namespace

void Lines::read_block() {
  block_.resize(8192);
  block_.resize(input_.read(bytes_read_, block_.data(), block_.size()));
  bytes_read_ += block_.size();
  position_ = 0;
  if (input_.starts_with("\xFF\xFE"))
    block_ = take_text(unconverted_ += block_, "UTF-16LE", input_);
  if (input_.starts_with("\xFE\xFF"))
    block_ = take_text(unconverted_ += block_, "UTF-16BE", input_);
}

int Lines::next_byte() {
  if (position_ == block_.size()) read_block();
  return block_.empty() ? end_of_file : static_cast<unsigned char>(block_[position_++]);
}

bool Lines::next() {
  line_.clear();
  while (line_.empty() && !is_cut_off()) {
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

std::string_view Lines::after_version(std::string_view magic) const {
  std::string_view rest = std::string_view(line_).substr(magic.size());
  const bool has_space = take_until(rest, ' ').empty();
  const std::uint64_t version = to_unsigned(take_until(rest, ' ')).value_or(0);
  if (!has_space || version == 0) fail("expected '" + std::string(magic) + " 1'");
  if (version > 1) {
    input_.fail("has version " + std::to_string(version) +
                " of the format, and this krng reads version 1; use a newer krng");
  }
  return rest;
}

std::string Lines::blame(const std::string& problem) const {
  return "line " + std::to_string(number_) + ": " + problem + "; got '" + printable(line_) + "'";
}

void Lines::fail(const std::string& problem) const {
  input_.fail((is_cut_off() ? "is truncated in " : "") + blame(problem));
}

}  // namespace krng::cli

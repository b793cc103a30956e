#include "input.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <fstream>
#include <utility>

namespace krng::cli {

std::string printable(std::string_view text, std::size_t limit) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  for (const unsigned char c : text) {
    if (result.size() >= limit) return result + "...";
    if (c >= ' ' && c <= '~') {
      result += static_cast<char>(c);
    } else {
      result += {'\\', 'x', digits[c / 16], digits[c % 16]};
    }
  }
  return result;
}

std::optional<std::uint64_t> to_unsigned(std::string_view text, int base) {
  std::uint64_t value = 0;
  const char* const end = text.data() + text.size();
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the end is given
  const auto [stop, error] = std::from_chars(text.data(), end, value, base);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

Input::Input(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  auto file = std::make_unique<std::filebuf>();
  if (file->open(path == "-" ? "/dev/stdin" : path, std::ios::in | std::ios::binary) == nullptr) {
    fail(std::string("cannot be opened: ") + std::strerror(errno));
  }
  buffer_ = std::move(file);
  begin();
}

Input::Input(std::string name, std::unique_ptr<std::streambuf> buffer)
    : name_(std::move(name)), buffer_(std::move(buffer)) {
  begin();
}

void Input::begin() {
  const std::streamoff end = buffer_->pubseekoff(0, std::ios::end, std::ios::in);
  if (end >= 0 && buffer_->pubseekpos(0, std::ios::in) == std::streampos(0)) size_ = end;
  std::string head(6, '\0');
  head.resize(read(head.data(), head.size()));
  head_ = head;
  position_ = 0;
}

bool Input::starts_with(std::string_view magic) const {
  return std::string_view(head_).substr(0, magic.size()) == magic;
}

std::size_t Input::read(void* out, std::size_t count) {
  char* const bytes = static_cast<char*>(out);
  std::size_t done = position_ < head_.size() ? head_.copy(bytes, count, position_) : 0;
  try {
    done += buffer_->sgetn(bytes + done, static_cast<std::streamsize>(count - done));
  } catch (const std::ios::failure& error) {
    fail("cannot be read: " + error.code().message());
  }
  position_ += done;
  return done;
}

void Input::seek(std::uint64_t position) {
  if (position == position_) return;
  const std::streampos target(std::max<std::uint64_t>(position, head_.size()));
  if (buffer_->pubseekpos(target, std::ios::in) != target) fail("cannot be read out of order");
  position_ = position;
}

void Input::fail(const std::string& problem) const { throw InputError(name_ + ": " + problem); }

}  // namespace krng::cli

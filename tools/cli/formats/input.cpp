#include "input.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

namespace krng::cli {

Input::Input(const std::string& path, std::shared_ptr<std::streambuf> bytes)
    : name_(path == "-" ? "standard input" : path), bytes_(std::move(bytes)) {
  if (!bytes_) {
    const auto file = std::make_shared<std::filebuf>();
    if (!file->open(path == "-" ? "/dev/stdin" : path, std::ios::in | std::ios::binary)) {
      fail(std::string("cannot be opened: ") + std::strerror(errno));
    }
    bytes_ = file;
  }
  const std::streamoff end = bytes_->pubseekoff(0, std::ios::end, std::ios::in);
  if (end >= 0) size_ = end;
  char head[6];
  head_.assign(head, read(0, head, sizeof(head)));
}

std::size_t Input::read(std::uint64_t position, void* out, std::size_t count) const {
  char* const start = static_cast<char*>(out);
  const std::size_t done = position < head_.size() ? head_.copy(start, count, position) : 0;
  const std::streampos next(position + done);
  if (size_ && bytes_->pubseekpos(next, std::ios::in) != next) fail("cannot be read out of order");
  try {
    return done + bytes_->sgetn(start + done, static_cast<std::streamsize>(count - done));
  } catch (const std::ios::failure& error) {
    fail("cannot be read: " + error.code().message());
  }
}

void Input::fail(const std::string& problem) const { throw InputError(name_ + ": " + problem); }

}  // namespace krng::cli

#include "output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <krng/base/detail/file_access.hpp>
#include <system_error>
#include <utility>

namespace krng::cli {
namespace {

std::atomic<const char*> unfinished_file{nullptr};

void remove_unfinished_file(int signal) {
  if (const char* const path = unfinished_file.load()) ::unlink(path);
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

void remove_on_signal(const char* path) {
  unfinished_file = path;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGABRT, SIGXFSZ}) {
    // One that was ignored, as under nohup, stays so.
    if (std::signal(signal, SIG_IGN) != SIG_IGN) {
      static_cast<void>(std::signal(signal, remove_unfinished_file));
    }
  }
}

/// So that a link stays a link, also one to a file that does not exist yet.
std::filesystem::path follow_links(std::filesystem::path path) {
  std::error_code is_no_link;
  while (true) {
    const std::filesystem::path target = std::filesystem::read_symlink(path, is_no_link);
    if (is_no_link) return path;
    path = path.parent_path() / target;
  }
}

bool is_standard_output(const struct stat& file) {
  struct stat output{};
  return ::fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file.st_dev &&
         output.st_ino == file.st_ino;
}

mode_t default_mode() {
  const mode_t mask = ::umask(0);
  ::umask(mask);
  return 0666 & ~mask;
}

}  // namespace

Output::Output(const std::string& path)
    : name_(path == "-" ? "standard output" : "'" + path + "'") {
  struct stat file{};
  const bool exists = path != "-" && ::stat(path.c_str(), &file) == 0;
  if (path == "-" || (exists && is_standard_output(file))) {
    descriptor_ = ::dup(STDOUT_FILENO);
  } else if (exists && !S_ISREG(file.st_mode)) {
    descriptor_ = ::open(path.c_str(), O_WRONLY);
  } else if (exists ? ::access(path.c_str(), W_OK) == 0 : errno == ENOENT && !path.empty()) {
    const std::filesystem::path target = follow_links(path);
    target_ = target;
    temporary_ = target.parent_path() / ".krng-XXXXXX";
    remove_on_signal(temporary_.c_str());
    descriptor_ = ::mkstemp(temporary_.data());
    if (descriptor_ >= 0 && exists) detail::copy_file_access(target_.c_str(), descriptor_);
    // Some file systems have no permissions, which is no reason to fail.
    if (descriptor_ >= 0 && !exists) ::fchmod(descriptor_, default_mode());
  }
  if (descriptor_ < 0) {
    unfinished_file = nullptr;
    fail();
  }
}

Output::~Output() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
  unfinished_file = nullptr;
}

bool Output::is_terminal() const { return ::isatty(descriptor_) != 0; }

void Output::write(const void* data, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = ::write(descriptor_, static_cast<const char*>(data) + done, size - done);
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) done += count;
  }
}

void Output::commit() {
  if (temporary_.empty()) return;
  if (::fsync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0 ||
      std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    fail();
  }
  unfinished_file = nullptr;
  temporary_.clear();
}

void Output::fail() const {
  const int error = errno;
  throw std::system_error(error, std::generic_category(), "cannot write " + name_);
}

void print(std::string_view text) { Output("-").write(text); }

}  // namespace krng::cli

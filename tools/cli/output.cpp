#include "output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

namespace krng::cli {
namespace {

std::atomic<const char*> unfinished_file{nullptr};

void remove_unfinished_file(int signal) {
  if (const char* const path = unfinished_file.load()) ::unlink(path);
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

void remove_unfinished_file_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGABRT, SIGXFSZ}) {
    // A signal that was ignored, as under nohup, stays ignored.
    if (std::signal(signal, SIG_IGN) != SIG_IGN) {
      static_cast<void>(std::signal(signal, remove_unfinished_file));
    }
  }
}

bool is_standard_output(const struct stat& file) {
  struct stat output{};
  return ::fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file.st_dev &&
         output.st_ino == file.st_ino;
}

}  // namespace

Output::Output(const std::string& path)
    : name_(path == "-" ? "standard output" : "'" + path + "'") {
  struct stat status{};
  const bool exists = path != "-" && ::stat(path.c_str(), &status) == 0;
  if (path == "-" || (exists && is_standard_output(status))) {
    direct_.reset(::dup(STDOUT_FILENO));
  } else if (exists && !S_ISREG(status.st_mode)) {
    direct_.reset(::open(path.c_str(), O_WRONLY));
  } else {
    remove_unfinished_file_on_signals();
    try {
      replacement_.emplace(path, &unfinished_file);
    } catch (const std::system_error& error) {
      fail(error.code());
    }
  }
  if (file().number() < 0) fail({errno, std::generic_category()});
}

bool Output::is_terminal() const { return ::isatty(file().number()) != 0; }

void Output::write(const void* data, std::size_t size) {
  try {
    file().write(data, size);
  } catch (const std::system_error& error) {
    fail(error.code());
  }
}

void Output::commit() {
  try {
    if (replacement_) replacement_->commit();
  } catch (const std::system_error& error) {
    fail(error.code());
  }
}

void Output::fail(std::error_code reason) const {
  throw std::system_error(reason, "cannot write " + name_);
}

void print(std::string_view text) { Output("-").write(text); }

}  // namespace krng::cli

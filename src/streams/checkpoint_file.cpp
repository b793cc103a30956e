// Reading and writing checkpoint files.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <krng/base/detail/file_access.hpp>
#include <krng/streams/checkpoint_format.hpp>
#include <new>
#include <stdexcept>
#include <system_error>

#include "checkpoint_record.hpp"

namespace krng::detail {
namespace {

/// Throws errors that name the call, the file and the system's reason.
class Errors {
 public:
  Errors(const char* call, const std::string& path)
      : prefix_(std::string(call) + ": \"" + path + "\" ") {
    if (path.empty()) throw CheckpointError(std::string(call) + ": the path is empty");
    if (path.find('\0') != std::string::npos) {
      throw CheckpointError(std::string(call) + ": the path holds a zero byte");
    }
  }

  [[noreturn]] void fail(const std::string& predicate) const {
    throw CheckpointError(prefix_ + predicate);
  }

  void check(bool ok, const char* predicate) const {
    if (ok) return;
    const std::string reason = std::generic_category().message(errno);
    fail(predicate + (": " + reason));
  }

 private:
  std::string prefix_;
};

/// Appends `count` bytes, and returns false if the file ends first. The vector grows only as bytes
/// arrive, because a header that came from a pipe may promise more than there is.
bool read_more(const Descriptor& file, std::uint64_t count, std::vector<std::byte>& bytes,
               const Errors& errors) {
  constexpr std::uint64_t piece = 1 << 16;
  while (count > 0) {
    const std::size_t done = bytes.size();
    bytes.resize(done + std::min(count, piece));
    const ssize_t got = ::read(file.number(), &bytes[done], bytes.size() - done);
    errors.check(got >= 0 || errno == EINTR, "cannot be read");
    bytes.resize(done + std::max<ssize_t>(got, 0));
    if (got == 0) return false;
    count -= bytes.size() - done;
  }
  return true;
}

}  // namespace

void write_checkpoint(const std::string& path, const std::vector<std::byte>& bytes) {
  const Errors errors("krng::save", path);
  try {
    ReplacementFile replacement(path);
    replacement.file().write(bytes.data(), bytes.size());
    replacement.commit();
  } catch (const std::runtime_error& error) {
    errors.fail(error.what());
  }
}

std::vector<std::byte> read_checkpoint(const std::string& path, RecordKind kind) {
  const Errors errors("krng::load", path);
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  errors.check(file.number() >= 0, "cannot be opened");
  struct stat status{};
  errors.check(::fstat(file.number(), &status) == 0, "cannot be read");
  const bool has_size = S_ISREG(status.st_mode);  // a pipe has none

  std::vector<std::byte> bytes;
  try {
    for (std::size_t start = 0; read_more(file, record_header_size, bytes, errors);
         start = bytes.size()) {
      RecordReader header(&bytes[start], record_header_size, file_subject(path));
      if (start > 0 && !(has_slots(kind) && header.at_record())) break;
      const std::uint64_t end = std::max<std::uint64_t>(status.st_size, bytes.size());
      const std::uint64_t rest =
          header.open_header(kind, has_size ? end - start : UINT64_MAX) + record_checksum_size;
      if (has_size && start == 0) bytes.reserve(bytes.size() + rest + record_header_size);
      if (!read_more(file, rest, bytes, errors)) break;
    }
  } catch (const std::bad_alloc&) {
    errors.fail("is, by its header, larger than the memory that is left");
  }
  return bytes;
}

}  // namespace krng::detail

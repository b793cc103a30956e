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

std::string subject_of(const std::string& path) { return "krng::load: \"" + path + '"'; }
constexpr const char* bytes_subject = "krng::load_bytes: the data";

/// Returns the records of a file. If other bytes follow them, it returns the first few of those
/// too, so that the caller can report them. It reads a body only if the header is right and the
/// file is long enough, so a large file of junk is refused at once.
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
      RecordReader header(&bytes[start], record_header_size, subject_of(path));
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

void for_each_record(const CheckpointInput& input, RecordKind kind,
                     const std::function<void(RecordReader)>& visit) {
  const auto read = [&](RecordReader reader) {
    do {
      const RecordReader body = reader.open(kind);
      if (reader.remaining() > 0 && !(has_slots(kind) && reader.at_record())) {
        reader.fail("has extra bytes after the checkpoint");
      }
      visit(body);
    } while (reader.remaining() > 0);
  };
  if (input.files == nullptr) {
    return read({static_cast<const std::byte*>(input.data), input.size, bytes_subject});
  }
  if (input.files->empty()) throw CheckpointError("krng::load: the list of files is empty");
  for (const PathArgument& path : *input.files) {
    if (input.files->size() > 1 && !has_slots(kind)) {
      throw CheckpointError("krng::load: only a pool is loaded from several files, and \"" +
                            path.text + "\" does not hold one");
    }
    const std::vector<std::byte> bytes = read_checkpoint(path.text, kind);
    read({bytes.data(), bytes.size(), subject_of(path.text)});
  }
}

RecordReader peek(const CheckpointInput& input, std::size_t offset, std::vector<std::byte>& start) {
  RecordReader reader(static_cast<const std::byte*>(input.data), input.size, bytes_subject);
  if (input.files != nullptr && !input.files->empty()) {
    const std::string& path = input.files->front().text;
    const Errors errors("krng::load", path);
    struct stat status{};
    if (::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
      errors.check(file.number() >= 0, "cannot be opened");
      read_more(file, 256, start, errors);  // enough for an engine's name or a tally's shape
    }
    reader = {start.data(), start.size(), subject_of(path)};
  }
  reader.skip(offset);
  return reader;
}

RecordKind kind_in(const CheckpointInput& input) {
  std::vector<std::byte> start;
  RecordReader header = peek(input, 0, start);
  if (header.remaining() < record_header_size || !header.at_record()) return RecordKind::source;
  header.skip(12);  // the signature and the version
  return static_cast<RecordKind>(header.get32());
}

}  // namespace krng::detail

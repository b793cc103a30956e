#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <krng/base/detail/file_access.hpp>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace krng::detail {
namespace {

/// Some systems refuse a single write of 2 GiB or more.
constexpr std::size_t largest_transfer = std::size_t{1} << 30;

void check_call(bool ok, const char* predicate) {
  if (ok) return;
  const int error = errno;
  throw std::system_error(error, std::generic_category(), predicate);
}

/// The folder with its last slash, or "" for a name without one.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// A rename onto a symbolic link would replace the link, and leave the file it names out of date.
/// std::filesystem::weakly_canonical would not follow a link to a file that does not exist yet.
std::string follow_links(std::string path) {
  for (int hops = 0; hops < 40; ++hops) {
    std::string target(PATH_MAX, '\0');
    const ssize_t length = ::readlink(path.c_str(), target.data(), target.size());
    if (length <= 0) break;
    target.resize(length);
    path = target[0] == '/' ? target : folder_of(path).append(target);
  }
  return path;
}

/// EINVAL means a file system that cannot sync, where there is nothing more to do.
bool sync_to_disk(int number) {
  while (::fsync(number) != 0) {
    if (errno != EINTR) return errno == EINVAL;
  }
  return true;
}

bool copy_access_list([[maybe_unused]] const char* path, [[maybe_unused]] int descriptor) {
#ifdef __linux__
  const auto has_none = [] { return errno == ENODATA || errno == ENOTSUP; };
  std::vector<char> list(std::size_t{1} << 16);  // the most that Linux allows
  for (const char* const name : {"system.posix_acl_access", "system.nfs4_acl"}) {
    const ssize_t size = ::getxattr(path, name, list.data(), list.size());
    // Where the old file has no list, the new one must lose any that it got from its folder.
    const bool is_same = size >= 0
                             ? ::fsetxattr(descriptor, name, list.data(), size, 0) == 0
                             : has_none() && (::fremovexattr(descriptor, name) == 0 || has_none());
    if (!is_same) return false;
  }
#endif
  return true;
}

/// Gives an open file the access rights of the file at `path`, whose status is `old`.
void copy_file_access(const char* path, const struct stat& old, int descriptor) {
  struct stat fresh{};
  if (::fstat(descriptor, &fresh) != 0) return;
  const bool has_group =
      fresh.st_gid == old.st_gid || ::fchown(descriptor, fresh.st_uid, old.st_gid) == 0;
  const bool admits_the_same = has_group && copy_access_list(path, descriptor);
  // Some file systems have no modes, and only the superuser may give a file away. Neither is a
  // reason to fail.
  ::fchmod(descriptor, old.st_mode & (admits_the_same ? 0777 : 0700));
  if (fresh.st_uid != old.st_uid) {
    [[maybe_unused]] const int ignored = ::fchown(descriptor, old.st_uid, static_cast<gid_t>(-1));
  }
}

}  // namespace

bool Descriptor::reset(int number) {
  const int old = std::exchange(number_, number);
  return old < 0 || ::close(old) == 0;
}

void Descriptor::write(const void* data, std::size_t size) const {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = ::write(number_, static_cast<const char*>(data) + done,
                                  std::min(size - done, largest_transfer));
    check_call(count >= 0 || errno == EINTR, "cannot be written");
    if (count > 0) done += count;
  }
}

ReplacementFile::TemporaryName::~TemporaryName() {
  if (!name_.empty()) ::unlink(name_.c_str());
  set({});
}

void ReplacementFile::TemporaryName::set(std::string name) {
  if (published_ != nullptr) *published_ = nullptr;  // so that a handler never reads half a name
  name_ = std::move(name);
  if (published_ != nullptr && !name_.empty()) *published_ = name_.c_str();
}

ReplacementFile::ReplacementFile(const std::string& path, std::atomic<const char*>* unfinished)
    : target_(follow_links(path)), temporary_(unfinished) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  check_call(exists || (errno == ENOENT && !path.empty()), "cannot be written");
  if (exists) {
    // A rename would replace a device or a pipe, and ignore write protection.
    if (!S_ISREG(old.st_mode)) throw std::runtime_error("is not a regular file");
    check_call(::access(path.c_str(), W_OK) == 0, "cannot be written");
  }
  // Nobody else may open the file before it has the old one's access rights.
  create_temporary(exists ? 0600 : 0666);
  if (exists) copy_file_access(target_.c_str(), old, file_.number());
}

/// Tries names until one is free, since other threads, ranks and nodes may use the same folder.
/// mkstemp would ignore the umask, and would give the name only after the file exists.
void ReplacementFile::create_temporary(unsigned mode) {
  static std::atomic<std::uint64_t> count{0};
  while (true) {
    temporary_.set(folder_of(target_) + ".krng-" + std::to_string(::getpid()) + '-' +
                   std::to_string(count++) + ".tmp");
    file_.reset(::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (file_.number() >= 0) return;
    const int error = errno;
    temporary_.set({});  // a file of that name is someone else's
    if (error != EEXIST) {
      throw std::system_error(error, std::generic_category(), "cannot be created in its folder");
    }
  }
}

void ReplacementFile::commit() {
  check_call(sync_to_disk(file_.number()) && file_.reset(), "cannot be written");
  check_call(std::rename(temporary_.c_str(), target_.c_str()) == 0, "cannot be replaced");
  temporary_.set({});

  // Syncing the folder makes the rename last through a power cut. If that fails, a power cut still
  // leaves the old file or the new one whole, so it is no error.
  const Descriptor folder(::open((folder_of(target_) + '.').c_str(), O_RDONLY | O_CLOEXEC));
  if (folder.number() >= 0) sync_to_disk(folder.number());
}

}  // namespace krng::detail

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <krng/base/detail/file_access.hpp>
#include <vector>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

namespace krng::detail {
namespace {

bool copy_access_list([[maybe_unused]] const char* path, [[maybe_unused]] int descriptor) {
#ifdef __linux__
  const auto has_none = [] { return errno == ENODATA || errno == ENOTSUP; };
  std::vector<char> list(XATTR_SIZE_MAX);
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

}  // namespace

void copy_file_access(const char* path, int descriptor) {
  struct stat old{};
  struct stat fresh{};
  if (::stat(path, &old) != 0 || ::fstat(descriptor, &fresh) != 0) return;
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

}  // namespace krng::detail

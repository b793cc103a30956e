// Large files that are no checkpoints, and who may read a file that a save has replaced.
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <krng/streams/checkpoint.hpp>
#include <string>

#include "files.hpp"
#include "records.hpp"

#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace {

using krng::Source;
using krng::test::Folder;
using krng::test::u32;

/// Whether the call returns true in a child process.
template <class Call>
bool holds_in_child(const Call& call) {
  const pid_t child = ::fork();
  if (child == 0) ::_exit(call() ? 0 : 1);
  int status = -1;
  return child > 0 && ::waitpid(child, &status, 0) == child && status == 0;
}

long peak_kilobytes() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

struct stat status_of(const std::string& path) {
  struct stat status{};
  REQUIRE(::stat(path.c_str(), &status) == 0);
  return status;
}

}  // namespace

TEST_CASE("A file of 8 GB is refused from its header and its size") {
  const Folder folder;
  const std::string path = folder / "large";
  const auto write_padded = [&](const std::string& start) {
    std::ofstream(path, std::ios::binary) << start;
    std::filesystem::resize_file(path, std::uintmax_t{8} << 30);  // a hole, which takes no disk
  };
  const Source source(1);
  krng::Pool<> pool(1, 5);
  const std::string of_source = krng::test::as_string(krng::save_bytes(source));
  const std::string of_pool = krng::test::as_string(krng::save_bytes(pool));
  const long before = peak_kilobytes();

  write_padded(of_source);
  KRNG_CHECK_REFUSED("extra bytes", krng::load(path, source));
  write_padded(of_pool + of_pool);
  KRNG_CHECK_REFUSED("extra bytes", krng::load(path, pool));
  write_padded(of_pool.substr(0, 16) + krng::test::u64(std::uint64_t{9} << 30));
  KRNG_CHECK_REFUSED("is cut off", krng::load(path, pool));
  write_padded(of_pool.substr(0, 16) + krng::test::u64(std::uint64_t{7} << 30));
  KRNG_CHECK_REFUSED("holds a Pool, not a Source", krng::load(path, source));
  CHECK(peak_kilobytes() - before < 100'000);
}

TEST_CASE("A pipe is read as a file is, whatever its header promises") {
  const Source saved(1);
  saved.next();
  const std::string whole = krng::test::as_string(krng::save_bytes(saved));
  const auto load_piped = [](const std::string& bytes) {
    int ends[2] = {};
    REQUIRE(::pipe(ends) == 0);
    REQUIRE(::write(ends[1], bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size()));
    ::close(ends[1]);
    const Source source(0);
    const std::string message =
        krng::test::refusal_of([&] { krng::load("/dev/fd/" + std::to_string(ends[0]), source); });
    ::close(ends[0]);
    return message + ", step " + std::to_string(source.step());
  };
  using Catch::Matchers::ContainsSubstring;
  CHECK(load_piped(whole) == "no error, step 1");
  CHECK_THAT(load_piped(whole + 'x'), ContainsSubstring("after the checkpoint, step 0"));
  CHECK_THAT(load_piped(whole.substr(0, 16) + krng::test::u64(std::uint64_t{1} << 60) + "body"),
             ContainsSubstring("is cut off"));
}

TEST_CASE("A save keeps the group, or else admits the owner alone") {
  if (::geteuid() != 0) SKIP("only the superuser can give a file to any group");
  const Folder folder;
  const std::string path = folder / "run.krng";
  krng::save(path, Source(1));
  REQUIRE(::chmod((folder / ".").c_str(), 0777) == 0);
  REQUIRE(::chmod(path.c_str(), 0664) == 0);
  if (::chown(path.c_str(), 1234, 5678) != 0) SKIP("this file system has no other users");
  krng::save(path, Source(2));
  CHECK(status_of(path).st_uid == 1234);
  CHECK(status_of(path).st_gid == 5678);
  CHECK((status_of(path).st_mode & 0777) == 0664);

  CHECK(holds_in_child([&] {
    return ::setgid(4321) == 0 && ::setuid(1234) == 0 &&
           krng::test::refusal_of([&] { krng::save(path, Source(3)); }) == "no error";
  }));
  CHECK(status_of(path).st_gid == 4321);
  CHECK((status_of(path).st_mode & 0777) == 0600);
}

#ifdef __linux__
TEST_CASE("A save keeps the file's access list, and takes none from its folder") {
  // Linux stores a version and then entries of a tag, permissions and an id. This one lets the
  // owner and user 1234 read and write, and the group nothing, although the mode shows 0660.
  const auto entry = [](std::uint32_t tag, std::uint32_t permissions, std::uint32_t id) {
    return u32(tag | permissions << 16) + u32(id);
  };
  const std::string list = u32(2) + entry(1, 6, UINT32_MAX) + entry(2, 6, 1234) +
                           entry(4, 0, UINT32_MAX) + entry(16, 6, UINT32_MAX) +
                           entry(32, 0, UINT32_MAX);
  const auto give_list = [&](const std::string& path, const char* name) {
    return ::setxattr(path.c_str(), name, list.data(), list.size(), 0) == 0;
  };
  const auto list_of = [](const std::string& path) {
    std::string found(100, '\0');
    const ssize_t size = ::getxattr(path.c_str(), "system.posix_acl_access", found.data(), 100);
    return found.substr(0, std::max<ssize_t>(size, 0));
  };
  const Folder folder;
  const std::string listed = folder / "listed";
  const std::string plain = folder / "plain";
  for (const std::string& path : {listed, plain}) krng::save(path, Source(1));
  if (!give_list(listed, "system.posix_acl_access")) SKIP("this file system has no access lists");
  krng::save(listed, Source(2));
  CHECK(list_of(listed) == list);

  REQUIRE(give_list(folder / ".", "system.posix_acl_default"));
  krng::save(plain, Source(2));
  CHECK(list_of(plain).empty());
}
#endif

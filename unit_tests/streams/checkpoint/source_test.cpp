#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <krng/streams/checkpoint.hpp>
#include <string>
#include <thread>
#include <utility>

#include "files.hpp"
#include "records.hpp"

namespace {

using krng::Source;
using krng::Streams;
using krng::test::as_string;
using krng::test::contents;
using krng::test::Folder;
using krng::test::node;
using krng::test::record;
namespace fs = std::filesystem;

const std::string odd_name("\0/\n\xff", 4);

void advance_by(const Source& source, int steps) {
  for (int i = 0; i < steps; ++i) source.next();
}

/// The tree in data/v1_source.krng.
Source example_tree() {
  const Source root(42);
  advance_by(root, 3);
  advance_by(root.split("thermostat"), 5);
  advance_by(root.split("thermostat").split(""), 1);
  root.split(odd_name).seed(7);
  advance_by(root.split(odd_name), 2);
  return root;
}

void check_continues_example(const Source& loaded) {
  const Source fresh(42);
  CHECK(loaded.next() == fresh.at(3));
  CHECK(loaded.split("thermostat").next() == fresh.split("thermostat").at(5));
  CHECK(loaded.split("thermostat").split("").next() == fresh.split("thermostat").split("").at(1));
  CHECK(loaded.split(odd_name).next() == Source(7).at(2));
  CHECK(loaded.split("new").next() == fresh.split("new").at(0));
}

/// Saves in a child process that may write only `limit` bytes of a file. Returns its wait status.
int save_with_limit(const std::string& path, const Source& source, rlim_t limit,
                    void (*at_limit)(int)) {
  const pid_t child = ::fork();
  if (child == 0) {
    const rlimit size{limit, limit};
    if (std::signal(SIGXFSZ, at_limit) == SIG_ERR || ::setrlimit(RLIMIT_FSIZE, &size) != 0) {
      ::_exit(1);
    }
    const std::string message = krng::test::refusal_of([&] { krng::save(path, source); });
    ::_exit(message.find("cannot be written: File too large") != std::string::npos ? 0 : 2);
  }
  int status = 0;
  REQUIRE(child > 0);
  REQUIRE(::waitpid(child, &status, 0) == child);
  return status;
}

}  // namespace

TEST_CASE("A source's bytes are those of the documented format") {
  REQUIRE(krng::test::crc32("123456789") == 0xCBF43926);
  const Source source(1);
  advance_by(source, 258);
  const Source child = source.split("child");
  child.seed(2);
  CHECK(as_string(krng::save_bytes(source)) ==
        record(1, node(0, "", Streams(1), 258) + node(1, "child", Streams(2), 0)));
  CHECK(krng::save_bytes(child).size() == 64);
}

TEST_CASE("A source's file of version 1 still loads") {
  const std::string path = krng::test::kept_file("v1_source.krng");
  const Source loaded(0);
  krng::load(path, loaded);
  check_continues_example(loaded);
  CHECK(as_string(krng::save_bytes(example_tree())) == contents(path));
}

TEST_CASE("A load reaches existing handles, and restarts the children that the file lacks") {
  const Source root(99);
  const Source held = root.split("thermostat");
  const Source extra = root.split("extra").split("below");
  const Source under_reseeded = root.split(odd_name).split("extra");
  for (const Source& source : {held, extra, under_reseeded}) advance_by(source, 11);

  krng::load_bytes(krng::save_bytes(example_tree()), Source(root));
  CHECK(held.step() == 5);
  CHECK(extra.next() == Source(42).split("extra").split("below").at(0));
  CHECK(under_reseeded.next() == Source(7).split("extra").at(0));
  check_continues_example(root);
}

TEST_CASE("A load into a child leaves the rest of its tree alone") {
  const Source root(1);
  advance_by(root, 2);
  const auto bytes = krng::save_bytes(example_tree());
  krng::load_bytes(bytes.data(), bytes.size(), root.split("part"));
  check_continues_example(root.split("part"));
  CHECK(root.next() == Source(1).at(2));
}

TEST_CASE("A bad checkpoint is named, and changes nothing") {
  const std::string good = as_string(krng::save_bytes(example_tree()));
  const std::string top = node(0, "");
  const Source source(5);
  advance_by(source.split("thermostat"), 4);
  const auto before = krng::save_bytes(source);

  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "is empty"},
      {"seed = 42\n", "is not a krng checkpoint"},
      {good + '\0', "extra bytes"},
      {good + good, "extra bytes"},
      {record(1, top, 2), "version 2, and this krng reads version 1: it is from a newer krng"},
      {record(2, top), "holds a Pool, not a Source"},
      {record(99, top), "unknown kind 99"},
      {good.substr(0, 16) + krng::test::u64(UINT64_MAX) + top, "is cut off"},
      {record(1, ""), "past the end"},
      {record(1, top + krng::test::u32(1) + krng::test::u64(UINT64_MAX)), "past the end"},
      {record(1, node(1, "")), "one tree"},
      {record(1, node(0, "named")), "one tree"},
      {record(1, top + top), "one tree"},
      {record(1, top + node(2, "a")), "one tree"},
      {record(1, top + node(1, "a") + node(2, "z") + node(1, "a")), "repeated or out of order"},
      {record(1, top + node(1, "\x80") + node(1, "a")), "repeated or out of order"}};
  for (const auto& bad : cases) KRNG_CHECK_REFUSED(bad.second, krng::load_bytes(bad.first, source));
  KRNG_CHECK_REFUSED("null pointer", krng::load_bytes(nullptr, 64, source));

  for (std::size_t size = 1; size < good.size(); ++size) {
    KRNG_CHECK_REFUSED("is cut off", krng::load_bytes(good.substr(0, size), source));
  }
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
    std::string flipped = good;
    flipped[bit / 8] ^= 1 << bit % 8;
    KRNG_CHECK_REFUSED(bit / 8 < 24 ? "krng::load_bytes" : "checksum",
                       krng::load_bytes(flipped, source));
  }
  CHECK(krng::save_bytes(source) == before);
}

TEST_CASE("A tree 300000 deep is seeded, saved, loaded and destroyed") {
  const auto deepest_below = [](Source source) {
    for (int depth = 0; depth < 300000; ++depth) source = source.split("x");
    return source;
  };
  const Source top(1);
  const Source deepest = deepest_below(top);
  top.seed(2);
  CHECK(deepest.next() == deepest_below(Source(2)).at(0));

  const Source loaded(0);
  krng::load_bytes(krng::save_bytes(top), loaded);
  CHECK(deepest_below(loaded).next() == deepest.next());
  krng::load_bytes(krng::save_bytes(Source(2)), top);
  CHECK(deepest.step() == 0);
}

TEST_CASE("A path may be any kind of string, and its faults are named") {
  const Folder folder;
  const std::string path = folder / "a b\n.krng";
  const Source source(0);
  krng::save(fs::path(path), example_tree());
  krng::load(std::string_view(path), source);
  krng::save(path.c_str(), source);
  krng::load(fs::path(path), source);
  check_continues_example(source);

  KRNG_CHECK_REFUSED("none\" cannot be opened: No such file", krng::load(folder / "none", source));
  KRNG_CHECK_REFUSED("Is a directory", krng::load(folder / ".", source));
  KRNG_CHECK_REFUSED("its folder: No such file", krng::save(folder / "none/file", source));
  KRNG_CHECK_REFUSED("Not a directory", krng::save(path + "/file", source));
  KRNG_CHECK_REFUSED("not a regular file", krng::save(folder / ".", source));
  KRNG_CHECK_REFUSED("path is empty", krng::save("", source));
  KRNG_CHECK_REFUSED("zero byte", krng::save(path + odd_name, source));
  CHECK(folder.entries() == 1);

  REQUIRE(::mkfifo((folder / "pipe").c_str(), 0600) == 0);
  KRNG_CHECK_REFUSED("not a regular file", krng::save(folder / "pipe", source));
  fs::resize_file(path, 0);
  KRNG_CHECK_REFUSED(".krng\" is empty", krng::load(path, source));
  fs::resize_file(path, 1 << 20);
  KRNG_CHECK_REFUSED("is not a krng checkpoint", krng::load(path, source));
}

TEST_CASE("A save follows symbolic links and keeps the file's permissions") {
  const Folder folder;
  fs::create_symlink("real", folder / "link");
  krng::save(folder / "link", Source(1));
  const auto mode = static_cast<fs::perms>(0660);
  fs::permissions(folder / "real", mode);
  krng::save(folder / "link", Source(2));
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(fs::status(folder / "real").permissions() == mode);
  CHECK(contents(folder / "real") == as_string(krng::save_bytes(Source(2))));

  fs::create_symlink("loop", folder / "loop");
  KRNG_CHECK_REFUSED("cannot be written", krng::save(folder / "loop", Source(1)));
  if (::geteuid() != 0) {
    fs::permissions(folder / "real", fs::perms::owner_read);
    KRNG_CHECK_REFUSED("Permission denied", krng::save(folder / "real", Source(1)));
  }
}

TEST_CASE("A save that fails or is killed half way leaves the old file whole") {
  const Folder folder;
  const std::string path = folder / "run.krng";
  krng::save(path, example_tree());
  const std::string old = contents(path);
  const Source large(1);
  large.split(std::string(100000, 'x')).next();

  CHECK(save_with_limit(path, large, 50000, SIG_IGN) == 0);
  CHECK(contents(path) == old);
  CHECK(folder.entries() == 1);

  const int status = save_with_limit(path, large, 50000, [](int) { ::kill(::getpid(), SIGKILL); });
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
  CHECK(contents(path) == old);
  CHECK(folder.entries() == 2);  // the kill came while the temporary file was being written

  krng::save(path, large);
  const Source loaded(0);
  krng::load(path, loaded);
  CHECK(krng::save_bytes(loaded) == krng::save_bytes(large));
}

TEST_CASE("Saves to one path at the same time leave one whole file") {
  const Folder folder;
  const std::string path = folder / "run.krng";
  const auto save_often = [&](std::uint64_t seed) {
    for (int i = 0; i < 5; ++i) krng::save(path, Source(seed));
  };
  std::thread other(save_often, 1);
  save_often(2);
  other.join();
  const Source loaded(0);
  krng::load(path, loaded);
  CHECK((loaded.at(0) == Source(1).at(0) || loaded.at(0) == Source(2).at(0)));
  CHECK(folder.entries() == 1);
}

#ifndef KRNG_UNIT_TESTS_STREAMS_CHECKPOINT_FILES_HPP
#define KRNG_UNIT_TESTS_STREAMS_CHECKPOINT_FILES_HPP

#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <krng/streams/checkpoint_format.hpp>
#include <string>

namespace krng::test {

/// A new folder, removed at the end of the test.
class Folder {
 public:
  Folder() {
    std::string name = std::filesystem::temp_directory_path() / "krng-test-XXXXXX";
    REQUIRE(::mkdtemp(name.data()) != nullptr);
    path_ = name;
  }
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  [[nodiscard]] auto entries() const {
    return std::distance(std::filesystem::directory_iterator(path_), {});
  }

 private:
  std::filesystem::path path_;
};

inline std::string contents(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  REQUIRE(file.is_open());
  return {std::istreambuf_iterator<char>(file), {}};
}

/// A file that a release wrote. These are never written again: every later release must read them.
inline std::string kept_file(const std::string& name) { return KRNG_CHECKPOINT_DATA "/" + name; }

/// The message of the CheckpointError that the call throws, or "no error".
template <class Call>
std::string refusal_of(const Call& call) {
  try {
    call();
  } catch (const CheckpointError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace krng::test

#define KRNG_CHECK_REFUSED(text, ...)                                         \
  CHECK_THAT(krng::test::refusal_of([&] { static_cast<void>(__VA_ARGS__); }), \
             Catch::Matchers::ContainsSubstring(text))

#endif

/// @file
/// `CheckpointError`, the exception of the calls that save and load. The rest of this header is
/// internal: it declares the compiled reader and writer that those calls use.
#ifndef KRNG_STREAMS_CHECKPOINT_FORMAT_HPP
#define KRNG_STREAMS_CHECKPOINT_FORMAT_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <krng/streams/detail/pool_status.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace krng {

/// The exception that says that a checkpoint could not be written or read, or does not fit the
/// object that was to load it. `what()` names the call and the cause.
///
/// @requires Nothing. You can also catch it as a `std::runtime_error`.
/// @cost That of a `std::runtime_error`.
/// @fails Never.
///
/// ```cpp
/// const krng::Source rng(42);
/// try {
///   krng::load("no_such_file.krng", rng);
/// } catch (const krng::CheckpointError& error) {
///   std::printf("starting afresh: %s\n", error.what());  // rng is unchanged
/// }
/// ```
class CheckpointError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

template <class T>
inline constexpr bool is_path = std::is_constructible_v<std::string, const T&>;

// NOLINTBEGIN(google-explicit-constructor)

/// Accepts any kind of string or a std::filesystem::path. It does not name that type, so that no
/// user has to compile `<filesystem>`.
struct PathArgument {
  template <class Path, std::enable_if_t<is_path<Path>, int> = 0>
  PathArgument(const Path& path) : text(path) {}

  std::string text;
};

/// Accepts one path, a braced list of paths or a container of them.
struct PathsArgument {
  PathsArgument(std::initializer_list<PathArgument> paths) : list(paths) {}

  template <class Path, std::enable_if_t<is_path<Path>, int> = 0>
  PathsArgument(const Path& path) : list{path} {}

  template <class Paths,
            std::enable_if_t<!is_path<Paths> && is_path<typename Paths::value_type>, int> = 0>
  PathsArgument(const Paths& paths) : list(paths.begin(), paths.end()) {}

  std::vector<PathArgument> list;
};

/// Where a checkpoint is read from: some files, or bytes in memory.
struct CheckpointInput {
  CheckpointInput(const PathsArgument& paths) : files(&paths.list) {}
  CheckpointInput(const void* bytes, std::size_t count) : data(bytes), size(count) {}

  [[nodiscard]] const char* call() const {
    return files != nullptr ? "krng::load" : "krng::load_bytes";
  }

  const std::vector<PathArgument>* files = nullptr;
  const void* data = nullptr;
  std::size_t size = 0;
};

// NOLINTEND(google-explicit-constructor)

enum class RecordKind : std::uint32_t { source = 1, pool = 2, tally = 3, drop_in = 4 };

/// These tell what a checkpoint holds from its first bytes, and check nothing more. What is not a
/// checkpoint, or cannot be read twice, counts as a source, whose reader then finds any fault.
RecordKind kind_in(const CheckpointInput& input);
std::string engine_in(const CheckpointInput& pool);

/// How a checkpoint stores an engine's slots: the engine's name, the number of 32-bit words in a
/// slot, and a check of a slot that was read.
struct SlotFormat {
  const char* engine;
  std::uint32_t words;
  bool (*is_valid)(const std::uint32_t* state);
};

/// A pool's contents on the host.
struct PoolImage {
  Streams family;  // the Streams that seeded the pool
  IdRange ids;
  std::vector<std::uint32_t> words;
  std::vector<std::uint32_t> reserve = {};  // the slots kept beyond its size, if it has shrunk
  /// The ids that other pools are known to have had, and whose slots this pool lacks. The ranges
  /// are in the order in which a growing pool would meet them.
  std::vector<IdRange> others = {};
};

std::vector<std::byte> encode_source(const Source& source);
void load_source(const CheckpointInput& input, const Source& source);

std::vector<std::byte> encode_pool(const SlotFormat& format, const PoolImage& image);

/// Returns the slots with the wanted ids, or all the saved slots if `wanted` is null, and checks
/// each of them.
PoolImage load_pool(const CheckpointInput& input, const SlotFormat& format, const IdRange* wanted);

/// Writes the bytes to a file. If that fails, the old file is left whole.
void write_checkpoint(const std::string& path, const std::vector<std::byte>& bytes);

}  // namespace detail
}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

// Follows a program's allocations and launches, and writes its trace. It is a part of the core, so
// it reaches the Views' memory through TracedMemory.
#ifndef KRNG_TRACE_DETAIL_RECORDER_HPP
#define KRNG_TRACE_DETAIL_RECORDER_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <krng/trace/detail/format.hpp>
#include <memory>
#include <string_view>
#include <vector>

namespace krng::detail {

/// An allocation, and the copy that tells what has changed in it. Both are aligned for words.
struct TracedBlock {
  unsigned char* data;
  unsigned char* shadow;
  std::uint64_t size;
  bool is_on_host;
};

struct TracedChange {
  TraceDigests digests;     // what to add to the first three, and the last two themselves
  std::uint64_t words = 0;  // how many changed
};

class TracedMemory {
 public:
  virtual ~TracedMemory() = default;

  /// Waits for all work, and throws if the tool's callbacks have been replaced.
  virtual void wait() = 0;
  virtual void clear(unsigned char* data, std::uint64_t size, bool is_on_host) = 0;
  virtual unsigned char* new_shadow(std::uint64_t size, bool is_on_host) = 0;
  virtual void free_shadow(const TracedBlock& block) = 0;
  virtual void copy_to_host(const TracedBlock& block, unsigned char* out) = 0;
  /// Brings the shadows up to date. The blocks are all on the host, or all not.
  virtual std::vector<TracedChange> scan(const std::vector<TracedBlock>& blocks) = 0;
};

/// Whether KRNG_TRACE names a file.
bool is_trace_wanted();

/// The bytes that the host's allocator has set aside for a block.
std::size_t bytes_in_host_block(const void* block);

/// Its functions must not be called at the same time.
class TraceRecorder {
 public:
  /// Reads the settings from the environment, and starts the file.
  static std::unique_ptr<TraceRecorder> start(TracedMemory& memory, std::string_view backend,
                                              std::initializer_list<std::string_view> left_out);
  virtual ~TraceRecorder() = default;

  virtual void begin_kernel(std::string_view label) = 0;
  virtual void begin_copy(const void* destination) = 0;
  virtual void end() = 0;
  virtual void push_region(std::string_view name) = 0;
  virtual void pop_region() = 0;
  virtual void allocate(std::string_view label, const TracedBlock& block) = 0;
  virtual void deallocate(const void* data) = 0;
  /// Ends the file, to show that the run did not crash.
  virtual void finish() = 0;
};

}  // namespace krng::detail

#endif

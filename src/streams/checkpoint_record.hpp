// Writes and reads *records*, of which every checkpoint is made. A record is a header, a body of
// little-endian fields, and a checksum. A `family` field is a Streams.
#ifndef KRNG_SRC_STREAMS_CHECKPOINT_RECORD_HPP
#define KRNG_SRC_STREAMS_CHECKPOINT_RECORD_HPP

#include <cstddef>
#include <cstdint>
#include <functional>
#include <krng/streams/checkpoint_format.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace krng::detail {

/// Whether records of a kind have slots. Only those can be joined end to end.
inline bool has_slots(RecordKind kind) {
  return kind == RecordKind::pool || kind == RecordKind::drop_in;
}

inline constexpr std::size_t record_header_size = 24;
inline constexpr std::size_t record_checksum_size = 4;

/// Whether bytes, however few, could be the start of a checkpoint.
bool starts_like_record(const std::byte* data, std::size_t size);

class RecordWriter {
 public:
  explicit RecordWriter(RecordKind kind, std::uint32_t version = 1);

  void put32(std::uint32_t value);
  void put64(std::uint64_t value);
  void put_family(const Streams& family);
  void put_text(std::string_view text);
  void put_words(const std::vector<std::uint32_t>& words);

  /// Appends `count` bytes for put64_at to fill in, and returns the offset of the first.
  std::size_t leave_room(std::size_t count);
  void put64_at(std::size_t offset, std::uint64_t value);

  [[nodiscard]] std::vector<std::byte> finish() &&;

 private:
  std::byte* grow(std::size_t count);

  std::vector<std::byte> bytes_;
};

/// Reads bytes that may be damaged or malicious. Every method either stays within them or throws.
class RecordReader {
 public:
  /// `subject` is the start of each error message, such as `krng::load: "run.krng"`.
  RecordReader(const std::byte* data, std::size_t size, std::string subject);

  /// Checks the header of the next record, moves past it, and returns the length of the body. The
  /// whole record must fit in `room` bytes, but this reader needs to hold only the header.
  std::uint64_t open_header(RecordKind kind, std::uint64_t room);

  /// Checks the header and the checksum of the next record, moves past the record, and returns a
  /// reader of its body.
  RecordReader open(RecordKind kind);

  std::uint32_t get32();
  std::uint64_t get64();
  Streams get_family();
  std::string_view get_text();
  std::vector<std::uint32_t> get_words(std::size_t count);
  void skip(std::uint64_t count) { take(count); }

  /// The version of the record that was opened last, or whose body this is.
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] std::size_t remaining() const { return size_; }
  [[nodiscard]] bool at_record() const { return starts_like_record(data_, size_); }
  [[noreturn]] void fail(const std::string& predicate) const;

 private:
  const std::byte* take(std::uint64_t count);

  const std::byte* data_;
  std::size_t size_;
  std::string subject_;
  std::uint32_t version_ = 0;
};

/// Checks each record of the input, and passes its body to `visit`. It holds one file at a time in
/// memory. Only a kind that has slots may have several records.
void for_each_record(const CheckpointInput& input, RecordKind kind,
                     const std::function<void(RecordReader)>& visit);

/// Returns a reader of the input's first bytes from `offset` on, which it keeps in `start`.
RecordReader peek(const CheckpointInput& input, std::size_t offset, std::vector<std::byte>& start);

}  // namespace krng::detail

#endif

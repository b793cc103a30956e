#include "checkpoint_record.hpp"

#include <array>
#include <cstring>
#include <krng/streams/checkpoint_format.hpp>
#include <utility>

namespace krng::detail {
namespace {

// As in PNG's signature, the high bit and the line ends are there to reveal a file that was
// corrupted by a transfer in text mode.
constexpr std::string_view signature = "\x89KRNG\r\n\x1a";
constexpr std::size_t length_offset = 16;

template <class Word>
void store(std::byte* to, Word value) {
  for (std::size_t i = 0; i < sizeof(Word); ++i) to[i] = static_cast<std::byte>(value >> (8 * i));
}

template <class Word>
Word fetch(const std::byte* from) {
  Word value = 0;
  for (std::size_t i = 0; i < sizeof(Word); ++i) value |= static_cast<Word>(from[i]) << (8 * i);
  return value;
}

/// Entry [k][b] is the remainder of the byte b followed by k zero bytes.
using CrcTables = std::array<std::array<std::uint32_t, 256>, 8>;

CrcTables make_crc_tables() {
  CrcTables tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xEDB88320U : 0);
      table[byte] = crc;
    }
  }
  return tables;
}

/// The CRC-32 of zlib and PNG, eight bytes at a time.
std::uint32_t crc32(const std::byte* data, std::size_t size) {
  static const CrcTables tables = make_crc_tables();
  std::uint32_t crc = 0xFFFFFFFFU;
  for (; size >= 8; data += 8, size -= 8) {
    const std::uint64_t word = fetch<std::uint64_t>(data) ^ crc;
    crc = 0;
    for (int i = 0; i < 8; ++i) crc ^= tables[7 - i][(word >> (8 * i)) & 0xFF];
  }
  for (; size > 0; ++data, --size) {
    crc = (crc >> 8) ^ tables[0][(crc ^ static_cast<std::uint32_t>(*data)) & 0xFF];
  }
  return ~crc;
}

std::string name_of(RecordKind kind) {
  if (kind == RecordKind::source) return "a Source";
  if (kind == RecordKind::pool) return "a Pool";
  if (kind == RecordKind::tally) return "a Tally";
  if (kind == RecordKind::drop_in) return "a drop-in pool";
  return "an object of unknown kind " + std::to_string(static_cast<std::uint32_t>(kind));
}

}  // namespace

bool starts_like_record(const std::byte* data, std::size_t size) {
  const std::string_view start = signature.substr(0, size);
  return start == std::string_view(reinterpret_cast<const char*>(data), start.size());
}

RecordWriter::RecordWriter(RecordKind kind, std::uint32_t version) {
  std::memcpy(grow(signature.size()), signature.data(), signature.size());
  put32(version);
  put32(static_cast<std::uint32_t>(kind));
  put64(0);
}

std::byte* RecordWriter::grow(std::size_t count) {
  bytes_.resize(bytes_.size() + count);
  return bytes_.data() + bytes_.size() - count;
}

void RecordWriter::put32(std::uint32_t value) { store(grow(4), value); }
void RecordWriter::put64(std::uint64_t value) { store(grow(8), value); }

void RecordWriter::put_family(const Streams& family) {
  put64(family.key());
  put64(family.mask());
}

void RecordWriter::put_text(std::string_view text) {
  put64(text.size());
  if (!text.empty()) std::memcpy(grow(text.size()), text.data(), text.size());
}

void RecordWriter::put_words(const std::vector<std::uint32_t>& words) {
  const std::size_t start = leave_room(4 * words.size());
  std::byte* const to = bytes_.data() + start;
  for (std::size_t i = 0; i < words.size(); ++i) store(to + 4 * i, words[i]);
}

std::size_t RecordWriter::leave_room(std::size_t count) {
  // Reserve room for the checksum too, or appending its four bytes would double the allocation.
  bytes_.reserve(bytes_.size() + count + record_checksum_size);
  grow(count);
  return bytes_.size() - count;
}

void RecordWriter::put64_at(std::size_t offset, std::uint64_t value) {
  store(&bytes_[offset], value);
}

std::vector<std::byte> RecordWriter::finish() && {
  store<std::uint64_t>(bytes_.data() + length_offset, bytes_.size() - record_header_size);
  put32(crc32(bytes_.data(), bytes_.size()));
  return std::move(bytes_);
}

RecordReader::RecordReader(const std::byte* data, std::size_t size, std::string subject)
    : data_(data), size_(size), subject_(std::move(subject)) {
  if (data == nullptr && size != 0) fail("is a null pointer");
}

std::uint64_t RecordReader::open_header(RecordKind kind, std::uint64_t room) {
  if (size_ == 0) fail("is empty");
  if (!starts_like_record(data_, size_)) fail("is not a krng checkpoint");
  if (size_ < record_header_size) fail("is cut off within its header");
  skip(signature.size());

  version_ = get32();
  const auto found = static_cast<RecordKind>(get32());
  const std::uint32_t newest = has_slots(found) || found == RecordKind::tally ? 2 : 1;
  if (version_ == 0 || version_ > newest) {
    fail("has format version " + std::to_string(version_) + ", and this krng reads " +
         (newest == 1 ? "version 1" : "versions 1 and 2") +
         ": it is from a newer krng, or damaged");
  }
  if (found != kind) fail("holds " + name_of(found) + ", not " + name_of(kind));
  const std::uint64_t length = get64();
  const std::uint64_t rest = room - record_header_size;
  if (rest < record_checksum_size || length > rest - record_checksum_size) {
    fail("is cut off: its header promises " + std::to_string(length) +
         " bytes and a checksum, but " + std::to_string(rest) + " bytes follow");
  }
  return length;
}

RecordReader RecordReader::open(RecordKind kind) {
  const std::byte* const start = data_;
  const std::uint64_t length = open_header(kind, size_);
  const std::byte* const body = take(length);
  if (get32() != crc32(start, record_header_size + length))
    fail("is damaged: its checksum is wrong");
  RecordReader reader(body, static_cast<std::size_t>(length), subject_);
  reader.version_ = version_;
  return reader;
}

const std::byte* RecordReader::take(std::uint64_t count) {
  if (count > size_) fail("is malformed: a field runs past the end");
  size_ -= count;
  return std::exchange(data_, data_ + count);
}

std::uint32_t RecordReader::get32() { return fetch<std::uint32_t>(take(4)); }
std::uint64_t RecordReader::get64() { return fetch<std::uint64_t>(take(8)); }

Streams RecordReader::get_family() {
  const std::uint64_t key = get64();
  return Streams::from_bits(key, get64());
}

std::string_view RecordReader::get_text() {
  const std::uint64_t length = get64();
  return {reinterpret_cast<const char*>(take(length)), static_cast<std::size_t>(length)};
}

std::vector<std::uint32_t> RecordReader::get_words(std::size_t count) {
  const std::byte* const from = take(count <= size_ / 4 ? 4 * count : UINT64_MAX);
  std::vector<std::uint32_t> words(count);
  for (std::size_t i = 0; i < count; ++i) words[i] = fetch<std::uint32_t>(from + 4 * i);
  return words;
}

void RecordReader::fail(const std::string& predicate) const {
  throw CheckpointError(subject_ + ' ' + predicate);
}

}  // namespace krng::detail

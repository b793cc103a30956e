// Checkpoints built by hand from docs/specification.md, with none of the library's code.
#ifndef KRNG_UNIT_TESTS_STREAMS_CHECKPOINT_RECORDS_HPP
#define KRNG_UNIT_TESTS_STREAMS_CHECKPOINT_RECORDS_HPP

#include <cstddef>
#include <cstdint>
#include <krng/streams/streams.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace krng::test {

inline std::string little_endian(std::uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

inline std::string u32(std::uint32_t value) { return little_endian(value, 4); }
inline std::string u64(std::uint64_t value) { return little_endian(value, 8); }
inline std::string text(const std::string& bytes) { return u64(bytes.size()) + bytes; }
inline std::string family(const Streams& streams) {
  return u64(streams.key()) + u64(streams.mask());
}

inline std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = 0xFFFFFFFF;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (0xEDB88320 * (crc & 1));
  }
  return ~crc;
}

inline std::string record(std::uint32_t kind, const std::string& body, std::uint32_t version = 1) {
  const std::string bytes = "\x89KRNG\r\n\x1a" + u32(version) + u32(kind) + text(body);
  return bytes + u32(crc32(bytes));
}

inline std::string node(std::uint32_t depth, const std::string& name, const Streams& root = {},
                        std::uint64_t step = 0) {
  return u32(depth) + text(name) + family(root) + u64(step);
}

inline std::string as_string(const std::vector<std::byte>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace krng::test

#endif

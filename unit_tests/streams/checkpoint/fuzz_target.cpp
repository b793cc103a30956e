// The target of fuzz_test.cpp, and of libFuzzer. It launches no kernel, so it needs Kokkos' headers
// but not its library.
//
// This runs it for longer than ctest does, where $KOKKOS is the folder of those headers:
//
//     clang++ -std=c++20 -fopenmp -O1 -g -fsanitize=fuzzer,address,undefined
//       -fno-sanitize-recover=all -Iinclude -isystem "$KOKKOS" -o fuzz
//       unit_tests/streams/checkpoint/fuzz_target.cpp src/{streams,compat}/checkpoint_*.cpp
//       src/streams/{pool_assembler,source}.cpp src/base/{file_access,process_wide,require}.cpp
//     mkdir corpus && ./fuzz -max_total_time=60 corpus unit_tests/streams/checkpoint/data
#include "fuzz_target.hpp"

#include <unistd.h>

#include <cstdio>
#include <krng/compat/detail/drop_in_image.hpp>
#include <krng/streams/checkpoint_format.hpp>
#include <stdexcept>

#include "records.hpp"

namespace krng::test {
namespace {

void promise(bool kept, const char* what) {
  if (!kept) throw std::logic_error(what);
}

bool load_as_source(const std::vector<std::byte>& bytes) {
  const Source source(1);
  const auto before = detail::encode_source(source);
  try {
    detail::load_source({bytes.data(), bytes.size()}, source);
  } catch (const CheckpointError&) {
    promise(detail::encode_source(source) == before, "a failed load changed the source");
    return false;
  }
  promise(detail::encode_source(source) == bytes, "a source saves other bytes than it loaded");

  const Source grown(2);
  grown.split("thermostat").split("extra").next();
  detail::load_source({bytes.data(), bytes.size()}, grown);
  promise(grown.split("thermostat").split("extra").next() ==
              source.split("thermostat").split("extra").next(),
          "a source remembers its past after a load");
  return true;
}

bool load_as_pool(const std::vector<std::byte>& bytes, const detail::SlotFormat& format,
                  const detail::IdRange* wanted) {
  detail::PoolImage image;
  try {
    image = detail::load_pool({bytes.data(), bytes.size()}, format, wanted);
  } catch (const CheckpointError&) {
    return false;
  }
  promise(image.ids.count <= bytes.size() && image.words.size() == image.ids.count * format.words,
          "a pool has not as many states as ids");
  promise(
      wanted == nullptr || (image.ids.first == wanted->first && image.ids.count == wanted->count),
      "a pool got other ids than its own");
  for (std::size_t word = 0; word < image.words.size(); word += format.words) {
    promise(format.is_valid(&image.words[word]), "a pool got an impossible state");
  }
  const auto again = detail::encode_pool(format, image);
  const auto loaded = detail::load_pool({again.data(), again.size()}, format, nullptr);
  promise(detail::encode_pool(format, loaded) == again,
          "a loaded pool does not survive another save");
  return true;
}

bool load_as_drop_in(const std::vector<std::byte>& bytes, const detail::WantedStates& wanted) {
  detail::DropInImage image;
  try {
    image = detail::load_drop_in({bytes.data(), bytes.size()}, wanted);
  } catch (const CheckpointError&) {
    return false;
  }
  promise(image.reseeded.empty() || image.reseeded.rbegin()->first < image.drawn.size(),
          "a drop-in got a reseeded state that it does not have");
  const auto again = detail::encode_drop_in(image);
  promise(detail::encode_drop_in(detail::load_drop_in({again.data(), again.size()}, {})) == again,
          "a loaded drop-in does not survive another save");
  return true;
}

/// The path of a file that has no name of its own, and now holds the bytes.
std::string in_a_file(const std::string& bytes) {
  static std::FILE* const file = std::tmpfile();
  const int number = ::fileno(file);
  promise(::ftruncate(number, 0) == 0 &&
              ::pwrite(number, bytes.data(), bytes.size(), 0) == static_cast<ssize_t>(bytes.size()),
          "the temporary file cannot be written");
  return "/dev/fd/" + std::to_string(number);
}

template <class Load>
bool succeeds(const Load& load) {
  try {
    load();
  } catch (const CheckpointError&) {
    return false;
  }
  return true;
}

}  // namespace

std::string with_checksums(std::string bytes) {
  for (std::size_t start = 0; bytes.size() - start >= 28;) {
    std::uint64_t length = 0;
    for (int i = 23; i >= 16; --i)
      length = length << 8 | static_cast<std::uint8_t>(bytes[start + i]);
    if (length > bytes.size() - start - 28) {
      length = bytes.size() - start - 28;
      bytes.replace(start + 16, 8, u64(length));
    }
    const std::uint32_t checksum = crc32(std::string_view(bytes).substr(start, 24 + length));
    bytes.replace(start + 24 + length, 4, u32(checksum));
    start += 28 + length;
  }
  return bytes;
}

int load_every_way(const std::string& bytes) {
  // An allocation of the exact size, so that a sanitizer sees a read past the end.
  const auto* const data = reinterpret_cast<const std::byte*>(bytes.data());
  const std::vector<std::byte> exact(data, data + bytes.size());
  const detail::SlotFormat formats[] = {
      {"philox4x32", 2, [](const std::uint32_t* /*state*/) { return true; }},
      {"xorwow", 6, [](const std::uint32_t* state) { return state[5] != 0; }}};
  const detail::IdRange ranges[] = {{103, 8}, {UINT64_MAX, 3}, {0, 0}};

  int accepted = load_as_source(exact) ? 1 : 0;
  const std::string path = in_a_file(bytes);
  promise(succeeds([&] { detail::load_source(detail::PathsArgument(path), Source(1)); }) ==
              (accepted == 1),
          "a source's file and its bytes get different verdicts");
  for (const detail::SlotFormat& format : formats) {
    const bool is_pool = load_as_pool(exact, format, nullptr);
    promise(succeeds([&] { detail::load_pool(detail::PathsArgument(path), format, nullptr); }) ==
                is_pool,
            "a pool's file and its bytes get different verdicts");
    accepted += is_pool ? 1 : 0;
    for (const auto& range : ranges) accepted += load_as_pool(exact, format, &range) ? 1 : 0;
  }
  for (const detail::WantedStates& wanted :
       {detail::WantedStates{}, {true, false, {0, 3}}, {true, true, {5, 1}}}) {
    accepted += load_as_drop_in(exact, wanted) ? 1 : 0;
  }
  return accepted;
}

}  // namespace krng::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  krng::test::load_every_way(bytes);
  krng::test::load_every_way(krng::test::with_checksums(bytes));
  return 0;
}

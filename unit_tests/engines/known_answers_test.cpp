// Published vectors, and words recorded from the vendors' libraries.
#include <array>
#include <krng/engines.hpp>
#include <krng/streams/streams.hpp>

#include "support/spaces.hpp"
#include "words.hpp"

#if __has_include(<Random123/philox.h>)
#include <Random123/philox.h>
#endif

namespace krng::test {
namespace {

using Words = std::vector<std::uint64_t>;

template <class Engine>
Words first_words(Engine engine, std::size_t count) {
  Words words(count);
  for (std::uint64_t& word : words) word = engine();
  return words;
}

TEST_CASE("Philox gives the vectors of Random123's kat_vectors") {
  CHECK(first_words(Philox4x32(0), 4) == Words{0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8});
  CHECK(first_words(Philox4x32::at_block(UINT64_MAX, UINT64_MAX, UINT64_MAX), 4) ==
        Words{0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD});
  CHECK(first_words(
            Philox4x32::at_block(0x299F31D0A4093822, 0x0370734413198A2E, 0x85A308D3243F6A88), 4) ==
        Words{0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1});
}

TEST_CASE("Philox's 10000th word is that of C++26's philox4x32") {
  CHECK(first_words(Philox4x32(), 10000).back() == 1955073260);
  CHECK(Philox4x32(20111115, 0, 9999)() == 1955073260);
}

#if __has_include(<Random123/philox.h>)
TEMPLATE_LIST_TEST_CASE("Philox equals Random123", "", Spaces) {
  const auto low = [](std::uint64_t x) { return static_cast<std::uint32_t>(x); };
  Words expected;
  for (const auto& [seed, stream, offset] : many_starts()) {
    for (int k = 0; k < words_per_start; ++k) {
      const std::uint64_t n = offset / 4 + (offset % 4 + k) / 4;
      const auto block = r123::Philox4x32()(
          {{low(n), low(n >> 32), low(stream), low(stream >> 32)}}, {{low(seed), low(seed >> 32)}});
      expected.push_back(block[(offset + k) % 4]);
    }
  }
  CHECK(words_on<TestType, Philox4x32>(many_starts()) == expected);
}
#endif

template <class Space, class Engine>
void check_pinned(const Words& expected) {
  const Words words =
      words_on<Space, Engine>({{0, 0, 0}, {0xFEDCBA9876543210, 0x123456789, 0xABCDEF0123}});
  const std::uint64_t* const far = &words[words_per_start];
  CHECK(Words{words[0], words[1], words[2], far[0], far[1], far[2]} == expected);
}

TEMPLATE_LIST_TEST_CASE("words recorded from cuRAND of CUDA 13.0 and rocRAND 5.3.3", "", Spaces) {
  check_pinned<TestType, Philox4x32>(
      {0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x32B38C54, 0x7751521B, 0xCD0009AD});
  check_pinned<TestType, Xorwow>(
      {0xBD7F03B6, 0x703E556D, 0x845AF0C5, 0xA4B6FAB7, 0x7597024C, 0xDADA543B});
  check_pinned<TestType, Mrg32k3a>(
      {0x2083CD07, 0x518B05C4, 0x4F26D091, 0x531429ED, 0xCA9971FC, 0x9F003ADD});
  check_pinned<TestType, RocrandXorwow>(
      {0x62D407DF, 0x25C6A450, 0xA7994A36, 0x953E2EEC, 0x8D952A7B, 0x0A0EAAC4});
  check_pinned<TestType, RocrandMrg32k3a>(
      {0xB776A57C, 0x259EFCEF, 0xA004BEAD, 0xF7D69D43, 0x43699141, 0x875FABDF});
}

// From the test data of the project xoshiro-fortran (DSCF-1224), for the state (0, 0, 0, 1).
TEST_CASE("Xoshiro256pp gives the reference outputs, also after a jump and a long jump") {
  const auto start = Xoshiro256pp::from_state({0, 0, 0, 0, 0, 0, 1, 0});
  CHECK(first_words(start, 3) == Words{0x800000, 0x800011, 0x0002200000800011});
  CHECK(first_words(start, 10).back() == 0x8C88BA4680B20495);
  Xoshiro256pp engine = start;
  engine.jump();
  CHECK(first_words(engine, 2) == Words{0x88F9A31AFDB439F5, 0x38134A20DFA1A232});
  engine = start;
  engine.long_jump();
  CHECK(first_words(engine, 2) == Words{0x846AF7DBE1FA32BE, 0x1033C1FBB3AEC9B2});
}

TEST_CASE("Xoshiro256pp expands a seed by SplitMix64") {
  const auto state = Xoshiro256pp(0).state();
  CHECK(Words{state[1], state[0], state[3], state[2]} ==
        Words{0xE220A839, 0x7B1DCDAF, 0x6E789E6A, 0xA1B965F4});
}

}  // namespace
}  // namespace krng::test

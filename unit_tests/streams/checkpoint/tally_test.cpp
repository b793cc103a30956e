#include <cmath>
#include <krng/sums/tally.hpp>
#include <string>
#include <vector>

#include "files.hpp"
#include "records.hpp"
#include "support/events.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using HostBins = Tally<double, Kokkos::HostSpace>;

/// Word 18 of a double's bin counts units of 2^-30, and word 37 holds the infinities.
std::string tally_record(const std::string& words, std::uint64_t used = 1ULL << 18 | 1ULL << 37) {
  return record(3, u64(3) + u64(0) + u32(8) + u64(used) + words);
}

std::string kept_tally_words() {
  return u64(3ULL << 29) + u64(0 - (2ULL << 30)) + u64(0) + u64(0) + u64(0) + u64(2);
}

TEST_CASE("A tally's checkpoint has the documented bytes, whatever the order of its values") {
  const HostBins tally("bins", 3);
  for (const double x : {1e300, 1.0, 0.1, -1e300, 0.5, -0.1}) tally.add(0, x);
  tally.add(1, -2);
  tally.add(2, -HUGE_VAL);
  CHECK(as_string(save_bytes(tally)) == tally_record(kept_tally_words()));
}

TEMPLATE_LIST_TEST_CASE("A tally's file of version 1 loads on any space", "", Spaces) {
  const Tally<double, TestType> tally("bins", 3);
  load(kept_file("v1_tally.krng"), tally);
  CHECK(as_string(save_bytes(tally)) == tally_record(kept_tally_words()));
  CHECK(to_vector(tally.values()) == std::vector<double>{1.5, -2, -HUGE_VAL});
}

TEST_CASE("A tally goes on from its file with what rounding would have lost") {
  const Folder folder;
  const Tally<float, Kokkos::HostSpace> saved("saved", 2, 100);
  saved.add(1, 64);
  saved.add(1, -0x1p-80F);
  save(folder / "tally", saved);
  const Tally<float, Kokkos::HostSpace> loaded("loaded", 2, 100);
  loaded.add(0, 7);
  load(folder / "tally", loaded);
  loaded.add(1, -64);
  CHECK(to_vector(loaded.values()) == std::vector<float>{0, -0x1p-80F});
}

TEMPLATE_LIST_TEST_CASE("A large tally passes through a small window", "", Spaces) {
  constexpr int bins = 50'001;
  const HostBins saved("saved", bins);
  std::vector<double> expected(bins);
  for (int bin = 0; bin < bins; ++bin)
    saved.add(bin, expected[bin] = bin < 45'000 ? -bin : 1e-40 * bin);
  const Tally<double, TestType> loaded("loaded", bins);
  const Events events = events_of([&] {
    load_bytes(save_bytes(saved), loaded);
    CHECK(save_bytes(loaded) == save_bytes(saved));
  });
  CHECK(events.bytes_allocated < 304 * bins / 2);
  CHECK(to_vector(loaded.values()) == expected);
}

TEST_CASE("A tally whose range is too wide says so in its checkpoint") {
  const std::string bytes =
      record(3, u64(1) + u64(0x7FE0000000000000) + u32(8) + u64(1ULL << 63), 2);
  const HostBins tally("bins", 1, 0x1p1023);
  tally.add(0, 1);
  CHECK(as_string(save_bytes(tally)) == bytes);
  CHECK(contents(kept_file("v2_tally_too_wide.krng")) == bytes);
}

TEST_CASE("A checkpoint that does not suit a tally is refused, and changes nothing") {
  const HostBins tally("bins", 3);
  tally.add(0, 7);
  const std::string words = kept_tally_words();
  const std::string good = tally_record(words);
  KRNG_CHECK_REFUSED("holds 4 bins of double with no range, but the Tally has 3 bins",
                     load_bytes(save_bytes(HostBins("other", 4)), tally));
  KRNG_CHECK_REFUSED("with the range 2.5",
                     load_bytes(save_bytes(HostBins("other", 3, 2.5)), tally));
  KRNG_CHECK_REFUSED("3 bins of float",
                     load_bytes(save_bytes(Tally<float, Kokkos::HostSpace>("other", 3)), tally));
  KRNG_CHECK_REFUSED("a Source", load_bytes(save_bytes(Source(1)), tally));
  KRNG_CHECK_REFUSED("a Tally", load_bytes(good, Source(1)));
  KRNG_CHECK_REFUSED("extra bytes", load_bytes(good + good, tally));
  KRNG_CHECK_REFUSED("a word that a bin lacks", load_bytes(tally_record(words, 1ULL << 38), tally));
  KRNG_CHECK_REFUSED("more words than bins", load_bytes(tally_record(words + u64(0)), tally));
  KRNG_CHECK_REFUSED("malformed", load_bytes(tally_record(words.substr(8)), tally));
  KRNG_CHECK_REFUSED("unknown flags", load_bytes(tally_record(words.substr(8) + u64(4)), tally));
  for (std::size_t i = 0; i < good.size(); ++i) {
    std::string damaged = good;
    damaged[i] ^= 4;
    CHECK(refusal_of([&] { load_bytes(damaged, tally); }) != "no error");
    CHECK(refusal_of([&] { load_bytes(good.substr(0, i), tally); }) != "no error");
  }
  CHECK(tally.value(0) == 7);
}

}  // namespace
}  // namespace krng::test

#include <krng/engines/philox.hpp>
#include <string>
#include <vector>

#include "files.hpp"
#include "fuzz_target.hpp"
#include "records.hpp"

namespace {

void mutate(std::string& bytes, krng::Philox4x32& random) {
  constexpr std::uint64_t edges[] = {0, 1, 2, 100, 1000, 1ULL << 32, 1ULL << 63, UINT64_MAX};
  const std::size_t at = random() % bytes.size();
  const std::size_t length = 1 + random() % 48;
  switch (random() % 5) {
    case 0: bytes[at] ^= 1 << random() % 8; break;
    case 1: bytes[at] += random() % 2 == 0 ? 1 : -1; break;
    case 2: bytes.replace(at, 8, krng::test::u64(edges[random() % 8])); break;
    case 3: bytes.erase(at + 1, length); break;
    default: bytes.insert(at, bytes.substr(random() % bytes.size(), length));
  }
}

}  // namespace

TEST_CASE("Mutated checkpoints load consistently or are refused") {
  std::vector<std::string> seeds;
  for (const char* name : {"v1_source.krng", "v1_pool_philox4x32.krng", "v1_pool_xorwow.krng",
                           "v1_pool_shrunk.krng", "v1_drop_in.krng", "v2_pool_shrunk.krng"}) {
    seeds.push_back(krng::test::contents(krng::test::kept_file(name)));
  }
  // The Philox pool again, followed by its next seven ids.
  seeds.push_back(seeds[1] + std::string(seeds[1]).replace(62, 8, krng::test::u64(107)));

  constexpr int rounds = 1000;
  krng::Philox4x32 random(1);
  for (const std::string& seed : seeds) {
    REQUIRE(krng::test::load_every_way(krng::test::with_checksums(seed)) > 0);
    int accepted = 0;
    for (int round = 0; round < rounds; ++round) {
      std::string bytes = seed;
      for (int edits = 1 + round % 3; edits > 0; --edits) mutate(bytes, random);
      if (round % 8 != 0) bytes = krng::test::with_checksums(bytes);
      accepted += krng::test::load_every_way(bytes) > 0 ? 1 : 0;
    }
    // Both outcomes are common only if the mutations get past the checksum.
    CHECK(accepted > rounds / 40);
    CHECK(accepted < rounds * 9 / 10);
  }
}

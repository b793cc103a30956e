// Seeded damage to each kind of file that the krng program reads.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <data_folder.hpp>
#include <fstream>
#include <iterator>
#include <random>
#include <set>
#include <string>

#include "fuzz_readers.hpp"

namespace {

using krng::test::compare_every_way;
using krng::test::Outcome;

std::string sample(const std::string& name) {
  std::ifstream file(data_folder + ('/' + name), std::ios::binary);
  REQUIRE(file);
  return {std::istreambuf_iterator<char>(file), {}};
}

void mutate(std::string& bytes, std::mt19937& random) {
  constexpr const char* tokens[] = {
      "\n", "\r", " ", "#",    ",",       "(",        ")",          "'",
      ":",  "-",  "0", "True", "end 0\n", "\xFF\xFE", "4294967296", "18446744073709551615"};
  const std::size_t position = random() % (bytes.size() + 1);
  const std::size_t length = 1 + random() % 24;
  const std::string token = tokens[random() % std::size(tokens)];
  switch (random() % 6) {
    case 0: bytes.erase(position, length); break;
    case 1: bytes.insert(position, token); break;
    case 2: bytes.insert(position, bytes.substr(random() % (bytes.size() + 1), length)); break;
    case 3: bytes.replace(position, token.size(), token); break;
    default:
      bytes.replace(position, 1, 1, static_cast<char>(bytes[position] ^ (1 << random() % 8)));
  }
}

}  // namespace

TEST_CASE("a damaged file is compared or refused, the same way however it is read") {
  const auto [damaged, whole] =
      GENERATE(table<std::string, std::string>({{"version1.fingerprint", "version1.fingerprint"},
                                                {"version1.dump", "version1.dump"},
                                                {"version1.trace", "version1.trace"},
                                                {"table.csv", "table.csv"},
                                                {"c_order.npy", "fortran_order.npy"},
                                                {"fortran_order.npy", "c_order.npy"}}));
  const std::string original = sample(damaged);
  const std::string other = sample(whole);
  REQUIRE(compare_every_way(original, other) == Outcome::equal);

  std::mt19937 random(1);
  std::set<Outcome> outcomes;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes = original;
    for (int i = 0; i <= trial % 3; ++i) mutate(bytes, random);
    CAPTURE(trial);
    outcomes.insert(compare_every_way(bytes, other));
    REQUIRE(compare_every_way(bytes, bytes) != Outcome::different);
  }
  CHECK(outcomes.count(Outcome::different) == 1);
  CHECK(outcomes.count(Outcome::refused) == 1);
}

TEST_CASE("a file that is cut off anywhere is refused") {
  const std::string name = GENERATE(as<std::string>(), "version1.fingerprint", "version1.dump",
                                    "c_order.npy", "fortran_order.npy");
  const std::string original = sample(name);
  // A text file is whole without its last line feed.
  const std::size_t needed = original.size() - (name.rfind("version1", 0) == 0 ? 1 : 0);
  for (std::size_t size = 0; size < needed; ++size) {
    CAPTURE(name, size);
    REQUIRE(compare_every_way(original.substr(0, size), original) == Outcome::refused);
  }
  CHECK(compare_every_way(original.substr(0, needed), original) == Outcome::equal);
}

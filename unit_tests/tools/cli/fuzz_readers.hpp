#ifndef KRNG_UNIT_TESTS_TOOLS_CLI_FUZZ_READERS_HPP
#define KRNG_UNIT_TESTS_TOOLS_CLI_FUZZ_READERS_HPP

#include <string>

namespace krng::test {

enum class Outcome { equal, different, refused };

/// Compares two files that are in memory. Throws std::logic_error if the result depends on their
/// order, on the size of the tiles or on whether one is a pipe, or if a message is not plain text.
Outcome compare_every_way(const std::string& a, const std::string& b);

}  // namespace krng::test

#endif

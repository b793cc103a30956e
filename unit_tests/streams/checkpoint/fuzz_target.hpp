#ifndef KRNG_UNIT_TESTS_STREAMS_CHECKPOINT_FUZZ_TARGET_HPP
#define KRNG_UNIT_TESTS_STREAMS_CHECKPOINT_FUZZ_TARGET_HPP

#include <string>

namespace krng::test {

/// Gives every record in the bytes the checksum that it should have, so that the parser sees it.
std::string with_checksums(std::string bytes);

/// Loads the bytes as a Source and as pools, and returns how many of those loads succeed. Throws
/// if a load breaks a promise.
int load_every_way(const std::string& bytes);

}  // namespace krng::test

#endif

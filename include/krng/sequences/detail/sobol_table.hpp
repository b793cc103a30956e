// Making the words of a SobolTable, on the host.
#ifndef KRNG_SEQUENCES_DETAIL_SOBOL_TABLE_HPP
#define KRNG_SEQUENCES_DETAIL_SOBOL_TABLE_HPP

#include <cstdint>
#include <krng/streams/streams.hpp>
#include <vector>

namespace krng::detail {

/// Returns the words of a table with the direction numbers filled in and the keys all zero. It
/// throws unless `dimensions` is from 1 to 21201.
std::vector<std::uint64_t> make_sobol_words(int dimensions);

/// Fills in the table's two rows of keys.
void draw_sobol_keys(std::vector<std::uint64_t>& words, const Streams& streams);

}  // namespace krng::detail

#endif

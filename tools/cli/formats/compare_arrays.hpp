// Compares two arrays in files, by logical index and in bounded memory.
#ifndef KRNG_TOOLS_CLI_FORMATS_COMPARE_ARRAYS_HPP
#define KRNG_TOOLS_CLI_FORMATS_COMPARE_ARRAYS_HPP

#include <cstdint>
#include <functional>
#include <krng/algorithms/comparison.hpp>
#include <string>

#include "array.hpp"

namespace krng::cli {

struct CompareSettings {
  std::uint64_t tile_size = 1 << 19;  // the most elements of each file in memory
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;
};

struct ArrayComparison {
  Comparison counts;
  std::string first_a;  // the first elements that differ
  std::string first_b;
};

/// The types and shapes must be equal. One file may be in C order and the other in Fortran order,
/// if either can seek.
ArrayComparison compare_arrays(ArrayReader& a, ArrayReader& b, const CompareSettings& settings);

}  // namespace krng::cli

#endif

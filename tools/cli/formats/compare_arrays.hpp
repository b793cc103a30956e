// Compares two arrays in files, by logical index and in bounded memory.
#ifndef KRNG_TOOLS_CLI_FORMATS_COMPARE_ARRAYS_HPP
#define KRNG_TOOLS_CLI_FORMATS_COMPARE_ARRAYS_HPP

#include <functional>
#include <krng/trace/detail/format.hpp>

#include "array.hpp"

namespace krng::cli {

struct CompareSettings {
  std::uint64_t tile_size = 1 << 19;  // the most elements of each file in memory
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;
  detail::TraceChoice choice{};  // for traces
};

struct Verdict {
  bool equal;
  std::string report;  // calls the files A and B
};

/// One file may be in C order and the other in Fortran order, if either can seek.
Verdict compare_arrays(ArrayReader& a, ArrayReader& b, const CompareSettings& settings);

}  // namespace krng::cli

#endif

// Compares two traces, in memory that does not grow with their length.
#ifndef KRNG_TOOLS_CLI_FORMATS_COMPARE_TRACES_HPP
#define KRNG_TOOLS_CLI_FORMATS_COMPARE_TRACES_HPP

#include "compare_arrays.hpp"
#include "trace.hpp"

namespace krng::cli {

Verdict compare_traces(TraceReader& a, TraceReader& b, const CompareSettings& settings);

}  // namespace krng::cli

#endif

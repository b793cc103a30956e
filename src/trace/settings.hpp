// What the environment asks of a trace. docs/differences.md lists the variables.
#ifndef KRNG_SRC_TRACE_SETTINGS_HPP
#define KRNG_SRC_TRACE_SETTINGS_HPP

#include <cstdint>
#include <krng/trace/detail/format.hpp>
#include <string>
#include <vector>

namespace krng::detail {

/// A View that is to be written as .npy, and how to read its bytes.
struct TraceDump {
  std::uint64_t launch = 0;  // or 0 for none
  std::string label;
  char kind = 'f';
  std::size_t scalar_size = 8;
  std::vector<std::uint64_t> row;  // the extents after the first
  std::string layout;              // or empty for that of the View's memory

  /// Writes the whole rows among these bytes.
  void write(const std::string& path, const std::vector<unsigned char>& bytes,
             bool is_on_host) const;
};

struct TraceSettings {
  /// Throws std::invalid_argument for a variable that it cannot read.
  TraceSettings();

  std::string path;  // with the rank
  TraceChoice choice;
  TraceDump dump;
};

}  // namespace krng::detail

#endif

#include "settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <krng/base/detail/file_access.hpp>
#include <krng/base/detail/npy_header.hpp>
#include <krng/base/detail/quoted.hpp>
#include <krng/trace/detail/recorder.hpp>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace krng::detail {
namespace {

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

[[noreturn]] void refuse(const char* name, const std::string& example) {
  throw std::invalid_argument(std::string("krng::Trace: ") + name + " must be " + example +
                              "; got " + quoted_label(variable(name)));
}

/// The rank after a dot, or nothing if the process is alone. MPI's launchers leave both numbers in
/// the environment, so the library need not link MPI.
std::string rank_suffix() {
  constexpr std::pair<const char*, const char*> launchers[] = {
      {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
      {"PMI_RANK", "PMI_SIZE"},
      {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
      {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
      {"PALS_RANKID", "PMI_SIZE"},
      {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"},
      {"SLURM_PROCID", "SLURM_NTASKS"}};
  for (const auto& [rank, size] : launchers) {
    if (variable(rank).empty()) continue;
    const bool is_alone =
        variable(rank) == "0" && (variable(size).empty() || variable(size) == "1");
    return is_alone ? "" : '.' + variable(rank);
  }
  return "";
}

std::vector<std::string> labels(const char* name) {
  std::vector<std::string> list;
  std::istringstream text(variable(name));
  for (std::string label; std::getline(text >> std::ws, label, ',');) list.push_back(label);
  return list;
}

/// Reads a type as a View declares it, such as "double*[3], LayoutLeft".
bool read_type(std::string text, TraceDump& dump) {
  struct Named {
    const char* name;
    char kind;
    std::size_t size;
  };
  constexpr Named types[] = {{"double", 'f', 8},   {"float", 'f', 4},    {"int", 'i', 4},
                             {"unsigned", 'u', 4}, {"long", 'i', 8},     {"bool", 'b', 1},
                             {"char", 'i', 1},     {"int8_t", 'i', 1},   {"int16_t", 'i', 2},
                             {"int32_t", 'i', 4},  {"int64_t", 'i', 8},  {"uint8_t", 'u', 1},
                             {"uint16_t", 'u', 2}, {"uint32_t", 'u', 4}, {"uint64_t", 'u', 8}};
  if (std::count(text.begin(), text.end(), '*') > 1) return false;
  const auto is_mark = [](char c) { return c == '*' || c == '[' || c == ']' || c == ','; };
  std::replace_if(text.begin(), text.end(), is_mark, ' ');
  std::istringstream words(text);
  std::string word;
  words >> word;
  const auto* const type = std::find_if(std::begin(types), std::end(types),
                                        [&](const Named& named) { return word == named.name; });
  if (type == std::end(types)) return false;
  dump.kind = type->kind;
  dump.scalar_size = type->size;
  while (words >> word) {
    const auto extent = LaunchSpan::read(word);
    if (word == "LayoutLeft" || word == "LayoutRight") {
      dump.layout = word;
    } else if (extent && extent->first == extent->last) {
      dump.row.push_back(extent->first);
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace

bool is_trace_wanted() { return !variable("KRNG_TRACE").empty(); }

TraceSettings::TraceSettings()
    : path(variable("KRNG_TRACE") + rank_suffix()),
      choice{labels("KRNG_TRACE_ONLY"), labels("KRNG_TRACE_SKIP"), {}} {
  const auto span = LaunchSpan::read(variable("KRNG_TRACE_LAUNCHES"));
  if (!span) refuse("KRNG_TRACE_LAUNCHES", "a span such as 100-200, 100- or -200");
  choice.span = *span;

  if (const std::string text = variable("KRNG_TRACE_DUMP"); !text.empty()) {
    const std::size_t colon = text.find(':');
    const auto launch = LaunchSpan::read(text.substr(0, colon));
    if (colon == std::string::npos || !launch || launch->first != launch->last) {
      refuse("KRNG_TRACE_DUMP", "a launch's number and a View's label, such as 37:velocity");
    }
    dump.launch = launch->first;
    dump.label = text.substr(colon + 1);
  }
  const std::string type = variable("KRNG_TRACE_TYPE");
  if (!type.empty() && !read_type(type, dump)) {
    refuse("KRNG_TRACE_TYPE",
           "a type with every extent but the first, such as int64_t* or double*[3], LayoutLeft");
  }
}

void TraceDump::write(const std::string& path, const std::vector<unsigned char>& bytes,
                      bool is_on_host) const {
  std::uint64_t rows = bytes.size() / scalar_size;
  std::uint64_t row_size = scalar_size;
  std::string extents;
  for (const std::uint64_t extent : row) {
    rows /= extent;
    row_size *= extent;
    extents += ' ' + std::to_string(extent) + ',';
  }
  // Kokkos may have rounded the size up to a multiple of 8.
  if (bytes.size() - rows * row_size >= 8) {
    throw std::invalid_argument("its " + std::to_string(bytes.size()) +
                                " bytes are not whole rows of KRNG_TRACE_TYPE");
  }
  const bool is_left = !row.empty() && (layout.empty() ? !is_on_host : layout == "LayoutLeft");
  const std::string header =
      npy_header(kind, scalar_size, is_left, '(' + std::to_string(rows) + ',' + extents + ')');
  ReplacementFile file(path);
  file.file().write(header.data(), header.size());
  file.file().write(bytes.data(), rows * row_size);
  file.commit();
}

}  // namespace krng::detail

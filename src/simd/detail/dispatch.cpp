// Chooses the instruction set at run time.
#include <atomic>
#include <compiled_sets.hpp>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

#include "kernels.hpp"

namespace krng {
namespace {

SimdPath checked(SimdPath path) {
  if (is_available(path)) return path;
  throw std::invalid_argument(std::string("krng: this processor does not have the SIMD path ") +
                              name(path));
}

SimdPath first_path() {
  const char* const variable = std::getenv("KRNG_SIMD");
  const std::string_view wanted = variable != nullptr ? variable : "";
  SimdPath widest = SimdPath::portable;
  std::string names;
  for (const SimdPath path : simd_paths) {
    if (wanted == name(path)) return checked(path);
    if (is_available(path)) widest = path;
    if (!names.empty()) names += path == *(std::end(simd_paths) - 1) ? " or " : ", ";
    names += name(path);
  }
  if (wanted.empty()) return widest;
  throw std::invalid_argument("krng: KRNG_SIMD must be " + names + "; got " + std::string(wanted));
}

std::atomic<SimdPath>& current_path() {
  static std::atomic<SimdPath> path{first_path()};
  return path;
}

}  // namespace

const char* name(SimdPath path) {
#define KRNG_RETURN_NAME(set, processors, features) \
  if (path == SimdPath::set) return #set;
  KRNG_FOR_EACH_INSTRUCTION_SET(KRNG_RETURN_NAME)
  return "unknown";
}

bool is_available(SimdPath path) {
#define KRNG_RETURN_WHETHER_PRESENT(set, is_present) \
  if (path == SimdPath::set) return is_present;
  KRNG_FOR_EACH_COMPILED_SET(KRNG_RETURN_WHETHER_PRESENT)
  return false;
}

SimdPath simd_path() { return current_path(); }

void set_simd_path(SimdPath path) { current_path() = checked(path); }

namespace detail {

template <class Map>
void simd_fill(SimdPath path, const Map& map, const FillRun& run, typename Map::value_type* out){
#define KRNG_CALL_FILL(set, is_present) \
  if (path == SimdPath::set) return Kernels<SimdPath::set>::fill(map, run, out);
    KRNG_FOR_EACH_COMPILED_SET(KRNG_CALL_FILL)}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KRNG_INSTANTIATE_DISPATCH(Map) \
  template void simd_fill(SimdPath, const Map&, const FillRun&, Map::value_type*);
// NOLINTEND(bugprone-macro-parentheses)
KRNG_FOR_EACH_MAP(KRNG_INSTANTIATE_DISPATCH)

    const BlockKernels& block_kernels(SimdPath path) {
#define KRNG_RETURN_BLOCK_KERNELS(set, is_present) \
  if (path == SimdPath::set) return Kernels<SimdPath::set>::blocks();
  KRNG_FOR_EACH_COMPILED_SET(KRNG_RETURN_BLOCK_KERNELS)
  return Kernels<SimdPath::portable>::blocks();
}

}  // namespace detail
}  // namespace krng

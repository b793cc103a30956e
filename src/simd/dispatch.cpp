// Chooses the instruction set at run time.
#include "kernels.hpp"
// kernels.hpp comes first, to keep Kokkos out.
#include <atomic>
#include <cstdlib>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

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
  for (const SimdPath path : {SimdPath::avx512, SimdPath::avx2, SimdPath::portable}) {
    if (wanted.empty() ? is_available(path) : wanted == name(path)) return checked(path);
  }
  throw std::invalid_argument("krng: KRNG_SIMD must be portable, avx2 or avx512; got " +
                              std::string(wanted));
}

std::atomic<SimdPath>& current_path() {
  static std::atomic<SimdPath> path{first_path()};
  return path;
}

}  // namespace

const char* name(SimdPath path) {
  if (path == SimdPath::avx512) return "avx512";
  return path == SimdPath::avx2 ? "avx2" : "portable";
}

bool is_available(SimdPath path) {
#ifdef KRNG_SIMD_X86
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  if (path == SimdPath::avx2) return avx2;
  if (path == SimdPath::avx512) {
    return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
  }
#endif
  return path == SimdPath::portable;
}

SimdPath simd_path() { return current_path(); }

void set_simd_path(SimdPath path) { current_path() = checked(path); }

namespace detail {

template <class Map>
void simd_fill([[maybe_unused]] SimdPath path, const Map& map, const FillRun& run,
               typename Map::value_type* out) {
#ifdef KRNG_SIMD_X86
  if (path == SimdPath::avx512) return avx512::fill(map, run, out);
  if (path == SimdPath::avx2) return avx2::fill(map, run, out);
#endif
  portable::fill(map, run, out);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KRNG_INSTANTIATE_DISPATCH(Map) \
  template void simd_fill(SimdPath, const Map&, const FillRun&, Map::value_type*);
// NOLINTEND(bugprone-macro-parentheses)
KRNG_FOR_EACH_MAP(KRNG_INSTANTIATE_DISPATCH)

}  // namespace detail
}  // namespace krng

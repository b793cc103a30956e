// Chooses the instruction set at run time.
#include <strings.h>

#include <atomic>
#include <base/process_wide.hpp>
#include <compiled_sets.hpp>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "kernels.hpp"

namespace krng {
namespace {

bool is_compiled(SimdPath path) {
#define KRNG_RETURN_IF_COMPILED(set, is_present) \
  if (path == SimdPath::set) return true;
  KRNG_FOR_EACH_COMPILED_SET(KRNG_RETURN_IF_COMPILED)
  return false;
}

SimdPath checked(SimdPath path) {
  if (is_available(path)) return path;
  const std::string lacking = is_compiled(path) ? "processor" : "build";
  throw std::invalid_argument("krng: this " + lacking + " does not have the SIMD path " +
                              name(path));
}

/// Returns the path that is used until set_simd_path chooses another: the one that KRNG_SIMD names,
/// or else the widest that is available.
SimdPath first_path() {
  const char* const variable = std::getenv("KRNG_SIMD");
  const std::string wanted = variable != nullptr ? variable : "";
  SimdPath widest = SimdPath::portable;
  std::string names;
  for (const SimdPath path : simd_paths) {
    if (::strcasecmp(wanted.c_str(), name(path)) == 0) return checked(path);
    if (is_available(path)) widest = path;
    if (!names.empty()) names += path == *(std::end(simd_paths) - 1) ? " or " : ", ";
    names += name(path);
  }
  if (wanted.empty()) return widest;
  throw std::invalid_argument("krng: KRNG_SIMD must be " + names + "; got " + wanted);
}

constexpr auto no_choice = static_cast<std::uint8_t>(-1);

std::atomic<std::uint8_t>& chosen_path() {
  static auto& path = detail::process_wide<std::atomic<std::uint8_t>>("SIMD path", no_choice);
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

SimdPath simd_path() {
  // The choice may come from another copy of krng in this process, which was built with more paths.
  const std::uint8_t chosen = chosen_path();
  if (chosen != no_choice && is_available(SimdPath{chosen})) return SimdPath{chosen};
  static const SimdPath first = first_path();
  return first;
}

void set_simd_path(SimdPath path) { chosen_path() = static_cast<std::uint8_t>(checked(path)); }

namespace detail {

namespace {

/// Returns get(Kernels<path>()), for a path that was compiled.
template <class Get>
auto from_kernels(SimdPath path, const Get& get) {
#define KRNG_RETURN_FROM_SET(set, is_present) \
  if (path == SimdPath::set) return get(Kernels<SimdPath::set>());
  KRNG_FOR_EACH_COMPILED_SET(KRNG_RETURN_FROM_SET)
  return get(Kernels<SimdPath::portable>());
}

}  // namespace

const BlockKernels& block_kernels(SimdPath path) {
  return *from_kernels(path, [](auto set) { return &set.blocks(); });
}

const TileKernels& tile_kernels(SimdPath path) {
  return *from_kernels(path, [](auto set) { return &set.tiles(); });
}

PlacesKernel places_kernel(SimdPath path) {
  return from_kernels(path, [](auto set) { return &set.count_places; });
}

HashKernel hash_kernel(SimdPath path) {
  return from_kernels(path, [](auto set) { return set.hash(); });
}

template <class T>
TermKernel<T> term_kernel(SimdPath path) {
  return from_kernels(path, [](auto set) { return set.template terms<T>(); });
}
template TermKernel<float> term_kernel<float>(SimdPath);
template TermKernel<double> term_kernel<double>(SimdPath);

SobolKernel sobol_kernel(SimdPath path) {
  return from_kernels(path, [](auto set) { return set.sobol(); });
}

AnyKernel listed_kernel(SimdPath path, int entry, bool with_lane_parameters) {
  return from_kernels(path, [=](auto set) { return set.sampler(entry, with_lane_parameters); });
}

}  // namespace detail
}  // namespace krng

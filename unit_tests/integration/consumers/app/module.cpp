// A plug-in with its own link to krng, as a Python extension has.

#include <cstdint>
#include <krng/algorithms/simd.hpp>
#include <krng/streams/source.hpp>

extern "C" {

[[gnu::visibility("default")]] void module_seed(std::uint64_t seed) { krng::seed(seed); }

/// Takes a step of the default source, and returns its number if its family is that of the seed.
[[gnu::visibility("default")]] std::int64_t module_step(std::uint64_t seed) {
  const krng::Source child = krng::default_source().split("child");
  const std::uint64_t step = child.step();
  const bool is_right = child.next() == krng::Source(seed).split("child").at(step);
  return is_right ? static_cast<std::int64_t>(step) : -1;
}

[[gnu::visibility("default")]] bool module_is_portable() {
  return krng::simd_path() == krng::SimdPath::portable;
}

}  // extern "C"

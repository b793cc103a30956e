/// @file
/// Which SIMD instruction set a CPU draws with, and how to choose another.
///
/// On a CPU, `fill`, `parallel_for`, `parallel_reduce` and the calls that choose by weight use the
/// widest path that the processor has. All paths give the same bits, so you need these calls only
/// to measure or test a path.
#ifndef KRNG_ALGORITHMS_SIMD_HPP
#define KRNG_ALGORITHMS_SIMD_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/instruction_sets.hpp>

namespace krng {

/// An instruction set for which krng has code: `portable` on any processor, `avx2` or `avx512` on
/// x86-64, or `neon` on 64-bit Arm.
enum class SimdPath : std::uint8_t {
#define KRNG_ENUMERATOR(set, processors, features) set,
  KRNG_FOR_EACH_INSTRUCTION_SET(KRNG_ENUMERATOR)
#undef KRNG_ENUMERATOR
};

/// Every path, whether it is available or not.
inline constexpr SimdPath simd_paths[] = {
#define KRNG_ELEMENT(set, processors, features) SimdPath::set,
    KRNG_FOR_EACH_INSTRUCTION_SET(KRNG_ELEMENT)
#undef KRNG_ELEMENT
};

/// Returns the name of a path as it is spelt in SimdPath, such as "avx2".
const char* name(SimdPath path);

/// Returns whether a path can be used: this processor has it, and this build of krng includes it.
bool is_available(SimdPath path);

/// Returns the path in use.
///
/// That is the path last given to `set_simd_path`. Until then it is the one that the environment
/// variable `KRNG_SIMD` names, in any letter case, or the widest available if that is unset or
/// empty.
///
/// @requires Nothing. Kokkos need not be running.
/// @cost It reads an atomic variable. It reads the environment only until it has found a valid
/// path.
/// @fails It throws `std::invalid_argument` if `KRNG_SIMD` decides the path and names one that is
/// unknown or not available. So does each call that draws by SIMD on a CPU.
///
/// ```cpp
/// std::printf("krng draws with %s\n", krng::name(krng::simd_path()));
/// ```
SimdPath simd_path();

/// Chooses the path for the whole process, whatever `KRNG_SIMD` says.
///
/// @requires The path is available.
/// @cost It writes an atomic variable, so any thread may call it.
/// @fails It throws `std::invalid_argument` if the path is not available, and says whether the
/// processor or the build lacks it.
///
/// ```cpp
/// const krng::SimdPath before = krng::simd_path();
/// for (const krng::SimdPath path : krng::simd_paths) {
///   if (!krng::is_available(path)) continue;
///   krng::set_simd_path(path);
///   assert(krng::simd_path() == path);
/// }
/// krng::set_simd_path(before);
/// ```
void set_simd_path(SimdPath path);

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

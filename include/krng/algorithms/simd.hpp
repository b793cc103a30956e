// The instruction set with which the host draws in fill, parallel_for and parallel_reduce. All of
// them give the same bits.
#ifndef KRNG_ALGORITHMS_SIMD_HPP
#define KRNG_ALGORITHMS_SIMD_HPP

#include <cstdint>
#include <krng/base/detail/instruction_sets.hpp>

namespace krng {

/// portable, avx2, avx512 or neon.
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

/// The name of the enumerator, such as "avx2".
const char* name(SimdPath path);

/// Whether this processor and this build have the path.
bool is_available(SimdPath path);

/// The path in use: at first the one that the environment variable KRNG_SIMD names, in any
/// letter case, or else the widest available.
SimdPath simd_path();

/// Chooses for the whole process. Throws std::invalid_argument if the path is not available.
void set_simd_path(SimdPath path);

}  // namespace krng

#endif

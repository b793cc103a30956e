// The instruction set of the host's fill. All of them give the same bits.
#ifndef KRNG_ALGORITHMS_SIMD_HPP
#define KRNG_ALGORITHMS_SIMD_HPP

#include <cstdint>
#include <krng/distributions/detail/maps.hpp>

namespace krng {

enum class SimdPath : std::uint8_t { portable, avx2, avx512 };

/// "portable", "avx2" or "avx512".
const char* name(SimdPath path);

/// Whether this processor and this build have the path.
bool is_available(SimdPath path);

/// The path in use: at first the one that the environment variable KRNG_SIMD names, or else the
/// widest available.
SimdPath simd_path();

/// Throws std::invalid_argument if the path is not available.
void set_simd_path(SimdPath path);

namespace detail {

/// Philox's words as they are, for distributions that have no map. Its runs count whole blocks.
struct RawWords {
  using value_type = std::uint32_t;
};

/// Consecutive elements of a fill, by their logical index.
struct FillRun {
  std::uint64_t key;
  std::uint64_t mask;
  std::uint64_t first;
  std::int64_t count;
};

/// Compiled in the library, for RawWords and for each map in float and double.
template <class Map>
void simd_fill(SimdPath path, const Map& map, const FillRun& run, typename Map::value_type* out);

}  // namespace detail
}  // namespace krng

#endif

// The host's fill kernels, one set for each instruction set.
#ifndef KRNG_SRC_SIMD_KERNELS_HPP
#define KRNG_SRC_SIMD_KERNELS_HPP

#define KRNG_WITHOUT_KOKKOS
#include <krng/algorithms/simd.hpp>

/// Applies a macro to each map that has a kernel.
#define KRNG_FOR_EACH_MAP(apply)                                                                  \
  apply(RawWords) apply(UniformMap<float>) apply(UniformMap<double>) apply(UniformOpenMap<float>) \
      apply(UniformOpenMap<double>) apply(ExponentialMap<float>) apply(ExponentialMap<double>)    \
          apply(NormalMap<float>) apply(NormalMap<double>)

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define KRNG_INSTANTIATE_KERNEL(Map) \
  template void fill(const Map&, const FillRun&, Map::value_type*);

namespace krng::detail {

namespace portable {
template <class Map>
void fill(const Map& map, const FillRun& run, typename Map::value_type* out);
}

namespace avx2 {
template <class Map>
void fill(const Map& map, const FillRun& run, typename Map::value_type* out);
}

namespace avx512 {
template <class Map>
void fill(const Map& map, const FillRun& run, typename Map::value_type* out);
}

}  // namespace krng::detail

#endif

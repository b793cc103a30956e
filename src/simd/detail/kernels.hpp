// The host's bulk kernels. kernels.cpp is compiled once for each instruction set.
#ifndef KRNG_SRC_SIMD_DETAIL_KERNELS_HPP
#define KRNG_SRC_SIMD_DETAIL_KERNELS_HPP

#include <krng/algorithms/detail/simd_kernels.hpp>

/// Applies a macro to each map that has a kernel.
#define KRNG_FOR_EACH_MAP(apply)                                                                  \
  apply(RawWords) apply(UniformMap<float>) apply(UniformMap<double>) apply(UniformOpenMap<float>) \
      apply(UniformOpenMap<double>) apply(ExponentialMap<float>) apply(ExponentialMap<double>)    \
          apply(NormalMap<float>) apply(NormalMap<double>)

namespace krng::detail {

template <SimdPath path>
struct Kernels {
  template <class Map>
  static void fill(const Map& map, const FillRun& run, typename Map::value_type* out);

  static const BlockKernels& blocks();
};

}  // namespace krng::detail

#endif

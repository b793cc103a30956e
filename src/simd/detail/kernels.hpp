// The host's bulk kernels. kernels.cpp and samplers.cpp are compiled once for each instruction set.
#ifndef KRNG_SRC_SIMD_DETAIL_KERNELS_HPP
#define KRNG_SRC_SIMD_DETAIL_KERNELS_HPP

#include <krng/algorithms/detail/simd_kernels.hpp>

namespace krng::detail {

template <class Kernel>
inline constexpr bool is_vector_kernel = Kernel::template Lanes<double>::count > 1;

/// Draws one vector of a batch. The code that arranges a batch is compiled once for all samplers,
/// so it passes the sampler and the wide engine without their types.
using DrawVector = void (*)(const void* sampler, void* engine);

template <SimdPath path>
struct Kernels {
  static const BlockKernels& blocks();
  static const TileKernels& tiles();
  static AnyKernel sampler(int entry, bool with_lane_parameters);
  static SobolKernel sobol();
  static HashKernel hash();
  template <class T>
  static TermKernel<T> terms();
  static void count_places(const std::int64_t* ids, int count, std::int64_t* places);
  static int draw_batch(DrawVector draw, int value_size, const void* sampler,
                        const BatchRequest& request);
};

}  // namespace krng::detail

#endif

// The kernels that do not depend on a sampler. This file is compiled once for each instruction set,
// and the generated instruction_set.hpp says which.
#include "kernels.hpp"

#include <instruction_set.hpp>

#include "batch.hpp"
#include "hash_words.hpp"
#include "sobol_tile.hpp"
#include "tiles.hpp"

namespace krng::detail {

using Kernel = this_set::Kernel;

template <SimdPath path>
const BlockKernels& Kernels<path>::blocks() {
  static constexpr BlockKernels kernels{Kernel::list_blocks, Kernel::run_blocks,
                                        is_vector_kernel<Kernel>};
  return kernels;
}

template <SimdPath path>
const TileKernels& Kernels<path>::tiles() {
  static constexpr TileKernels kernels{list_row_ids<Kernel>, write_tile<Kernel>};
  return kernels;
}

template <SimdPath path>
SobolKernel Kernels<path>::sobol() {
  return write_sobol_tile<Kernel>;
}

template <SimdPath path>
HashKernel Kernels<path>::hash() {
  return WordHasher<Kernel>::hash;
}

template <SimdPath path>
template <class T>
TermKernel<T> Kernels<path>::terms() {
  return [](const T* first, std::int64_t stride, int count, std::uint32_t limit) {
    return split_terms<double>(first, stride, count, limit);
  };
}

template <SimdPath path>
void Kernels<path>::count_places(const std::int64_t* ids, int count, std::int64_t* places) {
  constexpr int vectors = 4;  // as many as the kernel's Lanes have
  constexpr int lanes = (Kernel::Lanes<double>::count + vectors - 1) / vectors;
  using Ids [[gnu::vector_size(8 * lanes)]] = std::int64_t;
  for (int first = 0; first < count; first += vectors * lanes) {
    Ids own[vectors];
    Ids below[vectors] = {};
    __builtin_memcpy(own, ids + first, sizeof(own));
    for (int other = 0; other < count; ++other) {
      for (int k = 0; k < vectors; ++k) below[k] -= ids[other] < own[k];  // true is -1
    }
    __builtin_memcpy(places + first, below, sizeof(below));
  }
}

template <SimdPath path>
int Kernels<path>::draw_batch(DrawVector draw, int value_size, const void* sampler,
                              const BatchRequest& request) {
  if constexpr (is_vector_kernel<Kernel>) {
    return detail::draw_batch<std::enable_if_t<path == this_path, Kernel>>(draw, value_size,
                                                                           sampler, request);
  }
  return 0;
}

template const BlockKernels& Kernels<this_path>::blocks();
template const TileKernels& Kernels<this_path>::tiles();
template SobolKernel Kernels<this_path>::sobol();
template HashKernel Kernels<this_path>::hash();
template TermKernel<float> Kernels<this_path>::terms<float>();
template TermKernel<double> Kernels<this_path>::terms<double>();
template void Kernels<this_path>::count_places(const std::int64_t*, int, std::int64_t*);
template int Kernels<this_path>::draw_batch(DrawVector, int, const void*, const BatchRequest&);

}  // namespace krng::detail

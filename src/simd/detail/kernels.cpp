// Compiled once for each instruction set, which the generated instruction_set.hpp names.
#include "kernels.hpp"

#include <instruction_set.hpp>

#include "run_loop.hpp"

namespace krng::detail {

template <SimdPath path>
template <class Map>
void Kernels<path>::fill(const Map& map, const FillRun& run, typename Map::value_type* out) {
  fill_run<this_set::Kernel>(map, run, out);
}

template <SimdPath path>
const BlockKernels& Kernels<path>::blocks() {
  using Kernel = this_set::Kernel;
  static constexpr BlockKernels kernels{Kernel::list_blocks, Kernel::run_blocks,
                                        Kernel::blocks > 1};
  return kernels;
}

template struct Kernels<this_path>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KRNG_INSTANTIATE_FILL(Map) \
  template void Kernels<this_path>::fill(const Map&, const FillRun&, Map::value_type*);
// NOLINTEND(bugprone-macro-parentheses)
KRNG_FOR_EACH_MAP(KRNG_INSTANTIATE_FILL)

}  // namespace krng::detail

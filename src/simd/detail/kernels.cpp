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
void Kernels<path>::blocks(const BlockList& list, int begin, int end, std::uint32_t* out,
                           int stride) {
  const BlockList copy = list;  // no store can change it, so it stays in registers
  if (copy.keys == nullptr) {
    this_set::Kernel::list_blocks<false>(copy, begin, end, out, stride);
  } else {
    this_set::Kernel::list_blocks<true>(copy, begin, end, out, stride);
  }
}

template struct Kernels<this_path>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KRNG_INSTANTIATE_FILL(Map) \
  template void Kernels<this_path>::fill(const Map&, const FillRun&, Map::value_type*);
// NOLINTEND(bugprone-macro-parentheses)
KRNG_FOR_EACH_MAP(KRNG_INSTANTIATE_FILL)

}  // namespace krng::detail

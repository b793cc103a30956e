// Compiled once for each instruction set, which the generated instruction_set.hpp names.
#include <instruction_set.hpp>

#include "lanes_operations.hpp"

namespace krng::test {

template <SimdPath path, class T>
void operate_on_set(const LaneOperands<T>& in, const LaneResults<T>& out) {
  using Lanes = detail::this_set::Kernel::Lanes<T>;
  static_assert(lane_cases % Lanes::count == 0);
  for (int first = 0; first < lane_cases; first += Lanes::count)
    operate_on_lanes<Lanes>(in, out, first);
}

template void operate_on_set<detail::this_path>(const LaneOperands<float>&,
                                                const LaneResults<float>&);
template void operate_on_set<detail::this_path>(const LaneOperands<double>&,
                                                const LaneResults<double>&);

}  // namespace krng::test

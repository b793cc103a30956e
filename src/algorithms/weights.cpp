#include <cstdint>
#include <krng/algorithms/detail/weights/summary.hpp>
#include <stdexcept>
#include <string>

namespace krng::detail {

void throw_weight_fault(const char* call, WeightFault fault, std::int64_t number) {
  const std::string start = std::string(call) + ": ";
  if (fault == WeightFault::all_zero)
    throw std::invalid_argument(start + "the weights are all zero");
  if (fault == WeightFault::too_few) {
    throw std::invalid_argument(start +
                                "fewer weights are above zero than the sample has items; got " +
                                std::to_string(number));
  }
  const char* const what = fault == WeightFault::not_a_number ? "NaN"
                           : fault == WeightFault::negative   ? "negative"
                                                              : "infinite";
  throw std::invalid_argument(start + "a weight is " + what + ", at index " +
                              std::to_string(number));
}

void require_of_call(bool ok, const char* call, const char* problem) {
  if (!ok) throw std::invalid_argument(std::string(call) + ": " + problem);
}

}  // namespace krng::detail

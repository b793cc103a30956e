#include <cstdint>
#include <krng/algorithms/detail/weights/faults.hpp>
#include <stdexcept>
#include <string>

namespace krng::detail {

void throw_weight_fault(const char* call, const char* fault, const WeightSummary& summary) {
  std::string message = fault;
  message.replace(0, message.find(':'), call);
  if (summary.first_bad != INT64_MAX) {
    message += ", at index " + std::to_string(summary.first_bad);
  } else if (summary.above_zero != 0) {
    message += "; got " + std::to_string(summary.above_zero);
  }
  throw std::invalid_argument(message);
}

void require_of_call(bool ok, const char* call, const char* problem) {
  if (!ok) throw std::invalid_argument(std::string(call) + ": " + problem);
}

}  // namespace krng::detail

// What is known of a list of weights, and the errors that it can lead to.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_FAULTS_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_FAULTS_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>

namespace krng::detail {

struct WeightSummary {
  std::uint64_t largest = 0;  // in a form that the kind of weights chooses
  std::int64_t above_zero = 0;
  std::int64_t first_bad = INT64_MAX;

  KOKKOS_FORCEINLINE_FUNCTION void add(const WeightSummary& other) {
    largest = largest < other.largest ? other.largest : largest;
    above_zero += other.above_zero;
    first_bad = other.first_bad < first_bad ? other.first_bad : first_bad;
  }
};

/// Throws std::invalid_argument for a fault of JudgeWeights. The message names the call, and the
/// first bad weight or the number of those above zero.
[[noreturn, gnu::cold]] void throw_weight_fault(const char* call, const char* fault,
                                                const WeightSummary& summary);

/// Unless `ok`, throws std::invalid_argument("<call>: <problem>").
void require_of_call(bool ok, const char* call, const char* problem);

}  // namespace krng::detail

#endif

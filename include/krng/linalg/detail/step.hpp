// Where the calls of krng::linalg get their numbers.
#ifndef KRNG_LINALG_DETAIL_STEP_HPP
#define KRNG_LINALG_DETAIL_STEP_HPP

#include <cstdint>
#include <krng/streams/detail/domain.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// What a set of streams is used for. These numbers decide which values a seed gives, so they must
/// never change.
enum class LinalgUse : std::uint8_t {
  multivariate_normal = 0,
  row_lengths = 1,
  columns = 2,
  values = 3,
  gaussian_sketch = 4,
  sparse_sign_sketch = 5,
};

/// Returns the set of streams (the "family") that a step has for one use.
inline Streams linalg_family(const Streams& step, LinalgUse use) {
  return step.impl_derive(Domain::linalg, static_cast<std::uint64_t>(use));
}

}  // namespace krng::detail

#endif

// Where the calls of krng::linalg get their numbers.
#ifndef KRNG_LINALG_STEP_HPP
#define KRNG_LINALG_STEP_HPP

#include <cstdint>
#include <krng/streams/domain.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// A Source or a Streams, as an argument.
class LinalgStep {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  LinalgStep(const Streams& streams) : streams_(streams) {}
  LinalgStep(const Source& source) : source_(&source) {}
  // NOLINTEND(google-explicit-constructor)

  /// Takes a source's step, so call it once, after the checks.
  [[nodiscard]] Streams take() const { return source_ != nullptr ? source_->next() : streams_; }

 private:
  Streams streams_;
  const Source* source_ = nullptr;
};

/// The numbers decide the values a seed gives, and never change.
enum class LinalgUse : std::uint8_t {
  multivariate_normal = 0,
  row_lengths = 1,
  columns = 2,
  values = 3,
  gaussian_sketch = 4,
  sparse_sign_sketch = 5,
};

inline Streams linalg_family(const Streams& step, LinalgUse use) {
  return step.impl_derive(Domain::linalg, static_cast<std::uint64_t>(use));
}

}  // namespace krng::detail

#endif

// The arguments by which calls take their numbers.
#ifndef KRNG_STREAMS_DETAIL_STEP_ARGUMENT_HPP
#define KRNG_STREAMS_DETAIL_STEP_ARGUMENT_HPP

#include <cstdint>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// A Source or a Streams, as an argument.
class StepArgument {
 public:
  StepArgument(const Streams& streams) : streams_(streams) {}
  StepArgument(const Source& source) : source_(&source) {}

  /// Takes a source's step, so call it once, after every check and allocation.
  Streams take() const { return source_ != nullptr ? source_->next() : streams_; }

 private:
  Streams streams_;
  const Source* source_ = nullptr;
};

/// The same, or a seed, which stands for the first step of its Source.
class SeedArgument : public StepArgument {
 public:
  using StepArgument::StepArgument;
  SeedArgument(std::uint64_t seed) : StepArgument(Streams(seed).impl_derive(Domain::step, 0)) {}
};

}  // namespace krng::detail

#endif

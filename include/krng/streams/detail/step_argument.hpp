// The arguments by which calls take their numbers.
#ifndef KRNG_STREAMS_DETAIL_STEP_ARGUMENT_HPP
#define KRNG_STREAMS_DETAIL_STEP_ARGUMENT_HPP

#include <cstdint>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// Undoes the source's last step if that gave `taken`. If another thread has moved the source on
/// since, the step stays taken, because going back would repeat that thread's numbers.
void give_back(const Source& source, const Streams& taken);

/// A Source or a Streams, as an argument.
class StepArgument {
 public:
  StepArgument(const Streams& streams) : streams_(streams) {}
  StepArgument(const Source& source) : source_(&source) {}

  /// Takes a source's step, so call it once, after every check and allocation.
  Streams take() const { return source_ != nullptr ? source_->next() : streams_; }

  /// Returns work(step), for work that needs its numbers before all its checks are done. If it
  /// throws, the step is given back, so none of its numbers may have reached the caller by then.
  template <class Work>
  auto with_step(const Work& work) const {
    const Streams step = take();
    try {
      return work(step);
    } catch (...) {
      if (source_ != nullptr) give_back(*source_, step);
      throw;
    }
  }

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

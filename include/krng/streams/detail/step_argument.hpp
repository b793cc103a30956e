// The parameter types that let one function take its random numbers from a Source, a Streams or a
// seed.
#ifndef KRNG_STREAMS_DETAIL_STEP_ARGUMENT_HPP
#define KRNG_STREAMS_DETAIL_STEP_ARGUMENT_HPP

#include <cstdint>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// Undoes the source's last step, if that step is the one that gave `taken`. If another thread has
/// taken a step since, nothing is undone, because going back would repeat that thread's numbers.
void give_back(const Source& source, const Streams& taken);

/// A parameter that accepts a Source or a Streams.
class StepArgument {
 public:
  StepArgument(const Streams& streams) : streams_(streams.impl_assigned()) {}
  StepArgument(const Source& source) : source_(&source) {}

  /// Returns the Streams to draw from, which takes a step if the argument is a Source. Call it
  /// once, after every check and allocation, so that a call that fails takes no step.
  Streams take() const { return source_ != nullptr ? source_->next() : streams_; }

  /// Returns work(take()), for work that needs its numbers before all its checks are done. If
  /// `work` throws, the step is given back and its numbers will come again, so `work` must not have
  /// let any of them reach the user by then.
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

/// A parameter that also accepts a seed, which stands for the first step of Source(seed).
class SeedArgument : public StepArgument {
 public:
  using StepArgument::StepArgument;
  template <class Seed, IfSeed<Seed> = 0>
  SeedArgument(const Seed& seed) : StepArgument(Streams(seed).impl_derive(Domain::step, 0)) {}
};

}  // namespace krng::detail

#endif

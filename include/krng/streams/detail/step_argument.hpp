// The parameter types that let one function take its random numbers from a Source, a Streams or a
// seed.
#ifndef KRNG_STREAMS_DETAIL_STEP_ARGUMENT_HPP
#define KRNG_STREAMS_DETAIL_STEP_ARGUMENT_HPP

#include <cstdint>
#include <krng/base/detail/audit.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>
#include <optional>
#include <type_traits>

namespace krng::detail {

/// Undoes the source's last step, if that step is the one that gave `taken`. If another thread has
/// taken a step since, nothing is undone, because going back would repeat that thread's numbers.
void give_back(const Source& source, const Streams& taken);

/// For a static_assert that must fail only if its branch is instantiated.
template <class...>
inline constexpr bool never = false;

template <class T>
inline constexpr bool is_source_or_streams = std::is_convertible_v<const T&, const Source&> ||
                                             std::is_convertible_v<const T&, const Streams&>;

/// Whether T is a source that only the loops draw from, as a Pool is. Such a class names its kind
/// as `impl_loop_source`; algorithms/detail/loops/launch.hpp says what a kind has.
template <class T, class = void>
inline constexpr bool is_loop_source = false;
template <class T>
inline constexpr bool is_loop_source<T, std::void_t<typename T::impl_loop_source>> = true;

template <class T>
inline constexpr bool is_workspace = false;

/// A parameter that accepts a Source or a Streams, or what converts to one. It matches any other
/// argument too, in order to refuse it in one sentence.
class StepArgument {
 public:
  template <class Given>
  StepArgument(const Given& given) {
    if constexpr (std::is_convertible_v<const Given&, const Source&>) {
      source_ = static_cast<const Source&>(given);
    } else if constexpr (std::is_convertible_v<const Given&, const Streams&>) {
      streams_ = static_cast<const Streams&>(given).impl_assigned();
    } else if constexpr (std::is_arithmetic_v<Given>) {
      static_assert(never<Given>,
                    "krng: a seed is not a source of numbers; make a krng::Source of it once, and "
                    "pass that to each call");
    } else if constexpr (is_loop_source<Given>) {
      static_assert(never<Given>,
                    "krng: only parallel_for and parallel_reduce draw from a Pool, by_id or "
                    "carried; give this call a Source or a Streams");
    } else if constexpr (is_workspace<Given>) {
      static_assert(never<Given>,
                    "krng: a Workspace must follow a Source or a Streams, which may be "
                    "krng::default_source()");
    } else {
      static_assert(never<Given>, "krng: the call needs a Source or a Streams in this place");
    }
  }

  [[nodiscard]] bool is_source() const { return source_.has_value(); }

  /// Returns the Streams to draw from, which takes a step if the argument is a Source. Call it
  /// once, after every check and allocation, so that a call that fails takes no step.
  Streams take() const { return source_ ? source_->next() : streams_; }

  /// The same, for a call that draws in one domain, from the element `first` on. The audit takes
  /// that for a single draw.
  [[gnu::always_inline]] Streams take([[maybe_unused]] Domain domain,
                                      [[maybe_unused]] std::uint64_t first = 0) const {
    if constexpr (KRNG_IS_AUDITED) {
      const Streams step = take();
      KRNG_AUDIT_DRAW(step.key(), step.mask() ^ first, static_cast<std::uint64_t>(domain))
      return step;
    }
    return take();
  }

  /// Returns work(take()), for work that needs its numbers before all its checks are done. If
  /// `work` throws, the step is given back and its numbers will come again, so `work` must not have
  /// let any of them reach the user by then.
  template <class Work>
  auto with_step(const Work& work) const {
    const Streams step = take();
    try {
      return work(step);
    } catch (...) {
      if (source_) give_back(*source_, step);
      throw;
    }
  }

 private:
  Streams streams_;
  std::optional<Source> source_;  // a copy, since a conversion may have made the original
};

/// A parameter that also accepts a seed, which stands for the first step of Source(seed).
class SeedArgument : public StepArgument {
 public:
  template <class Given, std::enable_if_t<is_source_or_streams<Given>, int> = 0>
  SeedArgument(const Given& given) : StepArgument(given) {}
  template <class Seed, IfSeed<Seed> = 0>
  SeedArgument(const Seed& seed) : StepArgument(Streams(seed).impl_derive(Domain::step, 0)) {}
};

}  // namespace krng::detail

#endif

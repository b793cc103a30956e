/// @file
/// `Source`, which holds a seed on the host and hands out new random numbers for each call, and the
/// default source that serves the calls which are given none.
#ifndef KRNG_STREAMS_SOURCE_HPP
#define KRNG_STREAMS_SOURCE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <initializer_list>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/streams/streams.hpp>
#include <string_view>
#include <type_traits>
#include <vector>

namespace krng {
namespace detail {

struct SourceNode;
void retain(SourceNode* node) noexcept;
void release(SourceNode* node) noexcept;

/// An integer of any type, taken modulo 2^64. Source takes a list of these because a braced list of
/// std::uint64_t would refuse an int variable as narrowing.
struct SeedPart {
  template <class Int, std::enable_if_t<std::is_integral_v<Int>, int> = 0>
  SeedPart(Int given)  // NOLINT(google-explicit-constructor)
      : value(static_cast<std::uint64_t>(given)) {}

  std::uint64_t value;
};

}  // namespace detail

/// Holds one seed on the host, and counts how many times it has been drawn from. Pass it to `fill`,
/// `parallel_for` and the other calls that draw, and each call gets new numbers.
///
/// A source is a sequence of `Streams`, one for each step. Every call that draws from a source
/// takes exactly one step, even on empty input, and none if it refuses its arguments. A source also
/// has named children, so that each part of a program can count its steps apart from the others.
///
/// Copies share their progress, as the copies of a View share its data. That is why every member is
/// `const`. A move is a copy. A source is thread-safe, owns no View and may outlive Kokkos.
///
/// @requires Only host code can call its members, though a kernel's functor may hold a source. Any
/// 64-bit number is a good seed, 0 too.
/// @cost Making a source or a child allocates a little host memory. A step locks a mutex and
/// computes one Philox block. No member launches a kernel or fences.
/// @fails It throws `std::invalid_argument` for a seed or a step that is a real with a fraction,
/// for an empty list of seeds, and for a root that was never assigned.
///
/// ```cpp
/// const krng::Source rng(42);
/// const Kokkos::View<double*> x("x", 100);
/// krng::fill(x, rng, krng::Normal<double>{});  // takes step 0
/// const krng::Streams streams = rng.next();    // takes step 1, for a kernel of your own
/// assert(rng.step() == 2 && streams == rng.at(1));
/// const krng::Source thermostat = rng.split("thermostat");  // counts its own steps
/// assert(thermostat.step() == 0);
/// ```
class Source {
 public:
  /// Makes a source from a seed, with no steps taken.
  explicit Source(detail::SeedParameter seed);
  /// Makes a source whose steps and children are derived from `root`. `Source(seed)` gives the same
  /// numbers as `Source(Streams(seed))`.
  explicit Source(const Streams& root);

  /// Makes a source from several integers, such as a run, a replica and a seed. Their number, their
  /// order and every bit of each matter, so two lists do not collide as two sums like
  /// `seed + replica` can. A list of one integer is that seed.
  explicit Source(const std::vector<std::uint64_t>& seeds);
  /// Makes a source from a braced list of integers of any types, as in
  /// `Source({run, replica, seed})`.
  explicit Source(std::initializer_list<detail::SeedPart> seeds);
  /// Makes a source from two or more integers of any types, as in `Source(run, replica, seed)`.
  template <class... Ints,
            std::enable_if_t<(sizeof...(Ints) > 1) && (std::is_integral_v<Ints> && ...), int> = 0>
  explicit Source(Ints... seeds) : Source(std::initializer_list<detail::SeedPart>{seeds...}) {}

  KOKKOS_FUNCTION Source(const Source& other) noexcept : node_(other.node_) {
    KOKKOS_IF_ON_HOST((detail::retain(node_);))
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it retains before it releases
  KOKKOS_FUNCTION Source& operator=(const Source& other) noexcept {
    KOKKOS_IF_ON_HOST((detail::retain(other.node_); detail::release(node_);))
    node_ = other.node_;
    return *this;
  }
  KOKKOS_FUNCTION ~Source() { KOKKOS_IF_ON_HOST((detail::release(node_);)) }

  /// Takes a step, and returns the `Streams` of that step.
  Streams next() const;  // NOLINT(modernize-use-nodiscard): a step may be skipped

  /// Returns the `Streams` of any step, without taking a step. `at(0)` is what the first `next()`
  /// returns.
  [[nodiscard]] Streams at(detail::StepParameter step) const;

  /// Returns the number of steps taken.
  [[nodiscard]] std::uint64_t step() const;

  /// Returns the child of that name, which the first such call makes. The same name always gives
  /// the same child, with the progress that it has made. A child's numbers do not depend on how
  /// many steps its parent has taken.
  [[nodiscard]] Source split(std::string_view name) const;

  /// Starts this source and all its descendants again from a new seed, at step 0. Every copy sees
  /// the change.
  void seed(detail::SeedParameter seed) const;

  [[nodiscard]] detail::SourceNode& impl_node() const { return *node_; }

 private:
  explicit Source(detail::SourceNode& node) noexcept : node_(&node) { detail::retain(node_); }

  detail::SourceNode* node_;
};

/// Returns the source that a call uses when it is given none. Its seed is 0 until you call
/// `krng::seed`.
///
/// A process has one default source, which the program shares with all the modules that it loads.
/// Each module that links the static library has a copy of krng, and the copies find each other
/// through the C library. That needs no linker option, and holds under `RTLD_LOCAL`, hidden
/// visibility and version scripts, after `dlclose`, and in files that `patchelf` has edited. It is
/// tested on Linux with glibc. docs/building.md lists the exceptions.
///
/// @requires Host code. Kokkos need not be started.
/// @cost The first call makes the source, or finds the one that another module made. Later calls
/// only return a reference.
/// @fails Never.
///
/// ```cpp
/// // A library takes a child, so that its numbers do not depend on what else draws.
/// const krng::Source mine = krng::default_source().split("my solver");
/// const Kokkos::View<double*> guess("guess", 100);
/// krng::fill(guess, mine, krng::Uniform<double>{});
/// ```
Source& default_source();

/// Starts the default source and all its descendants again from a seed.
///
/// @requires Host code. Any 64-bit number is a good seed.
/// @cost A few Philox blocks for the source and for each descendant. It launches no kernel.
/// @fails It throws `std::invalid_argument` for a real with a fraction.
///
/// ```cpp
/// krng::seed(42);
/// assert(krng::default_source().next() == krng::Source(42).next());
/// ```
void seed(detail::SeedParameter seed);

/// Returns a seed from the system's entropy, which is a new one at every call and in every process.
///
/// It seeds nothing by itself. Print the seed, so that the run can be repeated, and pass it to
/// `Source` or `krng::seed`.
///
/// @requires Host code.
/// @cost It makes a `std::random_device` and reads 64 bits from it.
/// @fails It passes on the exception of `std::random_device` if the system has no entropy to give.
///
/// ```cpp
/// const std::uint64_t seed = krng::entropy_seed();
/// std::printf("seed %s\n", std::to_string(seed).c_str());
/// krng::seed(seed);
/// ```
[[nodiscard]] std::uint64_t entropy_seed();

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

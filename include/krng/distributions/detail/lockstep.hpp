// How a sampler is written once, for an ordinary engine and for a wide one.
//
// The lanes of a wide engine move in lockstep: all stand at the same word of their own streams. So
// a branch that decides how many words are drawn must go the same way in all of them, and asks
// agree(). The lanes that are outvoted drop out. They are gathered into fresh vectors and start
// again, among lanes that want the same branch. Any other branch is a select() on a mask.
//
// A dropped lane goes on computing nonsense, which is thrown away. It must not index memory with
// anything but bounded bits, and a loop must not wait for it: see any_left().
//
// With an ordinary engine a mask is a bool, and all of this is an ordinary `if`. There && and ||
// also skip their second operand, as they do not in a wide model.
//
// A *sampler* is a class with
//
//   - `value_type`, which is float, double, std::uint32_t or std::uint64_t;
//   - `impl_name`, which tells it from the other samplers of that value_type;
//   - a call operator for any engine, which returns a Drawn<value_type, Engine> or an Array of
//     them; or `values_per_block` and `block<N>`, as in ../draw.hpp; or `length` and
//     `draw(engine, array)`, which sets so many elements of an Array of any size.
//
// A distribution D that has one declares `using lanes_distribution = D;`, which a derived class
// cannot inherit by mistake, and `impl_sampler()`. The library then has a SIMD kernel for it, once
// it is in the catalog. Integers are cast to D's result type, unless D has `impl_result(values)`.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_LOCKSTEP_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_LOCKSTEP_HPP

#include <Kokkos_Macros.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/exact.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

template <class T, class Engine>
using ExactIn = Exact<T, LanesOf<Engine>>;

/// Stands in for the engine where a sampler of one lane is constructed.
struct NoEngine {};

/// The way that a branch goes. Write the condition so that true leaves a loop: that is the way a
/// vote leans, and the way it goes when no lane is left.
template <class Engine, class Mask>
KOKKOS_FORCEINLINE_FUNCTION bool agree([[maybe_unused]] Engine& engine, const Mask& condition) {
  if constexpr (std::is_same_v<Mask, bool>) {
    return condition;
  } else {
    return engine.vote(LanesOf<Engine>::true_lanes(condition));
  }
}

/// Whether the condition holds in any lane that has not dropped out.
template <class Engine, class Mask>
KOKKOS_FORCEINLINE_FUNCTION bool any_left([[maybe_unused]] Engine& engine, const Mask& condition) {
  if constexpr (std::is_same_v<Mask, bool>) {
    return condition;
  } else {
    return (LanesOf<Engine>::true_lanes(condition) & engine.lanes_left()) != 0;
  }
}

/// For a wide engine: leaves these lanes to be drawn one at a time. A very rare path then needs no
/// wide form, and stands in the `else` of `if constexpr (is_wide<Engine>)`.
template <class Engine, class Mask>
KOKKOS_FORCEINLINE_FUNCTION void set_aside(Engine& engine, const Mask& condition) {
  engine.set_aside(LanesOf<Engine>::true_lanes(condition));
}

/// No sampler gives more values than this at once.
inline constexpr int most_components = 16;

template <class Distribution, class = void>
inline constexpr bool has_sampler = false;
template <class Distribution>
inline constexpr bool has_sampler<
    Distribution,
    std::enable_if_t<std::is_same_v<typename Distribution::lanes_distribution, Distribution>>> =
    true;

template <class Distribution, class = void>
inline constexpr bool has_table = false;
template <class Distribution>
inline constexpr bool has_table<Distribution, std::void_t<typename Distribution::memory_space>> =
    has_sampler<Distribution>;

/// Throws unless a kernel on that execution space can read the distribution's table, if it has one.
template <class ExecutionSpace, class Distribution>
void check_table([[maybe_unused]] const Distribution& distribution) {
  if constexpr (has_table<Distribution>) distribution.template impl_check_table<ExecutionSpace>();
}

template <class Distribution>
using SamplerOf = std::decay_t<decltype(std::declval<const Distribution&>().impl_sampler())>;

/// A sampler's values_per_block, or 1.
template <class Sampler, class = void>
inline constexpr int scalars_per_block = 1;
template <class Sampler>
inline constexpr int scalars_per_block<Sampler, std::void_t<decltype(Sampler::values_per_block)>> =
    Sampler::values_per_block;

template <class Sampler, class = void>
inline constexpr bool has_any_length = false;
template <class Sampler>
inline constexpr bool has_any_length<Sampler, std::void_t<decltype(Sampler::length)>> = true;

/// Whether a sampler is a MapSampler, which always takes one block for each whole group.
template <class Sampler, class = void>
inline constexpr bool takes_fixed_words = false;
template <class Sampler>
inline constexpr bool takes_fixed_words<Sampler, std::void_t<decltype(Sampler::words_for(1))>> =
    true;

/// Whether each lane can have parameters of its own. Such a distribution has three static
/// functions: impl_check and impl_parameters take the constructor's arguments, and the second
/// returns them as an Array of reals; impl_in_lanes(engine, reals...) makes the sampler. One of
/// integers also has impl_rough_bound, which takes those arguments and bounds the values cheaply.
template <class Distribution, class = void>
inline constexpr bool has_lane_parameters = false;
template <class Distribution>
inline constexpr bool
    has_lane_parameters<Distribution, std::void_t<decltype(Distribution::impl_parameters())>> =
        has_sampler<Distribution>;

}  // namespace krng::detail

#endif

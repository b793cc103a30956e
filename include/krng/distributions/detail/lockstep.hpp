// How one sampler serves both an ordinary engine and a *wide* one, which has a stream in each SIMD
// lane.
//
// The lanes of a wide engine move in lockstep: all are at the same word of their own streams. So a
// branch that decides how many words are drawn must go the same way in every lane. Such a branch
// calls agree(), which takes a vote. The lanes that lose the vote drop out. They are later gathered
// into new vectors, with other lanes that want the same branch, and start again. Every other branch
// is written as a select() on a mask.
//
// A lane that has dropped out goes on computing meaningless values, which are thrown away. So any
// index into memory must be in bounds whatever the lane holds, and a loop must not wait for such a
// lane to finish: see any_left().
//
// With an ordinary engine a mask is a bool, and agree() is just its condition. One difference is
// that && and || then skip their second operand, while on wide masks they evaluate both.
//
// A *sampler* is a class with
//
// - `value_type`, which is float, double, std::uint32_t or std::uint64_t;
// - `impl_name`, which tells it from the other samplers of that value_type;
// - one of three ways to draw. The first is a call operator for any engine, which returns a
//   Drawn<value_type, Engine> or an Array of them. The second is `values_per_block` and `block<N>`,
//   as in ../draw.hpp. The third is `length` and `draw(engine, array)`, which sets the first
//   `length` elements of an Array of any size.
//
// A distribution D returns its sampler from `impl_sampler()`, and declares
// `using lanes_distribution = D;`. The alias names D itself so that a derived class is not mistaken
// for D. Once the sampler is in the catalog, the library has a SIMD kernel for it. A sampler's
// integers are cast to D's result type, unless D converts them with `impl_result(values)`.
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

/// Stands in for the engine when a sampler of one lane is constructed, since that needs no vote.
struct NoEngine {};

/// Decides a branch for all the lanes, and drops those that disagree. Write the condition so that
/// true leaves a loop: the vote favours true, and gives true when no lane is left.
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

/// Drops these lanes of a wide engine, to be drawn again one at a time. A very rare path then needs
/// no SIMD form, and goes in the `else` of `if constexpr (is_wide<Engine>)`.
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

/// Whether each lane can have parameters of its own. Such a distribution has these static
/// functions:
///
/// - impl_check takes the constructor's arguments and checks them;
/// - impl_parameters takes the same arguments and returns them as an Array of reals;
/// - impl_in_lanes(engine, reals...) makes the sampler;
/// - for integers only, impl_rough_bound takes the constructor's arguments and returns a cheap
///   upper bound on the values.
template <class Distribution, class = void>
inline constexpr bool has_lane_parameters = false;
template <class Distribution>
inline constexpr bool
    has_lane_parameters<Distribution, std::void_t<decltype(Distribution::impl_parameters())>> =
        has_sampler<Distribution>;

}  // namespace krng::detail

#endif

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
#ifndef KRNG_DISTRIBUTIONS_DETAIL_LOCKSTEP_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_LOCKSTEP_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/real.hpp>
#include <type_traits>

namespace krng::detail {

template <class T, class Engine>
using RealIn = Real<T, LanesOf<Engine>>;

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

}  // namespace krng::detail

#endif

/// @file
/// Includes every engine, and the adapters for other libraries' generators.
///
/// An engine returns a random word at each call. Every engine here is a standard
/// `UniformRandomBitGenerator`, is trivially copyable, and works on the host and inside kernels.
/// Each can be given to any distribution and be kept in a `Pool<Device, Engine>`. Each has a
/// constructor from `(seed, stream = 0, offset = 0)`, a `discard(n)` and an `==`.
///
/// A copy of an engine gives the same words as the original. Moving an engine copies it too, so
/// draw from only one of the two afterwards. docs/distributions.md says which engine to choose.
#ifndef KRNG_ENGINES_HPP
#define KRNG_ENGINES_HPP

#include <krng/engines/adapters.hpp>
#include <krng/engines/mrg32k3a.hpp>
#include <krng/engines/philox.hpp>
#include <krng/engines/xorwow.hpp>
#include <krng/engines/xoshiro256pp.hpp>

#endif

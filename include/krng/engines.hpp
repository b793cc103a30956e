// Every engine, and the adapters for other libraries'.
#ifndef KRNG_ENGINES_HPP
#define KRNG_ENGINES_HPP

#include <krng/engines/adapters.hpp>
#include <krng/engines/mrg32k3a.hpp>
#include <krng/engines/philox.hpp>
#include <krng/engines/xorwow.hpp>
#include <krng/engines/xoshiro256pp.hpp>

#endif

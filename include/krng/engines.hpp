// Every engine.
#ifndef KRNG_ENGINES_HPP
#define KRNG_ENGINES_HPP

#include <krng/engines/philox.hpp>

#endif

// Arithmetic and elementary functions for your own formulas, with the same bits on every backend
// and under any compiler flags: krng::Exact<T>, and krng::math for plain float and double.
#ifndef KRNG_MATH_HPP
#define KRNG_MATH_HPP

#include <krng/math/exact.hpp>
#include <krng/math/functions.hpp>

#endif

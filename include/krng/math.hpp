/// @file
/// Arithmetic and elementary functions that give your own formulas the same bits on every backend
/// and under any compiler flags.
///
/// This header brings in the number type `krng::Exact<T>` from `<krng/math/exact.hpp>`, and the
/// functions of `krng::math`, for plain `float` and `double`, from `<krng/math/functions.hpp>`.
/// `<krng/krng.hpp>` does not include it. docs/simulations.md explains how to convert a formula.
#ifndef KRNG_MATH_HPP
#define KRNG_MATH_HPP

#include <krng/math/exact.hpp>
#include <krng/math/functions.hpp>

#endif

/// @file
/// Includes the quasi-Monte Carlo point sets, Sobol and LatinHypercube, which cover the unit cube
/// more evenly than random points do. It also includes Permutation, the `fill` overloads that write
/// points to a View, and the distributions, whose `quantile` turns a coordinate into a value of
/// that distribution.
///
/// `<krng/krng.hpp>` does not include the point sets. docs/sampling.md says how to use them.
#ifndef KRNG_SEQUENCES_HPP
#define KRNG_SEQUENCES_HPP

#include <krng/algorithms/fill_points.hpp>
#include <krng/distributions.hpp>
#include <krng/sequences/latin_hypercube.hpp>
#include <krng/sequences/permutation.hpp>
#include <krng/sequences/sobol.hpp>

#endif

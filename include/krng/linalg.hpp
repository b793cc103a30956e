/// @file
/// Includes the part of krng that is built on Kokkos Kernels: multivariate normal samples, random
/// sparse matrices and sketches. They are in the namespace `krng::linalg`.
///
/// Link the CMake target `krng::linalg` to use them. `<krng/krng.hpp>` does not include this
/// header. docs/linalg.md compares the calls and defines their values.
#ifndef KRNG_LINALG_HPP
#define KRNG_LINALG_HPP

#include <krng/linalg/gaussian_sketch.hpp>
#include <krng/linalg/multivariate_normal.hpp>
#include <krng/linalg/random_crs_matrix.hpp>
#include <krng/linalg/sparse_sign_sketch.hpp>

#endif

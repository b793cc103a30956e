/// @file
/// Includes the part of krng that is built on Kokkos Kernels: multivariate normal samples, random
/// sparse matrices and sketches. They are in the namespace `krng::linalg`.
///
/// Link the CMake target `krng::linalg` to use them. `<krng/krng.hpp>` does not include this
/// header. docs/sampling.md compares the calls.
///
/// **Definition.** Each use k draws from its own `Streams`, which is derive(12, k) of the call's
/// step, as docs/specification.md defines it.
///
/// - Use 0: A `fill` of standard normals, with a row z for each sample. The sample is mean + F z,
///   summed by fma in the order of the pivots. F comes from Cholesky's method with diagonal
///   pivoting, applied to the correlations.
/// - Use 1: The length of row i of a sparse matrix, from `streams(i)`.
/// - Use 2: The columns of row i, from `streams(i)` by `UniformInt<int64_t>`. They are the first
///   distinct draws, unless the row has more than a quarter of all columns, in which case selection
///   sampling chooses them.
/// - Use 3: A `fill` of a sparse matrix's values, in the order in which they are stored.
/// - Use 4: A `fill` of a Gaussian sketch, column after column.
/// - Use 5: The transpose of a sparse sketch, by a `random_crs_matrix` that has these streams as
///   its step. Each sign is the top bit of a 32-bit word.
#ifndef KRNG_LINALG_HPP
#define KRNG_LINALG_HPP

#include <krng/linalg/gaussian_sketch.hpp>
#include <krng/linalg/multivariate_normal.hpp>
#include <krng/linalg/random_crs_matrix.hpp>
#include <krng/linalg/sparse_sign_sketch.hpp>

#endif

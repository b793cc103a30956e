// The part of krng that is built on Kokkos Kernels. Link krng::linalg.
#ifndef KRNG_LINALG_HPP
#define KRNG_LINALG_HPP

#include <krng/linalg/gaussian_sketch.hpp>
#include <krng/linalg/multivariate_normal.hpp>
#include <krng/linalg/random_crs_matrix.hpp>
#include <krng/linalg/sparse_sign_sketch.hpp>

#endif

/// @file
/// The header that most programs include. krng gives Kokkos programs random numbers that have the
/// same bits on every backend.
///
/// It includes sources, streams, pools and their checkpoints; the engines; the distributions;
/// `fill`, `parallel_for` and `parallel_reduce`; shuffles, samples, resampling and `Permutation`;
/// tables for each cell; `ReproducibleSum`, `ScatterSum` and `Tally`; `compare` and `digest`. All
/// of these are in the namespace `krng`.
///
/// The other parts of krng each need a header of their own:
///
/// - `<krng/compat.hpp>` has the drop-in for Kokkos' random pools.
/// - `<krng/linalg.hpp>` has random matrices and multivariate normals. It needs Kokkos Kernels.
/// - `<krng/math.hpp>` has `Exact<T>` and the functions of `krng::math`.
/// - `<krng/mpi.hpp>` adds sums and tallies over the ranks of a communicator. It needs MPI.
/// - `<krng/sequences.hpp>` has Sobol's sequence, Latin hypercubes and the fills that write them.
/// - `<krng/trace.hpp>` has `Trace`, which finds where two runs part.
///
/// docs/api.md has the rules that all calls share, such as their steps and their profiling regions.
#ifndef KRNG_KRNG_HPP
#define KRNG_KRNG_HPP

#include <krng/algorithms/compare.hpp>
#include <krng/algorithms/digest.hpp>
#include <krng/algorithms/discrete_tables.hpp>
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/pair_variates.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/parallel_reduce.hpp>
#include <krng/algorithms/particles.hpp>
#include <krng/algorithms/piecewise_linear_tables.hpp>
#include <krng/algorithms/resample.hpp>
#include <krng/algorithms/shuffle.hpp>
#include <krng/algorithms/sort_by_id.hpp>
#include <krng/algorithms/sum.hpp>
#include <krng/algorithms/variates.hpp>
#include <krng/algorithms/weighted_sample.hpp>
#include <krng/distributions.hpp>
#include <krng/engines.hpp>
#include <krng/sequences/permutation.hpp>
#include <krng/streams/checkpoint.hpp>
#include <krng/streams/pool.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>
#include <krng/sums/reproducible_sum.hpp>
#include <krng/sums/scatter_sum.hpp>
#include <krng/sums/tally.hpp>

#endif

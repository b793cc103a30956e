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
/// The rules below hold for all calls.
///
/// **Optional arguments.** A call that launches kernels may take an execution-space instance,
/// `exec`, as its first argument, and then runs on that instance. The loops take theirs from their
/// policy, as Kokkos' do. A call waits for its kernels only where its entry says so.
///
/// A call that draws takes its numbers from a `Source` or a `Streams`. Where that argument is left
/// out, the call uses `default_source()`, unless its entry says otherwise.
///
/// **One step a call.** A call that is given a source takes exactly one step of it, even on empty
/// input, and none if it refuses its arguments. So a call's numbers depend on how many calls came
/// before it, and not on their sizes. A `Streams` has no steps: the same call with the same
/// `Streams` gives the same numbers.
///
/// **Types in signatures.** Some parameters have an internal type that accepts several kinds of
/// argument. You never name it.
///
/// - `StepArgument`: a `Source` or a `Streams`, or what converts to one
/// - `First`, `Rest...`: the remaining arguments, in the order that the entry gives
/// - `AnyArgument`: nothing; an overload with this type only explains a call that does not compile
/// - `SeedArgument`: a `Source`, a `Streams` or a 64-bit seed
/// - `SeedParameter`, `StepParameter`, `IdParameter`, `IndexParameter`, `BinParameter`: an integer
///   of any type, or a real that is a whole number; a real with a fraction is an error
/// - `SeedPart`: an integer of any type
/// - `IntegerParameter<T>`, `Dimensions`, `FirstPoint`: an integer, which is checked before it is
///   converted
/// - `Only`, `First`, `Second` in a distribution: its parameters, of which at least one is an
///   `Exact`
/// - `Probability`: a number from 0 to 1
/// - `PathArgument`: a string or a `std::filesystem::path`
/// - `PathsArgument`: one path, or a braced list or a container of paths
///
/// A `workspace` that defaults to `own_workspace()` is allocated and freed by the call.
///
/// Two internal types stand for results. `RealFor<...>` is `float` if all the arguments are, and
/// otherwise `double`. `ResultOf<Distribution, Engine>` is the type of the distribution's values.
///
/// **Profiling.** Every call that launches kernels opens a Kokkos profiling region named after it,
/// such as `krng::fill`, `krng::parallel_for` or `krng::Pool::seed`. The kernel of `parallel_for`
/// or `parallel_reduce` has your label, and the labels of krng's own kernels start with `krng::`.
///
/// **Objects that were moved from.** A `Pool`, `ScatterSum`, `Tally`, `Workspace`, `Sobol`, table
/// or batch of tables, drop-in pool, `MultivariateNormal` or sketch that was moved from is like a
/// default-constructed one. You can assign to it, load such a pool, build such a batch and use such
/// a workspace, but drawing from it is an error. So is drawing from a `Generator` that was moved
/// from. For every other class a move is a copy.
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

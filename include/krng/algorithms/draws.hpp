/// @file
/// `draws<N>` tells `parallel_for` or `parallel_reduce` in advance which values each item needs.
#ifndef KRNG_ALGORITHMS_DRAWS_HPP
#define KRNG_ALGORITHMS_DRAWS_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/target/current.hpp>

namespace krng {

/// The request that `draws<N>` returns: `N` values of one distribution for each item.
template <int N, class Distribution>
struct Draws {
  static_assert(N >= 1, "krng::draws<N>: N must be at least 1");
  /// A copy of the distribution to draw from.
  Distribution distribution;
};

/// Asks for `N` values of a distribution for each item of a kernel.
///
/// Pass the result to `krng::parallel_for` or `krng::parallel_reduce`, just before the body. In
/// place of its generator `gen`, the body then gets `draw<N>(distribution, gen)`, as a
/// `const Kokkos::Array<Result, N>&`. With a pool, each slot moves on as that call would move it.
///
/// @requires `N` is at least 1.
/// @cost Since the draws are known in advance, a CPU computes whole values by SIMD, for many items
/// at once. That holds for krng's distributions, up to 256 numbers an item. On a GPU, values of
/// more than 384 bytes an item would not fit into registers, so a team draws them into its scratch
/// memory. That holds for up to 8 KB of values that each take a fixed number of Philox words, as
/// uniform and normal ones do, but not over a box or in a reduction of more than 256 bytes. In
/// every other case it costs what `draw<N>` costs in the body.
/// @fails The kernel call throws `std::invalid_argument` before it launches if the distribution has
/// a table, as Discrete does, that is empty or in memory that the kernel cannot access.
///
/// ```cpp
/// const Kokkos::View<double* [3]> velocity("velocity", 1000);
/// const krng::Source rng(42);
/// krng::parallel_for(
///     "kick", 1000, rng, krng::draws<3>(krng::Normal<double>{}),
///     KOKKOS_LAMBDA(std::int64_t i, const Kokkos::Array<double, 3>& z) {
///       for (int d = 0; d < 3; ++d) velocity(i, d) += 0.1 * z[d];
///     });
/// ```
KRNG_MAY_CALL_HOST_CODE
template <int N, class Distribution>
KOKKOS_FORCEINLINE_FUNCTION Draws<N, Distribution> draws(const Distribution& distribution) {
  return {distribution};
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

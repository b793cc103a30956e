#ifndef KRNG_ALGORITHMS_DRAWS_HPP
#define KRNG_ALGORITHMS_DRAWS_HPP

namespace krng {

/// What draws<N> returns.
template <int N, class Distribution>
struct Draws {
  static_assert(N >= 1, "krng::draws<N>: N must be at least 1");
  Distribution distribution;
};

/// Put before the body of krng::parallel_for or krng::parallel_reduce. In place of a generator, the
/// body then gets draw<N>(distribution, generator), as a const Kokkos::Array&. Since the draws are
/// known ahead, a CPU makes them by SIMD for many items at once.
template <int N, class Distribution>
Draws<N, Distribution> draws(const Distribution& distribution) {
  return {distribution};
}

}  // namespace krng

#endif

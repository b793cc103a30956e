/// @file
/// `draw<N>`, which draws several values from a distribution at once.
#ifndef KRNG_DISTRIBUTIONS_DRAW_HPP
#define KRNG_DISTRIBUTIONS_DRAW_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <krng/base/target/current.hpp>
#include <type_traits>
#include <utility>

namespace krng {
namespace detail {

/// The number of values that a distribution makes from one block of four 32-bit words. A
/// distribution D that makes K > 1 of them declares
///
///     using block_distribution = D;
///     static constexpr int values_per_block = K;
///     template <int N, class Engine> Kokkos::Array<T, N> block(Engine&) const;
///
/// where block<N>, for N up to K, returns the first N values of block<K>. The alias names D itself
/// so that a derived class is not treated as D: it may have a call operator of its own, which the
/// inherited block() would bypass.
template <class Distribution, class = void>
inline constexpr int values_per_block = 1;
template <class Distribution>
inline constexpr int values_per_block<
    Distribution,
    std::enable_if_t<std::is_same_v<typename Distribution::block_distribution, Distribution>>> =
    Distribution::values_per_block;

template <class Distribution, class Engine>
using ResultOf = std::decay_t<std::invoke_result_t<const Distribution&, Engine&>>;

}  // namespace detail

/// Draws `N` values from `distribution` with `engine`, and returns them as a `Kokkos::Array`.
///
/// It is often faster than `N` calls, because it uses every value that a block of words gives. For
/// example, it keeps both values of a normal pair, where a single call drops the second. The values
/// therefore need not equal those of `N` calls. From the same engine state, `draw<N>` always gives
/// the first `N` values of `draw<N + 1>`. docs/streams.md defines the values.
///
/// @requires `N` is at least 1. The distribution may be one of your own: any function object with a
/// `const` call operator that takes an engine.
/// @cost Most distributions that need one word a value give four values from a block of 32-bit
/// words, or two if their words have 64 bits. Any other distribution is called `N` times.
/// @fails Only if a call of the distribution does.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const Kokkos::Array<float, 3> velocity = krng::draw<3>(krng::Normal<float>(), gen);
/// std::printf("%g %g %g\n", velocity[0], velocity[1], velocity[2]);
/// ```
KRNG_MAY_CALL_HOST_CODE
template <int N, class Distribution, class Engine>
KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<detail::ResultOf<Distribution, Engine>, N> draw(
    const Distribution& distribution, Engine&& engine) {
  static_assert(N >= 1, "krng::draw<N>: N must be at least 1");
  constexpr int per_block = detail::values_per_block<Distribution>;
  Kokkos::Array<detail::ResultOf<Distribution, Engine>, N> values{};
  if constexpr (per_block == 1) {
    for (int i = 0; i < N; ++i) values[i] = distribution(engine);
  } else {
    constexpr int rest = N % per_block;
    if constexpr (N >= per_block) {
      KRNG_UNROLL
      for (int start = 0; start < N - rest; start += per_block) {
        const auto block = distribution.template block<per_block>(engine);
        KRNG_UNROLL
        for (int i = 0; i < per_block; ++i) values[start + i] = block[i];
      }
    }
    if constexpr (rest != 0) {
      const auto block = distribution.template block<rest>(engine);
      KRNG_UNROLL
      for (int i = 0; i < rest; ++i) values[N - rest + i] = block[i];
    }
  }
  return values;
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

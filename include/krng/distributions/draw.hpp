#ifndef KRNG_DISTRIBUTIONS_DRAW_HPP
#define KRNG_DISTRIBUTIONS_DRAW_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <krng/base/target/current.hpp>
#include <type_traits>
#include <utility>

namespace krng {
namespace detail {

/// A distribution D that gets K > 1 values from a block of four words declares
///
///     using block_distribution = D;
///     static constexpr int values_per_block = K;
///     template <int N, class Engine> Kokkos::Array<T, N> block(Engine&) const;
///
/// where block<N>, for N up to K, returns the first N values of block<K>. It names itself so that
/// a derived class, which may have a call operator of its own, does not inherit the claim.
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

/// N values, from as few words as the distribution allows. draw<N> is a prefix of draw<N + 1>,
/// but need not equal N calls.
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

#endif

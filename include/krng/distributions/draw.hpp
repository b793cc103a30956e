/// @file
/// What a distribution is, and `draw<N>`, which draws several values from one at once.
///
/// krng's distributions and your own follow one protocol. A distribution is a class that a kernel
/// can copy, and that has these members, marked `KOKKOS_FUNCTION`:
///
/// - A constructor that takes the parameters, if there are any. `per_element` calls it.
/// - `template <class Engine> T operator()(Engine& engine) const`, which draws one value. It may
///   call `engine()`, or pass the engine to any other distribution.
/// - If it can make `K` values together for less than `K` calls cost, these three as well:
///   `using block_distribution = ThisClass`, `static constexpr int values_per_block = K`, and
///   `template <int N, class Engine> Kokkos::Array<T, N> block(Engine& engine) const`, which
///   returns the first `N` of the `K` values. The alias keeps a derived class, which may have a
///   call operator of its own, from being drawn by the `block` that it inherits.
/// - If its values are integers, it may have `min()` and `max()`, by which `fill` tells before the
///   launch whether they fit a View's type.
#ifndef KRNG_DISTRIBUTIONS_DRAW_HPP
#define KRNG_DISTRIBUTIONS_DRAW_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/target/current.hpp>
#include <type_traits>
#include <utility>

namespace krng {
namespace detail {

template <class Distribution, class = void>
inline constexpr bool has_block = false;
template <class D>
inline constexpr bool
    has_block<D, std::enable_if_t<std::is_same_v<typename D::block_distribution, D>>> = true;

template <class Distribution, class = void>
inline constexpr int values_per_block = 1;
template <class D>
inline constexpr int values_per_block<D, std::enable_if_t<has_block<D>>> = D::values_per_block;

/// Whether a GPU's thread can keep N values in its registers, and still have some to work with.
template <int N, class T>
inline constexpr bool fits_registers = N * sizeof(T) <= 384;

template <class Distribution, class Engine>
using ResultOf = std::decay_t<std::invoke_result_t<const Distribution&, Engine&>>;

KRNG_MAY_CALL_HOST_CODE
template <int count, class Distribution, class Engine, class Values>
KOKKOS_FORCEINLINE_FUNCTION void draw_block(const Distribution& distribution, Engine& engine,
                                            Values& values, int start) {
  const auto block = distribution.template block<count>(engine);
  KRNG_UNROLL
  for (int i = 0; i < count; ++i) values[start + i] = block[i];
}

}  // namespace detail

/// Draws `N` values from `distribution` with `engine`, and returns them as a `Kokkos::Array`.
///
/// It is often faster than `N` calls, because it uses every value that a block of words gives. For
/// example, it keeps both values of a normal pair, where a single call drops the second. The values
/// therefore need not equal those of `N` calls. From the same engine state, `draw<N>` always gives
/// the first `N` values of `draw<N + 1>`. docs/specification.md defines the values.
///
/// @requires `N` is at least 1. The distribution may be one of your own.
/// @cost A block of 128 bits gives four values in `float` or a 16-bit type, and two in `double`, of
/// each real distribution that has a quantile, except `TruncatedNormal`. It gives four of
/// `Bernoulli`, `Discrete` and `UniformInt` up to 32 bits, and two of `Geometric`, a 64-bit
/// `UniformInt` and a complex `float`. Any other distribution is called `N` times.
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
    if constexpr (!detail::fits_registers<N, detail::ResultOf<Distribution, Engine>>) {
      KRNG_DO_NOT_UNROLL
      for (int start = 0; start < N - rest; start += per_block) {
        detail::draw_block<per_block>(distribution, engine, values, start);
      }
    } else if constexpr (N >= per_block) {
      KRNG_UNROLL
      for (int start = 0; start < N - rest; start += per_block) {
        detail::draw_block<per_block>(distribution, engine, values, start);
      }
    }
    if constexpr (rest != 0) detail::draw_block<rest>(distribution, engine, values, N - rest);
  }
  return values;
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

// What krng's own distributions add to the protocol of ../draw.hpp, in order to be drawn by SIMD.
//
// A *sampler* is a distribution that also accepts a wide engine (see lockstep.hpp). Its values are
// *scalars* or Arrays of them, and a scalar is a float, a double or a word of 32 or 64 bits. The
// core has a SIMD kernel for the sampler of each distribution in list.hpp.
//
// Many distributions are samplers as they stand, as Maxwell is. One that has another type of value,
// or shares its sampler with others, has these members:
//
//   impl_sampler()        returns the sampler
//   impl_result(scalar)   turns the sampler's scalar into a value, if a cast will not do
//   impl_check_table()    if it has a table; see check_table
//   impl_bounds()         for integers; see bounds.hpp
//   impl_parameters       if each lane can have parameters of its own; see has_lane_parameters
#ifndef KRNG_DISTRIBUTIONS_DETAIL_SAMPLER_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_SAMPLER_HPP

#include <cstddef>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/draw.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

/// No sampler gives more scalars than this at once. One whose Array has this length may set only
/// the first few, so that one kernel serves a Dirichlet or a Multinomial of any length.
inline constexpr int most_components = 16;

template <class Sampler, class Owner>
Owner owner_of(Sampler (Owner::*)() const);

template <class Distribution, class = void>
inline constexpr bool is_converted = false;
template <class D>
inline constexpr bool
    is_converted<D, std::enable_if_t<std::is_same_v<typename D::impl_derived, D>>> = true;

/// It is false for a user's class that is derived from one of krng's distributions.
template <class Distribution, class = void>
inline constexpr bool has_sampler = false;
template <class D>
inline constexpr bool has_sampler<D, std::void_t<decltype(&D::impl_sampler)>> =
    is_converted<D> || std::is_same_v<decltype(detail::owner_of(&D::impl_sampler)), D>;

KRNG_MAY_CALL_HOST_CODE
template <class Distribution>
KRNG_FORCEINLINE decltype(auto) sampler_of(const Distribution& distribution) {
  if constexpr (has_sampler<Distribution>) {
    return distribution.impl_sampler();
  } else {
    return distribution;
  }
}

template <class Distribution>
using SamplerOf = std::decay_t<decltype(detail::sampler_of(std::declval<const Distribution&>()))>;

template <class Value>
struct Components {
  using type = Value;
  static constexpr int count = 1;
};
template <class T, std::size_t N>
struct Components<Kokkos::Array<T, N>> {
  using type = T;
  static constexpr int count = N;
};

template <class Distribution>
using ScalarOf = typename Components<ResultOf<SamplerOf<Distribution>, NoEngine>>::type;

/// How many scalars make one value of a distribution. A complex number takes two.
template <class D>
inline constexpr int components_of = Components<ResultOf<D, NoEngine>>::count *
                                     (values_per_block<SamplerOf<D>> / values_per_block<D>);

/// Draws a *group*: the scalars of a block's worth of values, as one Array.
template <class Sampler, class Engine>
KRNG_FORCEINLINE auto draw_group(const Sampler& sampler, Engine& engine) {
  if constexpr (values_per_block<Sampler> > 1) {
    return sampler.template block<values_per_block<Sampler>>(engine);
  } else if constexpr (Components<ResultOf<Sampler, Engine>>::count > 1) {
    return sampler(engine);
  } else {
    return Kokkos::Array<ResultOf<Sampler, Engine>, 1>{{sampler(engine)}};
  }
}

template <class Distribution, class = void>
inline constexpr bool has_own_result = false;
template <class D>
inline constexpr bool has_own_result<D, std::void_t<decltype(&D::impl_result)>> = true;

/// Assembles one value of the distribution from its sampler's scalars, which lie `stride` apart.
template <class Distribution, class Scalar>
KRNG_FORCEINLINE ResultOf<Distribution, NoEngine> to_result(
    [[maybe_unused]] const Distribution* distribution, const Scalar* scalars,
    [[maybe_unused]] std::ptrdiff_t stride = 1) {
  using Result = ResultOf<Distribution, NoEngine>;
  using Component = typename Components<Result>::type;
  if constexpr (has_own_result<Distribution>) {
    return distribution->impl_result(*scalars);
  } else if constexpr (std::is_arithmetic_v<Result>) {
    return static_cast<Result>(*scalars);
  } else if constexpr (std::is_same_v<Result, Component>) {
    return {scalars[0], scalars[stride]};  // a complex number
  } else {
    Result result;
    for (std::size_t c = 0; c < Result::size(); ++c) {
      result[c] = static_cast<Component>(scalars[c * stride]);
    }
    return result;
  }
}

/// Whether a sampler does so little with a word that it should take its words in runs.
template <class Sampler>
inline constexpr bool is_cheap = true;

template <class Sampler, class Engine>
KRNG_FORCEINLINE decltype(auto) engine_for(Engine& engine) {
  if constexpr (has_runs<Engine> && is_cheap<Sampler>) {
    return engine.impl_in_runs();
  } else {
    return engine;
  }
}

/// The base of a distribution whose sampler makes `count` values from a block. Held is that
/// sampler, or a distribution that has it. A table leaves Held out, and defines impl_sampler().
///
/// The sampler is stored here because, on Arm, GCC prints a note about the calling convention for
/// a class of reals that has an empty base.
template <class Derived, class Result, int count, class Held = char>
class Converted {
 public:
  using result_type = Result;
  using block_distribution = Derived;
  using impl_derived = Derived;
  /// The number of values that `draw` and `fill` make from one block of 128 bits.
  static constexpr int values_per_block = count;

  /// Draws one value from `engine`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Result operator()(Engine&& engine) const {
    if constexpr (components_of<Derived> == 1) {
      auto&& words = engine_for<SamplerOf<Derived>>(engine);
      const auto scalar = self()->impl_sampler()(words);
      return to_result(self(), &scalar);
    } else {
      return block<1>(engine)[0];
    }
  }

  /// Draws the first `N` values of a block, as `draw<N>` does.
  template <int N, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<Result, N> block(Engine& engine) const {
    constexpr int each = components_of<Derived>;
    auto&& words = engine_for<SamplerOf<Derived>>(engine);
    if constexpr (std::is_same_v<Result, ScalarOf<Derived>> && !has_own_result<Derived>) {
      return self()->impl_sampler().template block<N>(words);
    } else {
      const auto scalars = self()->impl_sampler().template block<each * N>(words);
      Kokkos::Array<Result, N> values{};
      KRNG_UNROLL
      for (int i = 0; i < N; ++i) values[i] = to_result(self(), &scalars[each * i]);
      return values;
    }
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const auto& impl_sampler() const {
    return sampler_of(sampler_);
  }

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): Derived may be a grandchild
  KOKKOS_FORCEINLINE_FUNCTION Converted() : sampler_() {}

 protected:
  KOKKOS_FORCEINLINE_FUNCTION explicit Converted(const Held& held) : sampler_(held) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  Held sampler_;

 private:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Derived* self() const {
    return static_cast<const Derived*>(this);
  }
};

template <class Distribution, class = void>
inline constexpr bool has_table = false;
template <class D>
inline constexpr bool has_table<D, std::void_t<typename D::memory_space>> = has_sampler<D>;

/// Throws unless a kernel on that execution space can read the distribution's table, if it has one.
template <class ExecutionSpace, class Distribution>
void check_table([[maybe_unused]] const Distribution& distribution) {
  if constexpr (has_table<Distribution>) distribution.template impl_check_table<ExecutionSpace>();
}

/// Whether each lane can have parameters of its own. `impl_parameters` then names a class with
/// these static functions, of which all but the last take the constructor's arguments:
///
/// - `check` checks them;
/// - `reals` returns an Array of the reals that the sampler is made from;
/// - for integers only, `rough_bound` returns a cheap upper bound on the values;
/// - `sampler(engine, reals...)` makes the sampler for any number of lanes.
template <class Distribution, class = void>
inline constexpr bool has_lane_parameters = false;
template <class D>
inline constexpr bool has_lane_parameters<D, std::void_t<typename D::impl_parameters>> =
    has_sampler<D>;

}  // namespace krng::detail

#endif

/// @file
/// `variates` gives a distribution's values one at a time, and wastes none of a block's.
#ifndef KRNG_ALGORITHMS_VARIATES_HPP
#define KRNG_ALGORITHMS_VARIATES_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/algorithms/detail/groups_ahead.hpp>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/draw.hpp>
#include <type_traits>
#include <utility>

namespace krng {

/// What `variates` returns. It cannot be copied or moved, since both objects would give the values
/// that are left from the last group. `Engine` is a reference, unless the object has its own.
template <class Distribution, class Engine>
class Variates {
  static_assert(std::is_constructible_v<Engine, Engine&&>,
                "krng::variates: a lease cannot be moved, so give it a name first");

  static constexpr int per_block = detail::values_per_block<Distribution>;
  using Ahead = detail::GroupsAheadFor<Distribution, Engine>;

 public:
  /// The type of the distribution's values.
  using result_type = detail::ResultOf<Distribution, Engine>;

  /// Takes the arguments of `variates`.
  KRNG_MAY_CALL_HOST_CODE
  KOKKOS_FORCEINLINE_FUNCTION Variates(const Distribution& distribution, Engine&& engine)
      : distribution_(distribution), engine_(static_cast<Engine&&>(engine)) {}

  Variates(const Variates&) = delete;  // pass it by reference
  Variates& operator=(const Variates&) = delete;
  ~Variates() = default;

  /// Returns the next value.
  KRNG_MAY_CALL_HOST_CODE
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() {
    const unsigned place = taken_ % per_block;
    // The count may wrap round only if a group's length divides 2^32.
    taken_ = ((per_block & (per_block - 1)) == 0 ? taken_ : place) + 1;
    if (place == 0) {
      bool is_drawn = false;
      if constexpr (!std::is_empty_v<Ahead>) {
        KOKKOS_IF_ON_HOST((is_drawn = ahead_.take(distribution_, engine_, group_);))
      }
      if (!is_drawn) group_ = draw<per_block>(distribution_, engine_);
    } else {
      // They shift along, since an array with an index would go into a GPU's local memory.
      KRNG_UNROLL
      for (int k = 1; k < per_block; ++k) group_[k - 1] = group_[k];
    }
    return group_[0];
  }

 private:
  Ahead ahead_;
  Distribution distribution_;
  Engine engine_;
  Kokkos::Array<result_type, per_block> group_{};
  unsigned taken_ = 0;
};

/// Returns an object `z`, of which each call `z()` gives the next value of a distribution.
///
/// The values are those of successive calls of `draw<k>(distribution, engine)`, where `k` is the
/// distribution's `values_per_block`: 2 for double normals, 4 for float ones, and 1 if it has none.
/// So the first `N` are those of `draw<N>`. It draws a group of `k` values only when it needs the
/// first of them, and you may draw anything else from the engine between two calls.
///
/// @requires The engine outlives the object, unless it is a temporary, which is moved into the
/// object. The values that are left in the last group are lost with the object, so make it once,
/// before the loop.
/// @cost It takes about half the time of single calls of a normal, which drop a value of each pair.
/// On a GPU it lives in registers, and `#pragma unroll 4` before the loop saves up to a fifth more.
/// On a CPU, a long sequence from a Generator or a Philox lease is made by SIMD, if each value
/// takes a fixed number of words and nothing else draws from the engine.
/// @fails Only if a call of the distribution does.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// auto z = krng::variates(krng::Normal<double>{}, gen);
/// double y = 0;
/// for (int step = 0; step < 252; ++step) y = 0.9 * y + z();
/// std::printf("%g\n", y);
/// ```
template <class Distribution, class Engine>
[[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Variates<Distribution, Engine> variates(
    const Distribution& distribution, Engine&& engine) {
  return {distribution, static_cast<Engine&&>(engine)};
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

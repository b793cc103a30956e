/// @file
/// `pair_variates` draws for all the pairs of one particle and its neighbours.
#ifndef KRNG_ALGORITHMS_PAIR_VARIATES_HPP
#define KRNG_ALGORITHMS_PAIR_VARIATES_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <krng/algorithms/detail/value_planes.hpp>
#include <krng/algorithms/draws.hpp>
#include <krng/algorithms/simd.hpp>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/streams/streams.hpp>
#include <type_traits>

namespace krng {

/// What `pair_variates` returns. `N` is 0 if it was given a plain distribution. It cannot be
/// copied, so that no kernel can capture one that all its threads would share.
template <int N, class Distribution, class Ids>
class PairVariates {
  static constexpr int length = N == 0 ? 1 : N;
  // A batch gives draw<1>, which differs from a call if the values of a group share spare words.
  static constexpr bool is_in_batches =
      detail::fits_planes<length, Distribution> &&
      (N != 0 || detail::values_per_block<Distribution> == 1 ||
       detail::takes_fixed_words<detail::SamplerOf<Distribution>>);
  using Planes = std::conditional_t<is_in_batches, detail::ValuePlanes<length, Distribution, 64>,
                                    std::false_type>;
  using Values = Kokkos::Array<detail::ResultOf<Distribution, Generator>, length>;

 public:
  /// The type of a pair's value, which is an array with `draws<N>`.
  using result_type = std::conditional_t<N == 0, typename Values::value_type, Values>;

  /// Takes the arguments of `pair_variates`.
  KRNG_MAY_CALL_HOST_CODE
  KOKKOS_FORCEINLINE_FUNCTION PairVariates(const Distribution& distribution, const Streams& streams,
                                           std::uint64_t id, int count, const Ids& neighbours)
      : distribution_(distribution),
        streams_(streams.impl_assigned()),
        id_(id),
        count_(count),
        neighbours_(neighbours) {
    detail::require(count >= 0, "krng::pair_variates: the count must not be negative", count);
  }

  PairVariates(const PairVariates&) = delete;  // capture it by reference
  PairVariates& operator=(const PairVariates&) = delete;
  ~PairVariates() = default;

  /// Returns the value of the pair with neighbour `k`, for `k` from 0 to `count - 1`.
  KRNG_MAY_CALL_HOST_CODE
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()(int k) const {
    if constexpr (is_in_batches) {
      KOKKOS_IF_ON_HOST((if (static_cast<unsigned>(k) - first_ < ready_ || draw_around(k)) {
        return result(planes_.values(distribution_, k - first_));
      }))
    }
    check_index(k);
    Generator gen = streams_.pair(id_, neighbours_(k));
    if constexpr (N == 0) {
      return distribution_(gen);
    } else {
      return draw<N>(distribution_, gen);
    }
  }

 private:
  /// A batch costs about as much as this many pairs that are drawn one at a time.
  static constexpr int few = 5;

  KOKKOS_FORCEINLINE_FUNCTION void check_index(int k) const {
    detail::require(0 <= k && k < count_,
                    "krng::pair_variates: a neighbour's index must be from 0 to count - 1", k);
  }

  [[gnu::always_inline]] static result_type result(const Values& values) {
    if constexpr (N == 0) {
      return values[0];
    } else {
      return values;
    }
  }

  /// Draws the batch that has neighbour k, and returns true, unless that batch has too few.
  [[gnu::always_inline]] bool draw_around(int k) const {
    check_index(k);
    const int first = k / Planes::batch * Planes::batch;
    const int count = std::min(Planes::batch, count_ - first);
    if (count <= few) return false;
    const auto kernel = detail::kernel_of<Distribution>(simd_path());
    std::array<std::uint64_t, Planes::batch> keys;
    std::array<std::uint64_t, Planes::batch> ids;
    for (int j = 0; j < count; ++j) {
      const Streams pair =
          streams_.impl_centred_on_pair(id_, detail::IdParameter(neighbours_(first + j)));
      keys[j] = pair.key();
      ids[j] = pair.mask();
    }
    planes_.draw(
        kernel, distribution_,
        {0, 0, 0, detail::first_block(detail::Domain::pair), keys.data(), ids.data(), nullptr},
        count, nullptr);
    first_ = first;
    ready_ = count;
    return true;
  }

  mutable Planes planes_;
  Distribution distribution_;
  Streams streams_;
  std::uint64_t id_;
  int count_;
  Ids neighbours_;
  mutable unsigned first_ = 0;
  mutable unsigned ready_ = 0;
};

/// Returns an object `z`, of which `z(k)` is `distribution(streams.pair(id, neighbours(k)))`.
///
/// Call it inside a kernel, once for each particle. `id` is the particle's own id, and `neighbours`
/// is a functor or a View that gives the id of neighbour `k`, for each `k` below `count`. You may
/// ask for the values in any order, and as often as you like. So `z` works in a serial loop, and in
/// any pattern over a `TeamThreadRange` or a `ThreadVectorRange`, whose lambda must capture it by
/// reference.
///
/// @requires One thread uses the object, so each thread of a team makes its own. `neighbours(k)`
/// gives the same id whenever it is called. A CPU calls it for neighbours that you never ask for.
/// @cost A CPU draws the values of up to 64 neighbours at once by SIMD, for krng's own
/// distributions; for that, give UniformInt, Bernoulli, Discrete or Geometric as `draws<1>`. Five
/// or fewer are drawn one at a time, as all are on a GPU.
/// @fails A negative count, a `k` that is out of range, and a Streams that was never assigned are
/// errors.
///
/// ```cpp
/// const Kokkos::View<std::int64_t*> tag("tag", 100);
/// const Kokkos::View<double*> force("force", 100);
/// Kokkos::parallel_for(100, KOKKOS_LAMBDA(int i) { tag(i) = 5000 - i; });
/// const krng::Streams streams = krng::Source(42).next();
/// Kokkos::parallel_for(
///     "noise", 100, KOKKOS_LAMBDA(int i) {
///       const auto other = [&](int k) { return tag((i + 1 + k) % 100); };
///       const auto z = krng::pair_variates(krng::Normal<double>{}, streams, tag(i), 32, other);
///       for (int k = 0; k < 32; ++k) force(i) += z(k);
///     });
/// ```
template <class Distribution, class Ids>
[[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION PairVariates<0, Distribution, Ids> pair_variates(
    const Distribution& distribution, const Streams& streams, detail::IdParameter id, int count,
    const Ids& neighbours) {
  return {distribution, streams, id, count, neighbours};
}

/// Takes `draws<N>(distribution)` in place of the distribution. Then `z(k)` is the array
/// `draw<N>(distribution, streams.pair(id, neighbours(k)))`.
template <int N, class Distribution, class Ids>
[[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION PairVariates<N, Distribution, Ids> pair_variates(
    const Draws<N, Distribution>& wanted, const Streams& streams, detail::IdParameter id, int count,
    const Ids& neighbours) {
  return {wanted.distribution, streams, id, count, neighbours};
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

/// @file
/// A shuffle and a sample that one thread makes with its own generator, as for the particles of a
/// cell.
#ifndef KRNG_ALGORITHMS_SHUFFLE_IN_KERNEL_HPP
#define KRNG_ALGORITHMS_SHUFFLE_IN_KERNEL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/shuffles/swap_in_turn.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/integer_parameter.hpp>
#include <type_traits>

namespace krng {

/// Puts the elements of a View in a random order, on the calling thread and with its generator.
///
/// Call it inside a kernel, usually on a subview. Every order is equally likely. The method is that
/// of Fisher and Yates: for `i` from 0 to `n - 2`, it swaps element `i` with element
/// `UniformInt<std::uint32_t>(i, n - 1)(engine)`. The result depends on the order that the elements
/// had, so give a list that atomics have built to `sort_by_id` first.
///
/// @requires The View has rank 1, and fewer than 2^32 elements, which the thread can access and
/// swap. `engine` is a Generator, a lease or any other engine.
/// @cost It draws one 32-bit word for each element but the last, and rarely a few more.
/// @fails It is an error to call it on a host that cannot access the View.
///
/// ```cpp
/// const Kokkos::View<int**> list("list", 100, 20);
/// krng::parallel_for(
///     "shuffle", 100, krng::Source(42), KOKKOS_LAMBDA(std::int64_t cell, krng::Generator& gen) {
///       for (int k = 0; k < 20; ++k) list(cell, k) = k;
///       krng::shuffle(Kokkos::subview(list, cell, Kokkos::ALL), gen);
///     });
/// ```
template <class View, class Engine, detail::IfView<View> = 0,
          std::enable_if_t<detail::is_engine<Engine>, int> = 0>
KOKKOS_FORCEINLINE_FUNCTION void shuffle(const View& view, Engine&& engine) {
  static_assert(View::rank() == 1 && !std::is_const_v<typename View::value_type>,
                "krng::shuffle: with a generator, it needs a writable View of rank 1");
  KOKKOS_IF_ON_HOST(
      (detail::require(
           Kokkos::SpaceAccessibility<Kokkos::HostSpace, typename View::memory_space>::accessible,
           "krng::shuffle: the host cannot access the View; give it a Source in place of the "
           "generator");))
  detail::require(view.extent(0) <= UINT32_MAX,
                  "krng::shuffle: with a generator, the View must have fewer than 2^32 elements",
                  view.extent(0));
  const auto n = static_cast<std::uint32_t>(view.extent(0));
  for (std::uint32_t step = 0; step + 1 < n; ++step) {
    const std::uint32_t target = detail::drawn_target(step, n, engine);
    const typename View::value_type item = view(target);
    view(target) = view(step);
    view(step) = item;
  }
}

/// Draws `K` different integers from 0 to `n - 1`, in a random order.
///
/// They are the first `K` that `shuffle` would make of 0, 1, ..., `n - 1` with the same engine.
///
/// @requires `n` is a whole number from `K` to 2^31 - 1.
/// @cost It draws `K` 32-bit words, and rarely a few more. It makes `K (K - 1) / 2` comparisons and
/// needs no memory, so it suits a small `K`. For a large one, use `sample_without_replacement`.
/// @fails It is an error if `n` is out of range.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const Kokkos::Array<int, 2> pair = krng::distinct_indices<2>(20, gen);
/// assert(pair[0] != pair[1] && pair[0] < 20 && pair[1] < 20);
/// ```
template <int K, class Engine>
[[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<int, K> distinct_indices(
    detail::IntegerParameter<int> n, Engine&& engine) {
  static_assert(K >= 1, "krng::distinct_indices<K>: K must be at least 1");
  const int count = n.checked("krng::distinct_indices: n must be a whole number that an int holds");
  detail::require(count >= K, "krng::distinct_indices<K>: n must be at least K", count);
  Kokkos::Array<int, K> indices{};
  KRNG_UNROLL
  for (int step = 0; step < K; ++step)
    indices[step] = static_cast<int>(detail::drawn_target(step, count, engine));
  // Each swap put the item at `step` in its target's place, so a later target is traced back there.
  KRNG_UNROLL
  for (int step = K - 2; step >= 0; --step) {
    KRNG_UNROLL
    for (int later = step + 1; later < K; ++later) {
      if (indices[later] == indices[step]) indices[later] = step;
    }
  }
  return indices;
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

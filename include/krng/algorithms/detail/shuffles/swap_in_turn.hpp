// The swaps that define a shuffle, made one after another. They need no Kokkos runtime.
#ifndef KRNG_ALGORITHMS_DETAIL_SHUFFLES_SWAP_IN_TURN_HPP
#define KRNG_ALGORITHMS_DETAIL_SHUFFLES_SWAP_IN_TURN_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/uniform_int.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

KOKKOS_FORCEINLINE_FUNCTION std::uint64_t swap_target(const Streams& streams, std::uint64_t step,
                                                      std::uint64_t n) {
  return UniformInt<std::uint64_t>(step, n - 1)(streams.impl_engine(Domain::shuffle, step));
}

/// The item that step `step` of a shuffle of `n` items swaps with.
template <class Engine>
KOKKOS_FORCEINLINE_FUNCTION std::uint32_t drawn_target(std::uint32_t step, std::uint32_t n,
                                                       Engine& engine) {
  return UniformInt<std::uint32_t>(step, n - 1)(engine);
}

/// A kernel of one work item, which makes the first `steps` swaps of a shuffle of n items.
template <class Items>
struct SwapInTurn {
  Items items;
  std::int64_t steps;
  std::uint64_t n;
  Streams streams;

  KOKKOS_FUNCTION void operator()(std::int64_t /*only*/) const {
    // Drawing a batch of targets first lets the cache misses of its swaps overlap.
    constexpr std::int64_t batch = 64;
    Kokkos::Array<std::uint64_t, batch> targets{};
    for (std::int64_t first = 0; first < steps; first += batch) {
      const std::int64_t count = steps - first < batch ? steps - first : batch;
      for (std::int64_t i = 0; i < count; ++i) targets[i] = swap_target(streams, first + i, n);
      for (std::int64_t i = 0; i < count; ++i) items.swap(first + i, targets[i]);
    }
  }
};

}  // namespace krng::detail

#endif

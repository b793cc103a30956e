// fill with per_element on a GPU.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENTS_DEVICE_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENTS_DEVICE_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/fills/element_type.hpp>
#include <krng/algorithms/detail/fills/element_value.hpp>
#include <krng/algorithms/detail/fills/plan.hpp>
#include <krng/algorithms/detail/kernel_slices.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// Gives each element a thread, which works for any View.
template <class T, class Distribution, class Parameters>
struct ElementFill {
  static constexpr int per_block = values_per_block<Distribution>;

  T* data;
  Tiling elements;
  std::int64_t start;
  bool is_contiguous;
  Streams streams;
  Parameters parameters;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t thread) const {
    const std::int64_t i = start + thread;
    const std::uint64_t first = elements.plan.first;
    const Tile element = is_contiguous ? Tile{i, first + i, 1, 1} : elements.tile(i);
    const auto distribution =
        parameters.template make<Distribution>(element.first - first, element.offset);
    check_reach<T>(distribution);
    Generator generator(streams.impl_engine(Domain::fill, element.first / per_block));
    const auto k = static_cast<int>(element.first % per_block);
    data[element.offset] = to_element<T, Distribution>(element_value(distribution, generator, k));
  }
};

/// Gives a thread to each whole block of a contiguous View. The compiler then sees that the block's
/// elements need the same words, and computes them once.
template <class T, class Distribution, class Parameters>
struct ElementBlockFill {
  static constexpr int per_block = values_per_block<Distribution>;

  T* data;
  std::uint64_t first_block;
  Streams streams;
  Parameters parameters;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t block) const {
    const std::int64_t start = block * per_block;
    Kokkos::Array<T, per_block> values{};
    KRNG_UNROLL
    for (int k = 0; k < per_block; ++k) {
      const auto distribution = parameters.template make<Distribution>(start + k, start + k);
      check_reach<T>(distribution);
      Generator generator(streams.impl_engine(Domain::fill, first_block + block));
      values[k] = to_element<T, Distribution>(element_value(distribution, generator, k));
    }
    // The stores come last. The output may be a parameter too, so the compiler could not move a
    // parameter's load ahead of an earlier store.
    KRNG_UNROLL
    for (int k = 0; k < per_block; ++k) data[start + k] = values[k];
  }
};

/// The elements after the last whole block take a second launch. With fewer than `worth_two`
/// elements, that would cost more than the blocks save.
template <class Distribution, class ExecutionSpace, class T, class Parameters>
void fill_elements_on_device(const ExecutionSpace& exec, T* data, const FillPlan& plan,
                             const Streams& streams, const Parameters& parameters,
                             std::int64_t worth_two = 1 << 18) {
  constexpr int per_block = values_per_block<Distribution>;
  const Tiling elements = tile_by_element(plan);
  std::int64_t done = 0;
  if constexpr (per_block > 1) {
    if (plan.is_contiguous() && plan.first % per_block == 0 &&
        (elements.count % per_block == 0 || elements.count >= worth_two)) {
      launch_in_slices("krng::fill", exec, elements.count / per_block,
                       ElementBlockFill<T, Distribution, Parameters>{data, plan.first / per_block,
                                                                     streams, parameters});
      done = elements.count / per_block * per_block;
      if (done == elements.count) return;
    }
  }
  using Fill = ElementFill<T, Distribution, Parameters>;
  launch_in_slices("krng::fill", exec, elements.count - done,
                   Fill{data, elements, done, plan.is_contiguous(), streams, parameters});
}

}  // namespace krng::detail

#endif

// Draws a distribution's values for a whole batch of items on the host. The library's SIMD kernel
// for the sampler draws most items, and those that it leaves unfinished are drawn one at a time. A
// *group* is what one draw gives: a block's worth of values. This needs no Kokkos runtime.
#ifndef KRNG_ALGORITHMS_DETAIL_BATCH_DRAW_HPP
#define KRNG_ALGORITHMS_DETAIL_BATCH_DRAW_HPP

#include <Kokkos_Array.hpp>
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/draw.hpp>
#include <krng/streams/generator.hpp>
#include <type_traits>

namespace krng::detail {

template <class Result>
struct Components {
  using type = Result;
  static constexpr int count = 1;
};
template <class T, std::size_t N>
struct Components<Kokkos::Array<T, N>> {
  using type = T;
  static constexpr int count = N;
};

/// How many of its sampler's scalars make one value of a distribution.
template <class Distribution, class = void>
inline constexpr int components_of = Components<ResultOf<Distribution, Generator>>::count;
template <class Distribution>
inline constexpr int
    components_of<Distribution, std::void_t<decltype(Distribution::impl_components)>> =
        Distribution::impl_components;

template <class Distribution>
inline constexpr bool is_drawn_in_batches =
    has_sampler<Distribution> && components_of<Distribution> <= most_components;

template <class Distribution, class = void>
inline constexpr bool has_own_result = false;
template <class Distribution>
inline constexpr bool
    has_own_result<Distribution, std::void_t<decltype(&Distribution::impl_result)>> = true;

/// Assembles one value of the distribution from its sampler's scalars, which lie `stride` apart.
template <class Distribution, class Scalar>
[[gnu::always_inline]] inline auto to_result([[maybe_unused]] const Distribution* distribution,
                                             const Scalar* scalars, std::ptrdiff_t stride) {
  using Result = ResultOf<Distribution, Generator>;
  constexpr int count = components_of<Distribution>;
  if constexpr (has_own_result<Distribution>) {
    Scalar together[count];
    for (int c = 0; c < count; ++c) together[c] = scalars[c * stride];
    return distribution->impl_result(together);
  } else if constexpr (std::is_arithmetic_v<Result>) {
    return static_cast<Result>(*scalars);
  } else {
    Result result;
    for (int c = 0; c < count; ++c) {
      result[c] = static_cast<typename Components<Result>::type>(scalars[c * stride]);
    }
    return result;
  }
}

template <class Sampler>
const SamplerKernel* kernel_of(SimdPath path, bool has_lane_parameters = false) {
  return find_sampler_kernel(path, Sampler::impl_name, sizeof(typename Sampler::value_type),
                             has_lane_parameters);
}

/// The engine of one item of a list, moved on by `position` words.
inline Philox4x32 engine_at(const BlockList& list, int item, std::uint32_t position = 0) {
  const BlockList::Entry entry = list.entry(item);
  Philox4x32 engine = Philox4x32::at_block(entry.key, entry.stream, entry.block);
  engine.discard(position);
  return engine;
}

/// Passes the request to the SIMD kernel, and calls finish(item) for each item that the kernel
/// leaves unfinished. If there is no kernel, that is every item.
template <class Finish>
void run_kernel(const SamplerKernel* kernel, const void* sampler, BatchRequest request,
                const Finish& finish) {
  std::array<std::uint16_t, BatchRequest::most_items> unfinished;
  request.unfinished = unfinished.data();
  const int count =
      kernel != nullptr ? kernel->draw_batch(*kernel, sampler, request) : request.count;
  for (int i = 0; i < count; ++i) finish(kernel != nullptr ? unfinished[i] : i);
}

/// Draws one group with an ordinary engine, and returns its scalars as an Array.
template <class Sampler>
[[gnu::always_inline]] inline auto draw_scalars(const Sampler& sampler, Philox4x32& engine) {
  using Scalar = typename Sampler::value_type;
  if constexpr (scalars_per_block<Sampler> > 1) {
    return sampler.template block<scalars_per_block<Sampler>>(engine);
  } else if constexpr (has_any_length<Sampler>) {
    Kokkos::Array<Scalar, most_components> scalars{};
    sampler.draw(engine, scalars);
    return scalars;
  } else if constexpr (std::is_same_v<decltype(sampler(engine)), Scalar>) {
    return Kokkos::Array<Scalar, 1>{{sampler(engine)}};
  } else {
    return sampler(engine);
  }
}

/// Draws every item of a request, by SIMD where it can, and stores the scalars as type Stored.
template <class Stored, class Sampler>
void draw_batch(const SamplerKernel* kernel, const Sampler& sampler, const BatchRequest& request) {
  const std::ptrdiff_t item_stride = request.pitch != 0 ? 1 : request.scalars;
  const std::ptrdiff_t scalar_stride = request.pitch != 0 ? request.pitch : 1;
  run_kernel(kernel, &sampler, request, [&, request](int item) {
    const std::uint32_t position = request.positions != nullptr ? request.positions[item] : 0;
    Philox4x32 engine = engine_at(request.list, item, position);
    const std::uint64_t start = engine.offset();
    const auto scalars = draw_scalars(sampler, engine);
    Stored* const out = static_cast<Stored*>(request.out) + item * item_stride;
    for (int k = 0; k < std::min<int>(request.scalars, scalars.size()); ++k) {
      out[k * scalar_stride] = static_cast<Stored>(scalars[k]);
    }
    if (request.positions != nullptr) {
      request.positions[item] += static_cast<std::uint32_t>(engine.offset() - start);
    }
  });
}

/// Writes the groups of a list's first `count` entries to `out`, in order. The caller's
/// draw(request, first, stored) does the drawing for the entries from `first` on, and stores
/// scalars of the type of `stored`. They go straight to `out` if the kernel can store a T, and
/// otherwise to a buffer from which they are converted.
template <class Distribution, class T, class Draw>
void draw_groups_as(const Distribution* distribution, const BlockList& list, int count, T* out,
                    const Draw& draw) {
  using Result = ResultOf<Distribution, Generator>;
  using Component = typename Components<Result>::type;
  using Scalar = typename SamplerOf<Distribution>::value_type;
  constexpr int per_block = values_per_block<Distribution>;
  constexpr int components = components_of<Distribution>;
  constexpr int scalars = per_block * components;
  constexpr bool kernel_can_store =
      std::is_same_v<T, Result> && !has_own_result<Distribution> &&
      (sizeof(Component) == sizeof(Scalar) || sizeof(Component) == (sizeof(Scalar) == 8 ? 4 : 1));

  BatchRequest request{};
  request.scalars = scalars;
  if constexpr (kernel_can_store) {
    request.list = list;
    request.count = count;
    request.out = out;
    request.scalar_size = sizeof(Component);
    draw(request, 0, Component{});
  } else {
    constexpr int most = std::min(BatchRequest::most_items, 4096 / scalars / 64 * 64);
    std::array<Scalar, std::size_t{most} * scalars> buffer;
    request.out = buffer.data();
    request.scalar_size = sizeof(Scalar);
    for (int first = 0; first < count; first += most) {
      request.list = list.from(first);
      request.count = std::min(most, count - first);
      draw(request, first, Scalar{});
      for (int i = 0; i < request.count * per_block; ++i) {
        out[first * per_block + i] =
            static_cast<T>(to_result(distribution, &buffer[i * components], 1));
      }
    }
  }
}

/// Writes the values that fill_block would give for each entry of a list.
template <class Distribution, class T>
void draw_groups(const SamplerKernel* kernel, const Distribution& distribution,
                 const BlockList& list, int count, T* out) {
  draw_groups_as(&distribution, list, count, out,
                 [&](const BatchRequest& request, int /*first*/, auto stored) {
                   draw_batch<decltype(stored)>(kernel, distribution.impl_sampler(), request);
                 });
}

}  // namespace krng::detail

#endif

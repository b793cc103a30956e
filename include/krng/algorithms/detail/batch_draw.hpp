// Draws a distribution's values for a whole batch of items on the host. The library's SIMD kernel
// for the sampler draws most items, and those that it leaves unfinished are drawn one at a time.
#ifndef KRNG_ALGORITHMS_DETAIL_BATCH_DRAW_HPP
#define KRNG_ALGORITHMS_DETAIL_BATCH_DRAW_HPP

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/list.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/streams/generator.hpp>
#include <type_traits>

namespace krng::detail {

/// The place of the first entry that has this sampler, or -1 if there is none.
template <class Sampler, bool with_lane_parameters, class... Entries>
constexpr int place_in(const list::List<Entries...>* /*list*/) {
  constexpr bool matches[] = {
      (std::is_same_v<Sampler, SamplerOf<typename Entries::distribution>> &&
       (!with_lane_parameters || has_lane_parameters<typename Entries::distribution>))...};
  for (int i = 0; i < int{sizeof...(Entries)}; ++i) {
    if (matches[i]) return i;
  }
  return -1;
}

template <class Sampler, bool with_lane_parameters = false>
inline constexpr int place_of =
    place_in<Sampler, with_lane_parameters>(static_cast<const list::All*>(nullptr));

template <class Distribution>
constexpr bool can_be_batched() {
  if constexpr (place_of<SamplerOf<Distribution>> >= 0) {
    return components_of<Distribution> <= most_components;
  }
  return false;
}

template <class Distribution>
inline constexpr bool is_drawn_in_batches = can_be_batched<Distribution>();

template <class Distribution>
using KernelOf = SamplerKernel<SamplerOf<Distribution>>;

/// Returns null if the distribution is not drawn in batches, or if the path has only one lane.
template <class Distribution, bool with_lane_parameters = false>
KernelOf<Distribution> kernel_of([[maybe_unused]] SimdPath path) {
  constexpr int place = place_of<SamplerOf<Distribution>, with_lane_parameters>;
  if constexpr (is_drawn_in_batches<Distribution> && place >= 0) {
    return reinterpret_cast<KernelOf<Distribution>>(
        listed_kernel(path, place, with_lane_parameters));
  }
  return nullptr;
}

/// The engine of one item of a list, moved on by `position` words.
inline Philox4x32 engine_at(const BlockList& list, int item, std::uint32_t position = 0) {
  const BlockList::Entry entry = list.entry(item);
  Philox4x32 engine = Philox4x32::at_block(entry.key, entry.stream, entry.block);
  engine.discard(position);
  return engine;
}

/// Up to this many items are drawn sooner one at a time than by setting up a vector of lanes.
template <class Sampler>
inline constexpr int few_items = takes_fixed_words<Sampler> ? 1 : 2;

/// Passes the request to the SIMD kernel, and calls finish(item) for each item that the kernel
/// leaves unfinished. If there is no kernel, or there are few items, that is every item.
///
/// Requests are passed on by reference. A copy of one that was just written must wait for those
/// stores, which takes as long as drawing several items.
template <class Sampler, class Finish>
void run_kernel(SamplerKernel<Sampler> kernel, const Sampler* sampler, BatchRequest& request,
                const Finish& finish) {
  std::array<std::uint16_t, BatchRequest::most_items> unfinished;
  request.unfinished = unfinished.data();
  if (request.count <= few_items<Sampler>) kernel = nullptr;
  const int count = kernel != nullptr ? kernel(sampler, request) : request.count;
  request.unfinished = nullptr;
  for (int i = 0; i < count; ++i) finish(kernel != nullptr ? unfinished[i] : i);
}

/// Draws every item of a request, by SIMD where it can, and stores the scalars as type Stored.
template <class Stored, class Sampler>
void draw_batch(SamplerKernel<Sampler> kernel, const Sampler& sampler, BatchRequest& request) {
  const std::ptrdiff_t item_stride = request.pitch != 0 ? 1 : request.scalars;
  const std::ptrdiff_t scalar_stride = request.pitch != 0 ? request.pitch : 1;
  run_kernel(kernel, &sampler, request, [&](int item) {
    const std::uint32_t position = request.positions != nullptr ? request.positions[item] : 0;
    Philox4x32 engine = engine_at(request.list, item, position);
    const std::uint64_t start = engine.offset();
    const auto scalars = draw_group(sampler, engine);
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
  using Scalar = ScalarOf<Distribution>;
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
            static_cast<T>(to_result(distribution, &buffer[i * components]));
      }
    }
  }
}

/// Writes the values that fill_block would give for each entry of a list.
template <class Distribution, class T>
void draw_groups(KernelOf<Distribution> kernel, const Distribution& distribution,
                 const BlockList& list, int count, T* out) {
  draw_groups_as(&distribution, list, count, out,
                 [&](BatchRequest& request, int /*first*/, auto stored) {
                   draw_batch<decltype(stored)>(kernel, sampler_of(distribution), request);
                 });
}

}  // namespace krng::detail

#endif

// Lets a CPU draw a long sequence of `variates` by SIMD. Nothing here changes a value.
#ifndef KRNG_ALGORITHMS_DETAIL_GROUPS_AHEAD_HPP
#define KRNG_ALGORITHMS_DETAIL_GROUPS_AHEAD_HPP

#include <array>
#include <cstdint>
#include <krng/algorithms/detail/value_planes.hpp>
#include <krng/algorithms/simd.hpp>
#include <krng/base/detail/audit.hpp>
#include <krng/engines/detail/buffered_philox.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

template <class Engine, class = void>
inline constexpr bool has_buffered = false;
template <class Engine>
inline constexpr bool
    has_buffered<Engine, std::void_t<decltype(std::declval<Engine&>().impl_buffered())>> = true;

/// Draws a batch of the coming groups from an engine's place, and moves the engine past each only
/// when it is taken. If anything else draws from the engine, it gives up for good.
template <class Distribution>
class GroupsAhead {
  static constexpr int per_block = values_per_block<Distribution>;
  using Planes = ValuePlanes<per_block, Distribution, 256 / sizeof(ScalarOf<Distribution>)>;
  using Place = BufferedPhilox::Place;
  static constexpr std::uint64_t batch = Planes::batch;

 public:
  /// Sets `group` and returns true, unless the caller is to draw it.
  template <class Engine, class Group>
  [[gnu::always_inline]] bool take(const Distribution& distribution, Engine& engine, Group& group) {
    if (next_ >= batch) {
      if (wait_ != 0) {
        --wait_;
        return false;
      }
      const KernelOf<Distribution> kernel = kernel_of<Distribution>(simd_path());
      if (kernel == nullptr) return give_up();
      place_ = engine.impl_buffered().leave_buffer();
      planes_ = draw_from(kernel, distribution, place_);
      next_ = 0;
    }
    if (__builtin_expect(!engine.impl_buffered().skip_from(place_), 0)) return give_up();
    ++place_.block;
    group = planes_.values(distribution, next_++);
    return true;
  }

 private:
  /// It takes and returns values, so that the caller's generator can stay in registers.
  [[gnu::noinline]] static Planes draw_from(KernelOf<Distribution> kernel,
                                            const Distribution distribution, Place place) {
    std::array<std::uint64_t, batch> streams;
    std::array<std::uint64_t, batch> blocks;
    typename Planes::Positions starts;
    for (std::uint64_t k = 0; k < batch; ++k) {
      streams[k] = place.stream;
      blocks[k] = k;
      starts[k] = static_cast<std::uint32_t>(place.skipped);
    }
    Planes planes;
    planes.draw(kernel, distribution,
                {place.key, 0, 0, place.block, nullptr, streams.data(), blocks.data()}, batch,
                starts.data());
    return planes;
  }

  [[gnu::always_inline]] bool give_up() {
    next_ = batch;
    wait_ = UINT64_MAX;
    return false;
  }

  Planes planes_;
  Place place_{};
  std::uint64_t next_ = batch;
  std::uint64_t wait_ = 6;  // groups to leave to the caller, which together cost about a batch
};

struct NoGroupsAhead {};

/// GroupsAhead, if it is known in advance which words each group of values will take.
template <class Distribution, class Engine>
using GroupsAheadFor = std::conditional_t<
    !KRNG_IS_AUDITED && has_buffered<Engine> && (values_per_block<Distribution> > 1) &&
        takes_fixed_words<SamplerOf<Distribution>> && is_drawn_in_batches<Distribution>,
    GroupsAhead<Distribution>, NoGroupsAhead>;

}  // namespace krng::detail

#endif

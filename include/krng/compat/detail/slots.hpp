// The states that get_state(i) draws from. State i gives the stream of a Pool's slot i, 64 bits at
// a time. Its position stays in memory and each draw moves it, so free_state has nothing to write
// back, and a copy of a generator cannot repeat the original. A slot that free_state has reseeded
// draws from a Xoshiro256pp in memory instead.
#ifndef KRNG_COMPAT_DETAIL_SLOTS_HPP
#define KRNG_COMPAT_DETAIL_SLOTS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/compat/detail/drop_in_image.hpp>
#include <krng/compat/detail/slot_cursor.hpp>
#include <krng/engines/xoshiro256pp.hpp>
#include <krng/streams/streams.hpp>

namespace krng::detail {

/// Whether a slot stores its spare draw, as it does on a CPU.
template <class Device>
inline constexpr bool stores_spare =
    Kokkos::SpaceAccessibility<typename Device::execution_space, Kokkos::HostSpace>::accessible;

template <class Device>
using CursorFor = SlotCursor<stores_spare<Device>>;

/// The memory of all the slots. For each it has a position, and room for an engine in case the slot
/// is reseeded.
template <class Device>
class Slots {
  using Space = typename Device::execution_space;

 public:
  Slots() = default;

  Slots(const Space& exec, std::uint64_t first_id, std::uint64_t size)
      : first_id_(first_id), size_(size) {
    // A negative int arrives here as a huge number, and is reported as it was written.
    require(size < std::uint64_t{1} << 56,
            "krng::compat::RandomPool: num_states is negative or more than any memory holds",
            static_cast<std::int64_t>(size));
    // A small pool on a CPU is probably indexed by thread, so its slots are spaced out to keep the
    // threads off each other's cache lines.
    if (stores_spare<Device>) spacing_log2_ = size <= 1024 ? 4 : 1;
    drawn_ = decltype(drawn_)(Kokkos::view_alloc(exec, "krng::compat::RandomPool::slots"),
                              size << spacing_log2_);
    // These stay uninitialised, so on a CPU they take no physical memory until one is written.
    reseeded_ = decltype(reseeded_)(
        Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::compat::RandomPool::reseeded"),
        size << (spacing_log2_ / 2));
  }

  [[nodiscard]] KOKKOS_FUNCTION std::uint64_t size() const { return *size_; }
  [[nodiscard]] KOKKOS_FUNCTION std::uint64_t first_id() const { return first_id_; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION CursorFor<Device> cursor(const Streams& family,
                                                                     std::uint64_t i) const {
    return {family, first_id_ + i, drawn(i), reseeded(i)};
  }

  KOKKOS_FUNCTION void reseed(std::uint64_t i, const Xoshiro256pp& engine) const {
    *reseeded(i) = engine;
    *drawn(i) = reseeded_bit;
  }

  /// Writes the slots over the first states of an image, and lengthens the image if it has fewer.
  void save(DropInImage& image) const {
    const auto drawn = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), drawn_);
    if (image.drawn.size() < size()) image.drawn.resize(size());
    for (std::uint64_t i = 0; i < size(); ++i) image.drawn[i] = drawn(i << spacing_log2_);
    image.reseeded.erase(image.reseeded.begin(), image.reseeded.lower_bound(size()));

    decltype(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), reseeded_)) engines;
    for (std::uint64_t i = 0; i < size(); ++i) {
      if (image.drawn[i] < reseeded_bit) continue;
      if (!engines.is_allocated()) {
        engines = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), reseeded_);
      }
      image.drawn[i] = 0;
      image.reseeded[i] = engines(i << (spacing_log2_ / 2));
    }
  }

  /// Sets the slots from the first states of an image. A slot that the image lacks starts at the
  /// beginning of its stream.
  void load(const DropInImage& image) const {
    const auto drawn = Kokkos::create_mirror_view(Kokkos::WithoutInitializing, drawn_);
    const auto engines = Kokkos::create_mirror_view(Kokkos::WithoutInitializing, reseeded_);
    for (std::uint64_t i = 0; i < size(); ++i) {
      const std::uint64_t position = i < image.drawn.size() ? image.drawn[i] : 0;
      std::uint64_t* const own = &drawn(i << spacing_log2_);
      // At an odd position, a CPU expects to find the spare draw in memory. To restore it, go back
      // by one and draw the first half of the block again.
      *own = position - position % 2;
      if (position % 2 == 1) CursorFor<Device>(image.family, first_id_ + i, own, nullptr).next();
    }
    for (const auto& [i, engine] : image.reseeded) {
      if (i >= size()) break;
      drawn(i << spacing_log2_) = reseeded_bit;
      engines(i << (spacing_log2_ / 2)) = engine;
    }
    Kokkos::deep_copy(drawn_, drawn);
    if (!image.reseeded.empty()) Kokkos::deep_copy(reseeded_, engines);
  }

 private:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t* drawn(std::uint64_t i) const {
    return drawn_.data() + (i << spacing_log2_);
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Xoshiro256pp* reseeded(std::uint64_t i) const {
    return reseeded_.data() + (i << (spacing_log2_ / 2));
  }

  Kokkos::View<std::uint64_t*, typename Device::memory_space> drawn_;
  Kokkos::View<Xoshiro256pp*, typename Device::memory_space> reseeded_;
  std::uint64_t first_id_ = 0;
  EmptiedByMove<std::uint64_t> size_;
  int spacing_log2_ = 0;
};

}  // namespace krng::detail

#endif

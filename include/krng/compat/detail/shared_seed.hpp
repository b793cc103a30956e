// The values that the drop-in pool derives from its seed. A load replaces them, and must reach the
// copies of the pool that functors and wrappers already hold. So all copies share one set of values
// on the host.
//
// A GPU computes Philox a tenth faster when the key is a kernel's argument than when it is in
// memory. So each copy also carries the values itself, and refreshes them whenever the host copies
// it, as Kokkos does at every launch. A copy in a graph or in device memory is never refreshed.
// After a load, it finds that its version is out of date and aborts the kernel.
#ifndef KRNG_COMPAT_DETAIL_SHARED_SEED_HPP
#define KRNG_COMPAT_DETAIL_SHARED_SEED_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/compat/detail/drop_in_image.hpp>
#include <krng/compat/detail/tickets.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/streams/streams.hpp>
#include <utility>

namespace krng::detail {

struct SeedValues {
  SeedValues() = default;

  SeedValues(const DropInImage& image, std::uint32_t number)
      : family(image.family), version(number) {
    Philox4x32 bits = family.impl_engine(Domain::ticket, image.first_id);
    bits.discard(8 * image.loads);
    for (int k = 0; k < 4; ++k) ticket_keys[k] = next_word<std::uint64_t>(bits);
  }

  Streams family;             // the Streams that seeded the pool
  TicketKeys ticket_keys{};   // the keys of get_state()
  std::uint32_t version = 0;  // how often these values were replaced
};

struct SeedOnHost {
  SeedValues values;
  DropInImage image;
};

/// Points to the shared values on the host, and carries a copy of them for use on a device.
struct CarriedSeed {
  CarriedSeed() = default;
  explicit CarriedSeed(SeedOnHost* host) : shared(host), values(host->values) {}
  KOKKOS_FUNCTION CarriedSeed(const CarriedSeed& other)
      : shared(other.shared), values(other.values) {
    KOKKOS_IF_ON_HOST((if (*shared != nullptr) values = (*shared)->values;))
  }
  CarriedSeed(CarriedSeed&&) = default;
  CarriedSeed& operator=(const CarriedSeed&) = default;
  CarriedSeed& operator=(CarriedSeed&&) = default;
  ~CarriedSeed() = default;

  EmptiedByMove<SeedOnHost*> shared;
  SeedValues values;
};

template <class Device>
class SharedSeed {
  using Space = typename Device::execution_space;

 public:
  SharedSeed() = default;

  SharedSeed(const Space& exec, const DropInImage& image)
      : owner_(Kokkos::view_alloc(Kokkos::SequentialHostInit, "krng::compat::RandomPool::seed")),
        version_(Kokkos::view_alloc(exec, "krng::compat::RandomPool::version")) {
    *owner_.data() = {{image, 0}, image};
    carried_ = CarriedSeed(owner_.data());
  }

  /// Replaces the values for every copy of the pool, and waits for the device.
  void assign(DropInImage image) const {
    const SeedValues values(image, owner_.data()->values.version + 1);
    *owner_.data() = {values, std::move(image)};
    Kokkos::deep_copy(version_, values.version);
  }

  KOKKOS_FORCEINLINE_FUNCTION const SeedValues* operator->() const {
    KOKKOS_IF_ON_DEVICE(
        (require(*version_.data() == carried_.values.version,
                 "krng::compat::RandomPool: this copy went into a graph or into device memory "
                 "before a load; put it there again");))
    const SeedValues* values = &carried_.values;
    KOKKOS_IF_ON_HOST((values = &(*carried_.shared)->values;))
    return values;
  }

  /// Returns the image that was last given to the constructor or to assign.
  [[nodiscard]] const DropInImage& image() const { return owner_.data()->image; }

 private:
  Kokkos::View<SeedOnHost, Kokkos::HostSpace> owner_;
  Kokkos::View<std::uint32_t, typename Device::memory_space> version_;
  CarriedSeed carried_;
};

}  // namespace krng::detail

#endif

// Tracks which of a pool's slots are in use. Two users of one slot would draw the same numbers, so
// that is an error if Kokkos has its debug or bounds checks on. In other builds the class is empty
// and costs nothing.
#ifndef KRNG_STREAMS_DETAIL_HELD_SLOTS_HPP
#define KRNG_STREAMS_DETAIL_HELD_SLOTS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/require.hpp>

namespace krng::detail {

#if defined(KOKKOS_ENABLE_DEBUG) || defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)

template <class MemorySpace>
class HeldSlots {
 public:
  /// Points to the flag that says that one slot is in use. A lease clears it when it ends.
  struct Mark {
    KOKKOS_FUNCTION void clear() const {
      Kokkos::memory_fence();  // the next holder must see the state that was written back
      Kokkos::atomic_store(is_held, 0);
    }

    int* is_held;
  };

  /// A kernel's functor that checks, sets or clears the flags of a range of slots.
  struct Change {
    enum class Action : std::uint8_t { check, hold, clear };

    KOKKOS_FUNCTION void operator()(std::int64_t i) const {
      if (action == Action::check) {
        require(is_held[i] == 0,
                "krng: a slot in the kernel's range is already in use by a lease or a kernel", i);
      } else {
        is_held[i] = action == Action::hold ? 1 : 0;
      }
    }

    int* is_held;
    Action action;
  };

  HeldSlots() = default;

  /// The flags start uninitialised, so the caller must clear each before its first use.
  template <class ExecutionSpace>
  HeldSlots(const ExecutionSpace& exec, std::uint64_t size)
      : is_held_(Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, "krng::Pool::held"), size) {}

  KOKKOS_FUNCTION void clear(std::int64_t i) const { is_held_.data()[i] = 0; }

  [[nodiscard]] KOKKOS_FUNCTION Mark hold(std::int64_t i) const {
    int* const is_held = is_held_.data() + i;
    require(
        Kokkos::atomic_exchange(is_held, 1) == 0,
        "krng::Pool::acquire: the slot is already in use by another lease or by the kernel, and "
        "both would draw the same numbers",
        i);
    Kokkos::memory_fence();
    return {is_held};
  }

  /// Holds the slots of a policy's range while launch() runs a kernel over them.
  template <class Policy, class Launch>
  void hold_during(const Policy& policy, const Launch& launch) const {
    using Action = typename Change::Action;
    using Range =
        Kokkos::RangePolicy<typename Policy::execution_space, Kokkos::IndexType<std::int64_t>>;
    const auto run = [&](Action action) {
      Kokkos::parallel_for("krng::Pool::held", Range(policy.space(), policy.begin(), policy.end()),
                           Change{is_held_.data(), action});
    };
    run(Action::check);
    run(Action::hold);
    try {
      launch();
    } catch (...) {
      run(Action::clear);
      throw;
    }
    run(Action::clear);
  }

 private:
  Kokkos::View<int*, MemorySpace> is_held_;
};

#else

template <class MemorySpace>
class HeldSlots {
 public:
  struct Mark {
    KOKKOS_FORCEINLINE_FUNCTION void clear() const {}
  };

  HeldSlots() = default;

  template <class ExecutionSpace>
  HeldSlots(const ExecutionSpace& /*exec*/, std::uint64_t /*size*/) {}

  KOKKOS_FORCEINLINE_FUNCTION void clear(std::int64_t /*i*/) const {}

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Mark hold(std::int64_t /*i*/) const { return {}; }

  template <class Policy, class Launch>
  void hold_during(const Policy& /*policy*/, const Launch& launch) const {
    launch();
  }
};

#endif

}  // namespace krng::detail

#endif

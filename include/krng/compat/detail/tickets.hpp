// What get_state() without an index draws from. Each call takes a *ticket*, which is a call number
// that no other call gets, and makes a new engine from it. So no state is held, and free_state has
// nothing to give back.
//
// The tickets come from counters, which are grouped in *booths*, one for each thread of the
// execution space.
#ifndef KRNG_COMPAT_DETAIL_TICKETS_HPP
#define KRNG_COMPAT_DETAIL_TICKETS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/kokkos_internals.hpp>
#include <krng/base/target/current.hpp>
#include <krng/engines/xoshiro256pp.hpp>

namespace krng::detail {

using TicketKeys = Kokkos::Array<std::uint64_t, 4>;

/// The offset of the booth that this host thread last looked up, in any pool.
///
/// The variable's address also serves as the thread's identity, since no two living threads share
/// it. Kokkos' thread numbers would not do: every instance and every std::thread has a thread 0.
inline std::uint64_t& last_booth_of_this_thread() {
  static thread_local std::uint64_t booth = 0;
  return booth;
}

/// Hands out the tickets. With a booth for each thread, threads seldom contend for a counter.
///
/// Any thread may take a ticket from any booth's shared counter by an atomic addition. On a CPU
/// that addition would cost as much as the draws. So there, the first thread to use a booth becomes
/// its owner, and has a second counter to itself that needs no atomic operation.
template <class Device>
class Tickets {
  using Space = typename Device::execution_space;
  static constexpr bool has_owners =
      Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible;

  // The offsets of a booth's words. Those that different threads write are a cache line apart.
  static constexpr int shared_count = 0;
  static constexpr int owner = 8;
  static constexpr int owner_first_count = 9;
  static constexpr int owner_ticket = 16;
  static constexpr std::uint64_t booth_words = has_owners ? 32 : 1;

 public:
  Tickets() = default;

  explicit Tickets(const Space& exec)
      : booths_(Kokkos::bit_ceil(static_cast<std::uint32_t>(exec.concurrency()))) {
    last_booth_start_ = (*booths_ - 1) * booth_words;
    words_ = decltype(words_)(Kokkos::view_alloc(exec, "krng::compat::RandomPool::tickets"),
                              *booths_ * booth_words);
  }

  [[nodiscard]] KOKKOS_FUNCTION bool empty() const { return *booths_ == 0; }

  /// Takes a ticket and makes an engine from it. SplitMix64 is a bijection, so different tickets
  /// give different states. It is used in place of Philox because one Philox block would cost a CPU
  /// more than the whole of Kokkos' get_state().
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Xoshiro256pp next_engine(const TicketKeys& keys) const {
    std::uint64_t ticket = 0;
    KOKKOS_IF_ON_HOST((ticket = take_on_host();))
    KOKKOS_IF_ON_DEVICE((ticket = take_on_device(Target::thread_in_launch());))
    return Xoshiro256pp::impl_from_words({splitmix64(keys[0], ticket), splitmix64(keys[1], ticket),
                                          splitmix64(keys[2], ticket),
                                          splitmix64(keys[3], ticket)});
  }

  /// Sets every count to zero, and waits for the device. The caller must also change the keys, or
  /// get_state() would repeat its numbers.
  void clear() const { Kokkos::deep_copy(words_, 0); }

  /// Sets the counters of the booths first, first + step, first + 2 step and so on to `count`.
  /// Their tickets still differ from those of every other booth.
  KOKKOS_FUNCTION void restart(std::uint64_t first, std::uint64_t step, std::uint64_t count) const {
    for (std::uint64_t booth = first; booth < *booths_; booth += step) {
      std::uint64_t* const words = words_.data() + booth * booth_words;
      words[shared_count] = count;
      if constexpr (has_owners) {
        words[owner_first_count] = count;
        words[owner_ticket] = number(static_cast<std::uint32_t>(booth), count, true);
      }
    }
  }

 private:
  /// The ticket for a count. It includes the booth and which of its two counters gave the count, so
  /// that different counters never give the same ticket.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t number(std::uint32_t booth,
                                                                 std::uint64_t count,
                                                                 bool as_owner) const {
    return (count * *booths_ + booth) * 2 + (as_owner ? 1 : 0);
  }

  /// Any value of `thread` would be correct. It only spreads the threads over the booths.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t take_on_device(
      std::uint32_t thread) const {
    const std::uint32_t booth = thread & (*booths_ - 1);
    std::uint64_t* const words = words_.data() + booth * booth_words;
    return number(booth, Kokkos::atomic_fetch_add(words + shared_count, std::uint64_t{1}), false);
  }

  /// Asking OpenMP for the thread's number is a call into its library, which costs half as much as
  /// the rest of get_state(). So a thread first tries the booth that it had last time.
  [[nodiscard, gnu::always_inline]] std::uint64_t take_on_host() const {
    if constexpr (has_owners) {
      const std::uint64_t& last_booth = last_booth_of_this_thread();
      std::uint64_t* const words = words_.data() + (last_booth & last_booth_start_);
      const bool mine = __atomic_load_n(words + owner, __ATOMIC_RELAXED) ==
                        reinterpret_cast<std::uintptr_t>(&last_booth);
      if (__builtin_expect(mine, 1)) return take_as_owner(words);
    }
    return find_booth_and_take();
  }

  [[nodiscard, gnu::always_inline]] std::uint64_t take_as_owner(std::uint64_t* words) const {
    const std::uint64_t ticket = words[owner_ticket];
    words[owner_ticket] = ticket + 2 * std::uint64_t{*booths_};
    return ticket;
  }

  /// Looks up this thread's booth, claims it if it has no owner yet, and takes a ticket. It uses
  /// the compiler's atomics, since in a Serial build those of Kokkos may not be atomic.
  [[nodiscard, gnu::noinline]] std::uint64_t find_booth_and_take() const {
    std::uint32_t booth = 0;
    std::uint64_t* words = words_.data();
    if constexpr (has_owners) {
      booth = host_thread_number<Space>() & (*booths_ - 1);
      words += booth * booth_words;
      last_booth_of_this_thread() = booth * booth_words;
      const std::uint64_t me = reinterpret_cast<std::uintptr_t>(&last_booth_of_this_thread());
      std::uint64_t found = __atomic_load_n(words + owner, __ATOMIC_RELAXED);
      if (found == 0 && __atomic_compare_exchange_n(words + owner, &found, me, false,
                                                    __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
        words[owner_ticket] = number(booth, words[owner_first_count], true);
        found = me;
      }
      if (found == me) return take_as_owner(words);
    }
    return number(booth, __atomic_fetch_add(words + shared_count, 1, __ATOMIC_RELAXED), false);
  }

  Kokkos::View<std::uint64_t*, typename Device::memory_space> words_;
  EmptiedByMove<std::uint32_t> booths_;  // a power of two
  std::uint64_t last_booth_start_ = 0;   // also a mask that keeps any booth's offset in range
};

}  // namespace krng::detail

#endif

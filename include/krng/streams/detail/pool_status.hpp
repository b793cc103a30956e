// What the copies of a pool share on the host.
#ifndef KRNG_STREAMS_DETAIL_POOL_STATUS_HPP
#define KRNG_STREAMS_DETAIL_POOL_STATUS_HPP

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

namespace krng::detail {

/// Consecutive ids. They wrap around at 2^64, as a Pool's ids do.
struct IdRange {
  [[nodiscard]] bool holds(std::uint64_t id) const { return id - first < count; }
  [[nodiscard]] std::uint64_t end() const { return first + count; }

  std::uint64_t first;
  std::uint64_t count;
};

/// Decides whether the host may lease a slot. It knows the pool's version, and the ranges of slots
/// over which krng's kernel calls are running on the host. Such a call reads its slots far ahead of
/// its items, so it holds its whole range and not one slot at a time.
class PoolGate {
 public:
  /// Holds a range while it lives. It fails if another holds some of those slots.
  class Hold {
   public:
    Hold(PoolGate& gate, IdRange slots);
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold();

   private:
    PoolGate& gate_;
    IdRange slots_;
  };

  /// The version in the pool's header. It is even, and each new one is 2 more.
  [[nodiscard]] std::uint32_t version() const { return word_ & ~holding; }
  std::uint32_t next_version() { return (word_ += 2) & ~holding; }

  /// Fails unless a copy of that version may lease the slot. While no range is held, that takes one
  /// comparison.
  [[gnu::always_inline]] void check(std::uint32_t version, std::uint64_t slot) const {
    if (__builtin_expect(word_.load(std::memory_order_relaxed) != version, 0))
      look_up(version, slot);
  }

 private:
  static constexpr std::uint32_t holding = 1;

  [[gnu::cold]] void look_up(std::uint32_t copy_version, std::uint64_t slot) const;
  void note_ranges();

  std::atomic<std::uint32_t> word_{0};  // the version, plus `holding` while there is a range
  mutable std::mutex mutex_;
  std::vector<IdRange> ranges_;  // in rising order
  // The span from the start of the lowest range to the end of the highest. A lease outside it needs
  // no lock.
  std::atomic<std::uint64_t> first_{0};
  std::atomic<std::uint64_t> count_{0};
};

struct PoolStatus {
  PoolGate gate;
  /// The number of slots that have a state, which is the largest size so far. Those beyond the
  /// present size are the *reserve*.
  std::int64_t kept = 0;
  /// False after loading a pool of no slots that release 0.1 saved, since it left out the seed.
  bool has_seed = true;
  /// The ids of other pools, as in PoolImage. The pool must not grow into them.
  std::vector<IdRange> others;
};

}  // namespace krng::detail

#endif

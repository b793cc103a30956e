// The copies of a Tally's bins that spare a CPU's threads the atomic additions.
//
// A thread's copy has one 128-bit integer a bin. That holds any value of 63 neighbouring binades,
// which the thread chooses from the first values that it adds. All others go to the shared words.
// Nothing is rounded, so a total does not depend on which values took which way.
//
// Any thread may add to a tally, and not only those that Kokkos numbers. So each thread takes a
// ticket of its own, and claims the copy that the ticket names. If another has it, it does without.
#ifndef KRNG_SUMS_DETAIL_TALLY_COPIES_HPP
#define KRNG_SUMS_DETAIL_TALLY_COPIES_HPP

#include <cstdint>
#include <krng/sums/detail/tally_words.hpp>

namespace krng::detail {

/// Every member is 0 after a reset. Only the owner writes any but `owner`.
struct alignas(64) TallyCopy {
  std::uint64_t owner;   // a thread's ticket
  std::uint64_t lowest;  // the bits of the least magnitude that the copy holds
  std::uint64_t span;    // how many magnitudes it holds, which is 0 until they are chosen
  std::uint64_t seen;    // how many values have come before that choice
  std::uint64_t largest;
  std::uint64_t* words;
  int place;  // of the integers' unit, as in TallyWords::add_at
};

class TallyCopies {
 public:
  /// Above this, a copy would take more than 32 MiB.
  static constexpr std::int64_t most_bins = std::int64_t{1} << 21;

  /// A ticket has ten bits to name its copy.
  static constexpr std::uint32_t most_copies = 1024;

  TallyCopies() = default;
  /// `count` is a power of two. `words` has room for two a bin in each copy, or is null if the
  /// threads are to do without. Its contents do not matter.
  TallyCopies(TallyCopy* copies, std::uint32_t count, std::uint64_t* words)
      : copies_(copies), mask_((count - 1) * sizeof(TallyCopy)), count_(count), words_(words) {}

  /// Adds x to the calling thread's copy, or else to `shared`.
  template <class T>
  [[gnu::always_inline]] void add(const TallyWords& shared, std::int64_t bin, T x) const {
    using F = Ieee<T>;
    const TallyCopy& copy = copy_of(ticket);
    const std::uint64_t size = magnitude_bits(x);
    if (__builtin_expect(peek(copy.owner) == ticket && size - copy.lowest < copy.span, 1)) {
      const auto significand =
          static_cast<std::int64_t>((size & F::fraction_mask) + F::fraction_mask + 1);
      const std::uint64_t sign = 0 - static_cast<std::uint64_t>(has_sign_bit(x));
      const auto power =
          static_cast<std::int64_t>((sign | 1) << ((size - copy.lowest) >> F::fraction_bits));
      Wide& total = reinterpret_cast<Wide*>(copy.words)[bin];
      Wide sum = 0;
      if (__builtin_expect(!__builtin_add_overflow(total, Wide{significand} * power, &sum), 1)) {
        total = sum;
        return;
      }
    }
    if (size != 0) miss(shared, bin, x, ticket);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool exist() const { return words_ != nullptr; }

  /// Adds what the copies hold of a bin to the bin `to` of `words`.
  void add_into(std::int64_t bin, const TallyWords& words, std::int64_t to) const;
  /// A bin's total, of `shared` and the copies together.
  template <class T>
  [[nodiscard]] T value(const TallyWords& shared, std::int64_t bin) const;

 private:
  using Wide = __int128_t;

  /// Tells the thread from all others, and has the offset of its copy in its low bits. It is 1,
  /// which owns nothing, until the thread first looks for a copy.
  static inline thread_local std::uint64_t ticket = 1;

  [[nodiscard, gnu::always_inline]] TallyCopy& copy_of(std::uint64_t thread) const {
    return *reinterpret_cast<TallyCopy*>(reinterpret_cast<char*>(copies_) + (thread & mask_));
  }

  /// Adds x to `shared`, and helps the thread to a copy if it has none yet.
  template <class T>
  void miss(const TallyWords& shared, std::int64_t bin, T x, std::uint64_t& thread) const;

  TallyCopy* copies_ = nullptr;
  std::uint64_t mask_ = 0;
  std::uint32_t count_ = 0;
  std::uint64_t* words_ = nullptr;
};

}  // namespace krng::detail

#endif

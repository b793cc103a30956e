// The bins of a ScatterSum, each a 64-bit count of units in two's complement, and the notes that
// tell whether their totals are right.
//
// A word may wrap round on the way to its total, as when many large terms come before those that
// cancel them. Each wrap adds a hash of the bin to the notes, or subtracts it. So that sum is zero
// if every word is its bin's true total, and otherwise only by a chance of about 2^-64. Neither the
// totals nor the errors therefore depend on the order of the terms.
//
// To see a wrap, a thread needs the word's old value, and asking for that costs an NVIDIA GPU a
// fifth of its rate. There only a random few of the terms ask, and a word of over 2^62 is an error
// for good. A term asks with a chance of its size over 2^56. A word must move by 2^63 to get
// through that range, so it does so unseen with a chance of e^-128.
#ifndef KRNG_SUMS_DETAIL_SCATTER_WORDS_HPP
#define KRNG_SUMS_DETAIL_SCATTER_WORDS_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <krng/sums/detail/ranks.hpp>
#include <krng/sums/detail/shared_word.hpp>
#include <vector>

namespace krng::detail {

/// What the threads have noticed. Every member is 0 after a reset.
struct ScatterNotes {
  std::uint64_t short_path;  // the bound below which an addition needs no notes, once there is one
  std::uint64_t copies_used;
  std::uint64_t ample_term;    // whether some term was large enough for the limit
  std::uint64_t rounded_term;  // whether one that was not has lost bits
  std::uint64_t wraps;
  std::uint64_t bad_term;  // the bits of a term that is beyond the limit or a NaN
  std::uint64_t mark;      // a ReductionMark
  // These two are what the last look at the totals has found.
  std::uint64_t bad_total;
  std::uint64_t vanished;
};

struct ScatterWords {
  /// A term of this many units or more is *ample*: it shows that the limit is not far too large.
  static constexpr double ample_term = 0x1p10;
  /// A total of so many units is ample too. It may have come from a halo exchange or a restart
  /// file, which carry no notes.
  static constexpr std::uint64_t ample_total = std::uint64_t{1} << 32;
  /// The largest word that an application is given, so that it can add up 31 of them.
  static constexpr std::uint64_t most_exchanged = std::uint64_t{1} << 58;
  /// What stands for zero in a thread's copy. A word there stays below twice this, which a single
  /// unsigned comparison can tell. So the true sum of up to 4096 copies is below 2^62 in size.
  static constexpr std::uint64_t zero_in_copy = std::uint64_t{1} << 50;

  double limit = 0;
  double unit = 0;      // a power of two, of which the limit has from 2^52 to below 2^53
  double per_unit = 0;  // 1 / unit
  std::int64_t size = 0;
  std::uint64_t* totals = nullptr;
  std::uint64_t* copies = nullptr;  // the threads' copies, one after the other, if any
  ScatterNotes* notes = nullptr;

  /// Returns the limit and its units, with no bins.
  static ScatterWords with_limit(double limit) {
    require(is_positive(limit) && limit >= 0x1p-900,
            "krng::ScatterSum: the limit must be finite and at least 2^-900", limit);
    const int exponent = unpack(limit).exponent - Ieee<double>::fraction_bits;
    return {limit, Scaled<double>{1, exponent}.in_range(), Scaled<double>{1, -exponent}.in_range()};
  }

  /// The product is exact, so no compiler flag can change it.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t units_of(double x) const {
    return Target::nearest_integer(x * per_unit);
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION double value_of(std::uint64_t word) const {
    return (Real<double>::from_signed(word) * unit).value();
  }

  /// What a thread keeps from one term to the next.
  struct Thread {
    std::uint64_t short_path;  // its own copy of that note
    std::uint32_t dice;        // random bits that choose which terms look at the old value
  };

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Thread new_thread() const {
    std::uint32_t dice = 0;
#ifdef KRNG_HAS_SLOW_FETCH_ADD
    dice = Target::ticks() + Target::thread_in_launch() * golden_32;
    dice ^= dice >> 16;
#endif
    return {peek(notes->short_path), dice};
  }

  /// Adds a term to one of the totals.
  KOKKOS_FORCEINLINE_FUNCTION void add_to_total(std::uint64_t& total, double x,
                                                Thread& thread) const {
    if (__builtin_expect(magnitude_bits(x) >= thread.short_path, 0)) {
      if (!take_note(x, untrusted_bits(limit) + 1)) return;
      thread.short_path = peek(notes->short_path);
    }
    const std::uint64_t units = units_of(x);
#ifdef KRNG_HAS_SLOW_FETCH_ADD
    thread.dice = thread.dice * golden_32 + 1;
    const auto high = static_cast<std::int32_t>(static_cast<std::int64_t>(units) >> 24);
    if (__builtin_expect(static_cast<std::uint32_t>(high < 0 ? -high : high) < thread.dice, 1)) {
      Kokkos::atomic_add(&total, units);
    } else if (exceeds(fetch_add(total, units), std::uint64_t{1} << 62)) {
      notes->wraps = 1;
    }
#else
    add_units(total, units);
#endif
  }

  /// Adds a term to a word of the calling thread's copy. One comparison does for both the term and
  /// the word, since only a term within the limit can leave the word small.
  ///
  /// Only `original` is passed to a real call, so that this object can stay in registers.
  [[gnu::always_inline]] void add_to_copy(std::uint64_t& word, double x,
                                          const ScatterWords& original) const {
    const std::uint64_t sum = word + units_of(x);
    if (__builtin_expect(sum < peek(notes->short_path), 1)) {
      word = sum;
    } else {
      original.add_to_copy_with_notes(word, x);
    }
  }

  /// Sets word i of `count` copies to zero, after ScatterView has added them to the total.
  KOKKOS_FORCEINLINE_FUNCTION void clear_copies(std::int64_t i, std::int64_t count) const {
    totals[i] -= count * zero_in_copy;
    if (exceeds(totals[i], std::uint64_t{1} << 62)) {  // or that addition cannot have wrapped
      std::uint64_t sum = 0;
      for (std::int64_t k = 0; k < count; ++k) sum += copies[k * size + i] - zero_in_copy;
      note_if_wraps(i, totals[i] - sum, sum);
    }
    for (std::int64_t k = 0; k < count; ++k) copies[k * size + i] = zero_in_copy;
  }

  /// Notes what is wrong with total i, if anything. `is_read` tells that the totals are complete.
  /// The call for total 0 also looks at what the terms have shown.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_faulty(std::int64_t i, bool is_read) const {
    const bool is_bad = exceeds(totals[i], is_read ? units_of(limit) : most_exchanged);
    if (is_bad) post(notes->bad_total, totals[i]);
    if (i != 0) return is_bad;
    const bool vanished = is_read && has_vanished();
    if (vanished) notes->vanished = 1;
    return is_bad || vanished || (notes->wraps | notes->bad_term) != 0;
  }

  /// Fails with the first fault in the notes, which may be a copy on the host.
  KOKKOS_FORCEINLINE_FUNCTION void check(const ScatterNotes& found) const {
    require(found.bad_term == 0, "krng::ScatterSum: a term is beyond the limit, or is a NaN",
            bit_cast<double>(found.bad_term));
    require(found.wraps == 0, "krng::ScatterSum: a total went over 500 times the limit", limit);
    require(found.bad_total == 0, "krng::ScatterSum: a total is beyond the limit",
            value_of(found.bad_total));
    require(found.vanished == 0,
            "krng::ScatterSum: the limit is so large that the terms vanish; make it at most 2^42 "
            "times the largest term",
            limit);
  }

  /// Notes that a bin's word has lost `count` times 2^64.
  KOKKOS_FORCEINLINE_FUNCTION void note_wraps(std::int64_t bin, std::int64_t count) const {
    std::uint64_t hash = (bin + 1) * golden;
    hash = (hash ^ hash >> 32) * golden;
    fetch_add(notes->wraps, ((hash ^ hash >> 32) | 1) * count);
  }

 private:
  // 2^64 and 2^32 over the golden ratio, as in Knuth's multiplicative hash.
  static constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
  static constexpr std::uint32_t golden_32 = 0x9E3779B9;

  KOKKOS_FORCEINLINE_FUNCTION static bool exceeds(std::uint64_t word, std::uint64_t most) {
    return word + most > 2 * most;
  }

  KOKKOS_FORCEINLINE_FUNCTION void note_if_wraps(std::int64_t bin, std::uint64_t old,
                                                 std::uint64_t units) const {
    if (__builtin_expect(wraps(old, units), 0)) note_wraps(bin, units >> 63 != 0 ? -1 : 1);
  }

  KOKKOS_FORCEINLINE_FUNCTION void add_units(std::uint64_t& total, std::uint64_t units) const {
    note_if_wraps(&total - totals, fetch_add(total, units), units);
  }

  /// Returns whether the term may be added. The first ample one opens the short path.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool take_note(double x,
                                                           std::uint64_t short_path) const {
    if (magnitude_bits(x) > untrusted_bits(limit)) {
      post(notes->bad_term, untrusted_bits(x));
      return false;
    }
    if (magnitude_bits(x) >= untrusted_bits((Real<double>(unit) * ample_term).value())) {
      post(notes->ample_term, 1);
      post(notes->short_path, short_path);
    } else if (magnitude_bits(value_of(units_of(x))) != magnitude_bits(x)) {
      post(notes->rounded_term, 1);
    }
    return true;
  }

  /// A word that has grown too large moves to the total.
  [[gnu::noinline, gnu::cold]] void add_to_copy_with_notes(std::uint64_t& word, double x) const {
    post(notes->copies_used, 1);
    if (!take_note(x, 2 * zero_in_copy)) return;
    word += units_of(x);
    if (word < 2 * zero_in_copy) return;
    add_units(totals[(&word - copies) % size], word - zero_in_copy);
    word = zero_in_copy;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool has_vanished() const {
    if (notes->ample_term != 0 || notes->rounded_term == 0) return false;
    for (std::int64_t i = 0; i < size; ++i) {
      if (exceeds(totals[i], ample_total)) return false;
    }
    return true;
  }
};

/// Replaces the totals and the notes, which are on the host, by those of all ranks together.
/// `shape` holds the numbers in which the ranks must agree.
void sum_over_ranks(const ScatterWords& words, const std::vector<std::int64_t>& shape,
                    const Ranks& ranks);

}  // namespace krng::detail

#endif

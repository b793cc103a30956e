// The bins of a Tally, as long integers that threads add to with atomic operations.
//
// A bin is a row of signed 64-bit words, in which word k counts units of 2^(origin + 58 k). A
// value's significand falls into at most two neighbouring words, and is added to each atomically.
//
// Beside its 58 bits and its sign, a word has five spare bits, so it seldom wraps round. The thread
// whose addition makes it wrap can tell from the word's old value, and adds a carry to the next
// word. So a bin's total is exact whenever no addition is under way. Only the way that the total is
// spread over the words depends on the order of the additions.
#ifndef KRNG_SUMS_DETAIL_TALLY_WORDS_HPP
#define KRNG_SUMS_DETAIL_TALLY_WORDS_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <krng/sums/detail/shared_word.hpp>
#include <krng/sums/detail/totals.hpp>

namespace krng::detail {

/// What two tallies must have in common for their words to mean the same.
struct TallyShape {
  static constexpr int most_words = 38;

  std::int64_t bins = 0;
  std::uint64_t range = 0;      // the bits of the largest value, or 0 if any value will do
  std::uint32_t real_size = 0;  // sizeof(T)

  /// The number of words that hold a bin's total. Without a range they cover every value of the
  /// type, and a bin has one more word, for its Infinities.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION int digits() const {
    return range != 0 ? 4 : (real_size == 4 ? 6 : most_words - 1);
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION int words() const {
    return digits() + (range == 0 ? 1 : 0);
  }

  /// The number of words of all the bins, and one for the tally's notes.
  [[nodiscard]] std::int64_t length() const { return words() * bins + 1; }
  [[nodiscard]] TallyShape with_bins(std::int64_t count) const { return {count, range, real_size}; }

  friend bool operator==(const TallyShape& a, const TallyShape& b) {
    return a.bins == b.bins && a.range == b.range && a.real_size == b.real_size;
  }
};

/// The words of all bins. Word k of every bin comes before word k + 1 of any bin. Ordinary values
/// use only a few k, so the words that they touch lie close together in the cache.
struct TallyWords {
  static constexpr int width = 58;

  // The notes say whether a range has cut bits off some value, and whether it has had room for all
  // the bits of some value. Their high half is a ReductionMark.
  static constexpr std::uint64_t cut_some = 1;
  static constexpr std::uint64_t kept_some = 2;
  static constexpr std::uint64_t both_notes = cut_some | kept_some;
  static constexpr int mark_shift = 32;

  TallyShape shape;
  std::uint64_t* data = nullptr;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t& word(int k, std::int64_t bin) const {
    return data[k * shape.bins + bin];
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t& notes() const {
    return word(shape.words(), 0);
  }

  /// Whether the range is too wide for the values. If any one of them was kept whole, the others
  /// each lost less than its last place, as they would in a plain sum with it.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_too_coarse() const {
    return (notes() & both_notes) == cut_some;
  }

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void check_not_too_coarse() const {
    require(!is_too_coarse(),
            "krng::Tally: the range is so wide that it has cut off the bits of the values; make it "
            "at most 2^120 times the largest value, or leave it out",
            real_from_bits<T>(static_cast<BitsOf<T>>(shape.range)));
  }

  /// Adds to word k, and passes any carry upwards. A carry out of the last word is an error.
  KOKKOS_FORCEINLINE_FUNCTION void add_to_word(int k, std::int64_t bin,
                                               std::uint64_t addend) const {
    for (; addend != 0; ++k) {
      require(k < shape.digits(), "krng::Tally: the total of a bin has overflowed");
      addend = carry_of(fetch_add(word(k, bin), addend), addend);
    }
  }

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void add(std::int64_t bin, T x) const {
    using F = Ieee<T>;
    const BitsOf<T> size = magnitude_bits(x);
    if (size > (shape.range != 0 ? shape.range : F::exponent_mask - 1)) {
      require(shape.range == 0, "krng::Tally::add: the value is outside the tally's range", x);
      set_bits(word(shape.digits(), bin), infinities_of(x));
      return;
    }
    const auto field = static_cast<int>(size >> F::fraction_bits);
    std::uint64_t significand = (size & F::fraction_mask) | (field != 0 ? F::fraction_mask + 1 : 0);
    int place = (field != 0 ? field - 1 : 0) - dropped_bits<T>();
    if (place < 0) {
      const std::uint64_t kept = place > -64 ? significand >> -place : 0;
      if (significand != (place > -64 ? kept << -place : 0)) note(cut_some);
      significand = kept;
      place = 0;
    } else if (shape.range != 0) {
      note(kept_some);
    }
    add_at(bin, place, significand, has_sign_bit(x));
  }

  /// Adds or subtracts significand 2^place units of word 0, for a significand below 2^width.
  KOKKOS_FORCEINLINE_FUNCTION void add_at(std::int64_t bin, int place, std::uint64_t significand,
                                          bool is_negative) const {
    const int k = static_cast<int>(static_cast<unsigned>(place) / width);
    const int shift = place - k * width;
    const std::uint64_t sign = is_negative ? ~std::uint64_t{0} : 0;
    const std::uint64_t low =
        ((significand << shift << (64 - width) >> (64 - width)) ^ sign) - sign;
    const std::uint64_t high = ((significand >> (width - shift)) ^ sign) - sign;

    // Both additions start before either result is used, so that a GPU overlaps them. A CPU runs
    // atomic operations one after the other, so it prefetches the second word.
    KOKKOS_IF_ON_HOST((__builtin_prefetch(&word(k + 1, bin), 1);))
    const std::uint64_t old_low = low != 0 ? fetch_add(word(k, bin), low) : 0;
    const std::uint64_t old_high = high != 0 ? fetch_add(word(k + 1, bin), high) : 0;
    if (__builtin_expect(wraps(old_low, low) || wraps(old_high, high), 0)) {
      add_to_word(k + 1, bin, carry_of(old_low, low));
      add_to_word(k + 2, bin, carry_of(old_high, high));
    }
  }

  /// Adds a bin of `other`, which may be this same object. The loop runs from the top word down, so
  /// a carry changes only words that have been read already.
  KOKKOS_FORCEINLINE_FUNCTION void merge(std::int64_t bin, const TallyWords& other) const {
    for (int k = shape.digits() - 1; k >= 0; --k) add_to_word(k, bin, other.word(k, bin));
    if (shape.range == 0) set_bits(word(shape.digits(), bin), other.word(shape.digits(), bin));
    if (bin != 0) return;
    const bool has_mark = notes() >> mark_shift != 0;
    set_bits(notes(), has_mark ? other.notes() & both_notes : other.notes());
  }

  template <class T>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T value(std::int64_t bin) const {
    check_not_too_coarse<T>();
    if (shape.range == 0 && word(shape.digits(), bin) != 0) {
      return total_of<T>(static_cast<Infinities>(word(shape.digits(), bin)));
    }
    // Most words are zero, and finding that out is quicker than rounding them.
    int first = 0;
    int end = shape.digits();
    while (first < end && word(first, bin) == 0) ++first;
    while (first < end && word(end - 1, bin) == 0) --end;
    const int origin = 1 - Ieee<T>::bias - Ieee<T>::fraction_bits + dropped_bits<T>();
    return nearest_to_digits<T, width>(end - first, origin + width * first, [&](int k) {
      return static_cast<std::int64_t>(word(first + k, bin));
    });
  }

  /// How many of T's lowest binary places a tally with a range leaves out. It is the fewest with
  /// which the range fits in three words, which leaves the fourth for carries.
  template <class T>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION int dropped_bits() const {
    constexpr int fraction_bits = Ieee<T>::fraction_bits;
    const int dropped = static_cast<int>(shape.range >> fraction_bits) + fraction_bits - 3 * width;
    return dropped < 0 ? 0 : dropped;
  }

 private:
  /// It looks first, so that after the first few values no thread writes the notes.
  KOKKOS_FORCEINLINE_FUNCTION void note(std::uint64_t bit) const {
    if (__builtin_expect((peek(notes()) & bit) == 0, 0)) set_bits(notes(), bit);
  }

  KOKKOS_FORCEINLINE_FUNCTION static std::uint64_t carry_of(std::uint64_t old,
                                                            std::uint64_t addend) {
    constexpr std::uint64_t unit = std::uint64_t{1} << (64 - width);
    return wraps(old, addend) ? (addend >> 63 != 0 ? 0 - unit : unit) : 0;
  }
};

}  // namespace krng::detail

#endif

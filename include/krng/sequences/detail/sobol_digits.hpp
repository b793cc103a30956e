// From the index of a point of Sobol's sequence to its coordinates. The formulas are written over
// lanes, and need no Kokkos runtime.
#ifndef KRNG_SEQUENCES_DETAIL_SOBOL_DIGITS_HPP
#define KRNG_SEQUENCES_DETAIL_SOBOL_DIGITS_HPP

#include <cstdint>
#include <krng/math/detail/unit_interval.hpp>
#include <type_traits>

namespace krng::detail {

/// Whether a coordinate can have the type T: a real, or a word for its first 32 or 64 binary
/// digits.
template <class T>
inline constexpr bool is_sobol_coordinate =
    is_real<T> || (std::is_unsigned_v<T> && (sizeof(T) == 4 || sizeof(T) == 8));

/// The random words that scramble one dimension.
template <class Word>
struct ScrambleKey {
  Word addend, multiplier, trailing_addend, trailing_multiplier;
};

/// A view of a Sobol's table, which has a column for each dimension. The first 64 rows hold the
/// direction numbers, and the last two hold the keys for scrambling.
struct SobolTable {
  static constexpr int most_dimensions = 21201;
  static constexpr int index_bits = 64;
  static constexpr int rows = index_bits + 2;

  [[nodiscard]] KRNG_FORCEINLINE std::uint64_t word(int row, int d) const {
    return words[row * dimensions + d];
  }

  /// Returns the 64 binary digits of coordinate d of the plain point i. The points are in the order
  /// of the Gray code. That order is linear: the digits of point i ^ j are the exclusive or of the
  /// digits of points i and j.
  [[nodiscard]] KRNG_FORCEINLINE std::uint64_t digits(std::uint64_t i, int d) const {
    std::uint64_t result = 0;
    for (std::uint64_t gray = i ^ i >> 1; gray != 0; gray &= gray - 1) {
      result ^= word(Target::trailing_zeros(gray), d);
    }
    return result;
  }

  /// A word in a row of keys holds an addend in its low half and a multiplier in its high half.
  KRNG_FORCEINLINE static std::uint32_t addend(std::uint64_t key) {
    return static_cast<std::uint32_t>(key);
  }
  KRNG_FORCEINLINE static std::uint32_t multiplier(std::uint64_t key) {
    return static_cast<std::uint32_t>(key >> 32) | 1U;
  }

  [[nodiscard]] KRNG_FORCEINLINE ScrambleKey<std::uint32_t> key(int d) const {
    const std::uint64_t first = word(index_bits, d);
    const std::uint64_t second = word(index_bits + 1, d);
    return {addend(first), multiplier(first), addend(second), multiplier(second)};
  }

  const std::uint64_t* words;
  int dimensions;
  bool is_scrambled;
};

/// Returns the first 32 digits as sobol_coordinate takes them, which is reversed if they are to be
/// scrambled. Reversing commutes with exclusive or, so a fill can go from point to point without
/// undoing it.
template <bool is_scrambled>
KRNG_FORCEINLINE std::uint32_t leading_digits(std::uint64_t digits) {
  const auto leading = static_cast<std::uint32_t>(digits >> 32);
  return is_scrambled ? Target::reverse_bits(leading) : leading;
}

/// Flips each of the first 32 digits by a hash of those before it, as Owen's scrambling does. The
/// digits come in reversed, because sums and products carry from low bits to high ones only.
///
/// The method is from S. Laine and T. Karras, "Stratified sampling for stochastic transparency",
/// 2011, and the steps and constants from N. Vegdahl, "Building a better LK hash", 2021. With an
/// addend and an odd multiplier that are independent, any two values have exactly Owen's joint law.
template <class Word>
KRNG_FORCEINLINE Word scramble_leading(Word x, const ScrambleKey<Word>& key) {
  x = x ^ x * 0x3D20ADEAU;
  x = (x + key.addend) * key.multiplier;
  x = x ^ x * 0x05526C56U;
  return x ^ x * 0x53A22864U;
}

template <class T, bool is_scrambled, class Lanes = OneLane>
KRNG_FORCEINLINE InEach<T, Lanes> sobol_coordinate(
    InEach<std::uint32_t, Lanes> leading, [[maybe_unused]] InEach<std::uint32_t, Lanes> trailing,
    [[maybe_unused]] const ScrambleKey<InEach<std::uint32_t, Lanes>>& key) {
  if constexpr (is_scrambled) {
    leading = scramble_leading(leading, key);
    // The other 32 digits are flipped by a hash of the first 32.
    trailing = trailing ^ (leading * key.trailing_multiplier + key.trailing_addend);
    leading = Lanes::reverse_bits(leading);
  }
  typename Lanes::template Bits<T> word;
  if constexpr (sizeof(T) == 8) {
    word = Lanes::join_halves(leading, trailing);
  } else {
    word = leading;
  }
  if constexpr (!is_real<T>) {
    return word;
  } else if constexpr (is_scrambled) {
    return unit_open<T, Lanes>(word).value();
  } else {
    return unit_half_open<T, Lanes>(word).value();
  }
}

/// Coordinate d of point i.
template <class T>
KRNG_FORCEINLINE T sobol_point(const SobolTable& table, std::uint64_t i, int d) {
  const std::uint64_t digits = table.digits(i, d);
  const auto trailing = static_cast<std::uint32_t>(digits);
  return table.is_scrambled
             ? sobol_coordinate<T, true>(leading_digits<true>(digits), trailing, table.key(d))
             : sobol_coordinate<T, false>(leading_digits<false>(digits), trailing, {});
}

}  // namespace krng::detail

#endif

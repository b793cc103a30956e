/// @file
/// Uniform integers.
#ifndef KRNG_DISTRIBUTIONS_UNIFORM_INT_HPP
#define KRNG_DISTRIBUTIONS_UNIFORM_INT_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/bits.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/bounds.hpp>
#include <krng/distributions/detail/integer_parameter.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <type_traits>

namespace krng {
namespace detail {

/// Draws one of the `count` integers from `lo` on. The arithmetic is modulo 2^width, so it serves
/// signed types too.
template <class Word>
struct RangeSampler {
  using block_distribution = RangeSampler;
  static constexpr int values_per_block = 16 / sizeof(Word);
  static constexpr int values_together = 1;

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<Word, Engine> operator()(Engine& engine) const {
    return block<1, 1>(engine)[0];
  }

  /// Takes `taken` words, replaces any of the first N that are rejected, and makes N values. A
  /// block is taken whole whatever N is, so that rejected words are replaced by the same later
  /// words.
  template <int N, int taken = values_per_block, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<Drawn<Word, Engine>, N> block(Engine& engine) const {
    using Lanes = LanesOf<Engine>;
    auto words = next_bits<Word, taken>(engine);
    // A word is rejected if the low half of its product is below the threshold, which is less than
    // the count. A single draw compares with the count first. That lets the compiler put off the
    // division that gives the threshold until it is needed.
    typename Lanes::template Mask<Word> doubtful{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) doubtful |= words[i] * count < (N == 1 ? count : threshold);
    if (Lanes::any(doubtful)) replace_rejected<N>(words, engine);

    Kokkos::Array<Drawn<Word, Engine>, N> values{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) {
      values[i] =
          lo + (count == 0 ? words[i] : Lanes::multiply_high(words[i], Lanes::broadcast(count)));
    }
    return values;
  }

  template <int N, class Words, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION void replace_rejected(Words& words, Engine& engine) const {
    // On a GPU, some thread of a warp often needs words from a second block. With the first turns
    // unrolled, the compiler sees which words those are, and shares part of Philox's first rounds
    // between the two blocks.
    KOKKOS_IF_ON_DEVICE((if constexpr (N > 2) {
      KRNG_UNROLL
      for (int turn = 0; turn < 3; ++turn) {
        if (!replace_first<N>(words, engine)) return;
      }
    }))
    [[maybe_unused]] int rounds = 0;
    while (replace_first<N>(words, engine)) {
      KOKKOS_IF_ON_HOST((count_rejection(rounds);))
    }
  }

  /// Replaces the first rejected word with the engine's next word, and returns whether there was
  /// one. Replacing one word a turn keeps a warp's threads at the same place in their streams, so
  /// they compute their next block together.
  template <int N, class Words, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION bool replace_first(Words& words, Engine& engine) const {
    using Lanes = LanesOf<Engine>;
    auto rejected = Lanes::broadcast(Word{N});
    KRNG_UNROLL
    for (int i = N - 1; i >= 0; --i) {
      rejected = Lanes::choose(words[i] * count < threshold, Lanes::broadcast(static_cast<Word>(i)),
                               rejected);
    }
    if (agree(engine, rejected == Word{N})) return false;
    const auto word = next_word<Word>(engine);
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) {
      words[i] = Lanes::choose(rejected == static_cast<Word>(i), word, words[i]);
    }
    return true;
  }

  Word lo;
  Word count;      // 0 stands for 2^width
  Word threshold;  // 2^width mod count
};

template <class T>
using RangeWord = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

}  // namespace detail

/// The uniform distribution on the integers from `lo` to `hi`, both included. It has no bias.
///
/// All types of up to 32 bits give the same values for the same range. docs/specification.md
/// defines them. The method is from D. Lemire, "Fast random integer generation in an interval", ACM
/// TOMACS 29(1), 2019.
///
/// @requires `T` is an integer type of 8 to 64 bits. `lo` and `hi` are whole numbers that `T` can
/// hold, and `lo <= hi`.
/// @cost One word a value, which has 64 bits for a 64-bit `T` and 32 bits otherwise. The word is
/// multiplied by the size of the range, and the high half of the product is added to `lo`. A word
/// that would favour some values is rejected and replaced, which is rare for a small range.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter. On a GPU, a draw does
/// not count its rejections, so it cannot report an engine that is not random.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const int die = krng::UniformInt<int>(1, 6)(gen);
/// assert(die >= 1 && die <= 6);
/// ```
template <class T = int>
class UniformInt : public detail::Converted<UniformInt<T>, T, 16 / sizeof(detail::RangeWord<T>),
                                            detail::RangeSampler<detail::RangeWord<T>>> {
  static_assert(std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8,
                "krng::UniformInt<T>: T must be an integer type of 8 to 64 bits");
  using Word = detail::RangeWord<T>;
  using UniformInt::Converted::sampler_;
  static constexpr auto largest =
      static_cast<T>(~std::uint64_t{0} >> (64 - 8 * sizeof(T) + (std::is_signed_v<T> ? 1 : 0)));

 public:
  /// Uses the range from 0 to the largest `T`, as `<random>` does.
  KOKKOS_FUNCTION UniformInt() : UniformInt(0, largest) {}

  // NOLINTBEGIN(bugprone-signed-char-misuse): the arithmetic is modulo 2^width
  /// Takes the least value, `lo`, and the greatest value, `hi`.
  KOKKOS_FUNCTION UniformInt(detail::IntegerParameter<T> least,
                             detail::IntegerParameter<T> greatest) {
    const T lo = least.checked("krng::UniformInt: lo must be a whole number that T holds");
    const T hi = greatest.checked("krng::UniformInt: hi must be a whole number that T holds");
    const Word count = static_cast<Word>(hi) - static_cast<Word>(lo) + 1;
    sampler_ = {static_cast<Word>(lo), count, count == 0 ? 0 : (0 - count) % count};
    detail::require(lo <= hi, "krng::UniformInt: hi must not be less than lo", hi);
  }
  // NOLINTEND(bugprone-signed-char-misuse)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T lo() const { return static_cast<T>(sampler_.lo); }
  [[nodiscard]] KOKKOS_FUNCTION T hi() const {
    return static_cast<T>(sampler_.lo + sampler_.count - 1);
  }

  /// Returns the least value at which the distribution function reaches `p`, or `lo` for `p = 0`.
  ///
  /// With `n = hi - lo + 1`, that is `lo + ceil(p n) - 1`, computed without rounding. However, a
  /// `p` that is the quotient `k / n` in `double`, for a `k` below 2^53, gives `lo + k - 1` even if
  /// the quotient was rounded up. SciPy rounds `p n + lo`, so just above a step, or for huge
  /// values, its `ppf` can give another.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    // With p = digits / 2^(64 + shift), the offset from lo is (digits count - 1) >> (64 + shift).
    // The count may be 2^64, so the 128-bit product is formed from count - 1.
    using F = detail::Ieee<double>;
    constexpr int spare = 63 - F::fraction_bits;
    const std::uint64_t bits = p.value().bits();
    const std::uint64_t last = static_cast<Word>(sampler_.count - 1);
    const std::uint64_t shift = F::bias - 1 - (bits >> F::fraction_bits);
    // The shift is out of range if p is 1, or is below 2^-64.
    if (shift >= 64) return static_cast<T>(sampler_.lo + (p.is_one() ? last : 0));
    const std::uint64_t digits = bits << spare | F::sign_mask;
    const std::uint64_t low = digits * last + (digits - 1);
    const std::uint64_t high =
        detail::Target::multiply_high(digits, last) + (low < digits - 1 ? 1 : 0);
    const std::uint64_t offset = high >> shift;
    // `low` is small if p is within two doubles above a step, so few others need the division. From
    // 2^53 on, several steps round to the same p, and none of them counts.
    if (low >> (spare + 1) <= last && offset >> 53 == 0 && is_reached(offset, last, p)) {
      return static_cast<T>(sampler_.lo + offset - 1);
    }
    return static_cast<T>(sampler_.lo + offset);
  }

  [[nodiscard]] KOKKOS_FUNCTION detail::Bounds<T> impl_bounds() const { return {lo(), hi()}; }

 private:
  /// Whether the first k of the last + 1 values have the probability p or more, as rounded.
  KRNG_RARE_FUNCTION static bool is_reached(std::uint64_t k, std::uint64_t last,
                                            detail::Probability p) {
    using X = detail::Real<double>;
    const X count = last == UINT64_MAX ? X(0x1p64) : X::from_unsigned(last + 1);
    return X::from_unsigned(k) / count >= p.value();
  }
};

/// Lets `UniformInt{lo, hi}` take its type from its arguments.
template <class T>
KOKKOS_DEDUCTION_GUIDE UniformInt(T, T) -> UniformInt<T>;

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

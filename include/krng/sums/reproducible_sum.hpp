/// @file
/// A floating-point sum whose result does not depend on the order of its terms.
#ifndef KRNG_SUMS_REPRODUCIBLE_SUM_HPP
#define KRNG_SUMS_REPRODUCIBLE_SUM_HPP

#include <krng/base/detail/hide_min_max.hpp>

#ifndef KRNG_WITHOUT_KOKKOS
#include <Kokkos_ReductionIdentity.hpp>
#endif
#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/kokkos_internals.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <krng/sums/detail/slices.hpp>
#include <krng/sums/detail/totals.hpp>

#ifdef KRNG_SPACE_WITH_SMALL_TEAM_BUFFER
#include <krng/sums/detail/team_scan.hpp>
#endif

namespace krng {
namespace detail {
template <class Sum>
struct TeamOfSums;
}  // namespace detail

/// A sum of `float` or `double` terms whose value has the same bits in any order and any grouping.
///
/// Use it in place of `T` as the value of a reduction, and add to it with `+=`. It works in
/// `Kokkos::parallel_reduce` and `krng::parallel_reduce`, in scans, in nested team and vector
/// reductions and scans, with `Kokkos::Sum`, and as a plain variable on the host or in a kernel.
/// `<krng/mpi.hpp>` adds it over ranks.
///
/// The sum is very accurate, but not exact. For `n` finite terms whose largest magnitude is `m`,
/// `value()` is the `T` nearest to a number within `n m 2^-104` of the exact sum, or within
/// `n m 2^-52` for `float`. No partial sum overflows, so later terms can bring a total that is too
/// large for `T` back into range. Infinities and NaN give what they would in a plain sum, and no
/// compiler flag changes a subnormal term.
///
/// It is trivially copyable, so you can write it to a restart file as its bytes, which
/// docs/specification.md defines. Equal sums may have different bytes, so compare their `value()`.
///
/// The method is that of J. Demmel and H. D. Nguyen, "Parallel reproducible summation", IEEE
/// Transactions on Computers 64(7), 2015, as in ReproBLAS, but with integer totals.
///
/// @requires `T` is `float` or `double`. Only one thread at a time may add to an object; use a
/// `Tally` for totals that threads share.
/// @cost It takes 56 bytes for `double` and 40 for `float`, and allocates nothing.
/// docs/performance.md compares its speed with that of a plain reduction.
/// @fails Any term is accepted. Joining two sums throws `std::invalid_argument` if the total no
/// longer fits, which takes more than `2^61` terms. Inside a kernel, that ends the program with the
/// message.
///
/// ```cpp
/// using Sum = krng::ReproducibleSum<double>;
/// Sum total;
/// Kokkos::parallel_reduce(1000, KOKKOS_LAMBDA(int, Sum& sum) { sum += 0.1; }, total);
/// assert(total.value() == 100);  // on any backend, with any number of threads
/// ```
template <class T>
class ReproducibleSum {
  static_assert(detail::is_real<T>, "krng::ReproducibleSum<T>: T must be float or double");

 public:
  /// Makes a sum of zero. All its bytes are zero too.
  ReproducibleSum() = default;

  /// Makes a sum of the one term `x`.
  // NOLINTNEXTLINE(google-explicit-constructor)
  KOKKOS_FORCEINLINE_FUNCTION ReproducibleSum(T x) { *this += x; }

  /// Adds a term.
  KOKKOS_FORCEINLINE_FUNCTION ReproducibleSum& operator+=(T x) {
    const auto size = detail::magnitude_bits(x);
    const bool is_subnormal = size - 1 < Format::fraction_mask;
    if (__builtin_expect(size >> Format::fraction_bits >= limit_ || is_subnormal, 0)) {
      deposit(admit(x));
    } else {
      deposit(Wide(x) * Slices::scale(limit_));
    }
    return *this;
  }

  /// Adds a term that is an `Exact<T>`.
  template <class X, detail::IfExact<X, T> = 0>
  KOKKOS_FORCEINLINE_FUNCTION ReproducibleSum& operator+=(X x) {
    return *this += x.impl_value();
  }

  /// Joins another sum to this one, with the same result as adding each of its terms.
  KOKKOS_FORCEINLINE_FUNCTION ReproducibleSum& operator+=(const ReproducibleSum& other) {
    ReproducibleSum addend = other;
    addend.raise_to(limit_);
    raise_to(addend.limit_);
    carry();
    // A high word is in range if adding most_high gives less than 2 most_high. That is a power of
    // two, so one comparison checks the bitwise or of them all. With more code here, HIP no longer
    // inlines Kokkos' reduction, which then needs scratch memory.
    std::uint64_t shifted_highs = 0;
    KRNG_UNROLL
    for (int k = 0; k < slices; ++k) {
      low_[k] += addend.low_[k];
      high_[k] += addend.high_[k];
      shifted_highs |= static_cast<std::uint64_t>(high_[k]) + most_high;
    }
    // Keep the larger ReductionMark, which is in the high bits. carry() then clears the low ones.
    count_ = count_ < addend.count_ ? addend.count_ : count_;
    carry();
    detail::require(shifted_highs < 2 * most_high,
                    "krng::ReproducibleSum: it cannot hold more than 2^61 values");
    infinities_ |= addend.infinities_;
    return *this;
  }

  /// Returns the two sums joined, with no rounding.
  friend KOKKOS_FUNCTION ReproducibleSum operator+(ReproducibleSum a, const ReproducibleSum& b) {
    return a += b;
  }

  /// Returns the total, rounded once. A total that is too large for `T` is infinite, and a total of
  /// zero is +0.
  [[nodiscard]] KRNG_SAMPLER_FUNCTION T value() const {
    if (infinities_ != 0) return detail::total_of<T>(infinities_);
    ReproducibleSum sum = *this;
    sum.carry();
    return detail::nearest_to_digits<T, width>(
        slices + 1, top_unit() - width * (slices - 1), [&](int place) {
          std::int64_t word = 0;
          // An index that is not constant would move a GPU's sum out of its registers.
          KRNG_UNROLL
          for (int k = 0; k < slices; ++k) {
            word += (k == slices - 1 - place ? sum.low_[k] : 0) +
                    (k == slices - place ? sum.high_[k] : 0);
          }
          return word;
        });
  }

  /// Adds a batch of at most `count` terms, which were split for impl_limit().
  KOKKOS_FORCEINLINE_FUNCTION void impl_add(const detail::TermBatch<T>& batch, int count) {
    if (batch.limit != limit_) raise_to(batch.limit);
    KRNG_UNROLL
    for (int k = 0; k < slices; ++k) low_[k] += batch.words[k];
    count_terms(count);
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint32_t impl_limit() const { return limit_; }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::ReductionMark impl_mark() const {
    return count_ >> count_bits;
  }
  KOKKOS_FORCEINLINE_FUNCTION void impl_set_mark(detail::ReductionMark mark) {
    count_ = count_ % (1U << count_bits) | mark << count_bits;
  }

 private:
  friend struct detail::TeamOfSums<ReproducibleSum>;

  // Fixed boundaries cut the range of exponents into slices of 52 bits, and each term is split at
  // those boundaries. The sum keeps an integer total for the slice that holds its largest term, and
  // for the next one or two below. When a larger term arrives, the lowest slices are dropped. What
  // a term adds to a slice depends on that term alone, so the totals that remain are the same in
  // any order.

  using Format = detail::Ieee<T>;
  using Slices = detail::Slices<T>;
  using Wide = detail::Real<double>;

  static constexpr int width = Slices::width;
  static constexpr int slices = Slices::count;
  static constexpr std::uint64_t most_high = std::uint64_t{1} << 61;
  static constexpr int count_bits = 32 - detail::reduction_mark_bits;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION int top_unit() const {
    return Slices::top_unit(limit_);
  }

  /// Adds a term that is given in units of the top slice's last place.
  KOKKOS_FORCEINLINE_FUNCTION void deposit(Wide term) {
    Slices::split(term, low_);
    count_terms(1);
  }

  KOKKOS_FORCEINLINE_FUNCTION void count_terms(std::uint32_t count) {
    count_ += count;
    if (__builtin_expect((count_ & 2048) != 0, 0)) carry();
  }

  /// Handles a term that is too large for the top slice, subnormal, or not finite. It moves the
  /// slices up if it must, and returns what deposit() should add for the term.
  KOKKOS_FORCEINLINE_FUNCTION Wide admit(T x) {
    if (!detail::is_finite(x)) {
      infinities_ |= detail::infinities_of(x);
      return 0;
    }
    raise_to(Slices::limit_for(
        static_cast<std::uint32_t>(detail::magnitude_bits(x) >> Format::fraction_bits)));
    if (detail::magnitude_bits(x) == 0) return 0;
    const detail::Scaled<T> parts = detail::unpack(x);
    const detail::Scaled<double> scaled{detail::times_sign_of(x, parts.value.value()),
                                        parts.exponent - top_unit()};
    return scaled.exponent < -width * slices ? 0 : scaled.in_range();
  }

  /// Moves the slices up to `limit` if that is above the present one, dropping the lowest totals.
  KOKKOS_FORCEINLINE_FUNCTION void raise_to(std::uint32_t limit) {
    for (int moves = 0; moves < slices && limit_ + moves * width < static_cast<int>(limit);
         ++moves) {
      KRNG_UNROLL
      for (int k = slices - 1; k > 0; --k) {
        low_[k] = low_[k - 1];
        high_[k] = high_[k - 1];
      }
      low_[0] = high_[0] = 0;
    }
    if (limit_ < limit) limit_ = static_cast<std::uint16_t>(limit);
  }

  /// Moves what exceeds 52 bits from each low word to its high word, to make room for more terms.
  KOKKOS_FORCEINLINE_FUNCTION void carry() {
    KRNG_UNROLL
    for (int k = 0; k < slices; ++k) {
      high_[k] += low_[k] >> width;
      low_[k] &= (std::int64_t{1} << width) - 1;
    }
    count_ = count_ >> count_bits << count_bits;
  }

  // A slice's total is high 2^52 + low. The top slice is first.
  std::int64_t low_[slices] = {};
  std::int64_t high_[slices] = {};
  // The low bits count the values since the last carry, for 2048 of which a low word has room. The
  // high bits are a ReductionMark.
  std::uint32_t count_ = 0;
  std::uint16_t limit_ = 0;  // the least exponent field that is too large for the top slice
  std::uint16_t infinities_ = 0;
};

}  // namespace krng

#ifndef KRNG_WITHOUT_KOKKOS
/// Tells Kokkos what an empty sum is, which nested reductions and `Kokkos::Sum` need.
template <class T>
struct Kokkos::reduction_identity<krng::ReproducibleSum<T>> {
  KOKKOS_FORCEINLINE_FUNCTION static krng::ReproducibleSum<T> sum() { return {}; }
};
#endif

#ifdef KRNG_SPACE_WITH_SMALL_TEAM_BUFFER
KRNG_REPLACE_TEAM_CALLS(KRNG_SPACE_WITH_SMALL_TEAM_BUFFER, krng::detail::TeamOfSums,
                        krng::ReproducibleSum<float>)
KRNG_REPLACE_TEAM_CALLS(KRNG_SPACE_WITH_SMALL_TEAM_BUFFER, krng::detail::TeamOfSums,
                        krng::ReproducibleSum<double>)
#endif

#include <krng/base/detail/restore_min_max.hpp>
#endif

/// @file
/// The geometric distribution.
#ifndef KRNG_DISTRIBUTIONS_GEOMETRIC_HPP
#define KRNG_DISTRIBUTIONS_GEOMETRIC_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/bounds.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/math/detail/elementary/exponentials.hpp>
#include <krng/math/detail/fast_exp.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {
namespace detail {

template <bool may_have_two_parts>
struct GeometricSampler {
  using block_distribution = GeometricSampler;
  static constexpr int values_per_block = 2;
  static constexpr int values_together = 1;
  static constexpr std::uint64_t radix = std::uint64_t{1} << 28;

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<std::uint64_t, Engine> operator()(Engine& engine) const {
    return block<1, 1>(engine)[0];
  }

  /// Takes `taken` words and makes N values. If p is tiny, each value is drawn in two parts: a
  /// multiple of the radix, and a remainder from a second word. Only a 64-bit Int allows such a p.
  /// A block is taken whole whatever N is, so that those words come from the same place.
  template <int N, int taken = values_per_block, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<Drawn<std::uint64_t, Engine>, N> block(
      Engine& engine) const {
    using Lanes = LanesOf<Engine>;
    const auto words = next_bits<std::uint64_t, taken>(engine);
    Kokkos::Array<Drawn<std::uint64_t, Engine>, N> values{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) {
      values[i] = count_word(fast_log(unit_tail<double, Lanes>(words[i])) * scale);
    }
    if constexpr (may_have_two_parts) {
      if (Real<double>(span) == 0) return values;
      const auto more = next_bits<std::uint64_t, taken>(engine);
      KRNG_UNROLL
      for (int i = 0; i < N; ++i) {
        values[i] = (values[i] & ~(radix - 1)) + remainder(unit_open<double, Lanes>(more[i]));
      }
    }
    return values;
  }

  /// The remainder of a value by the radix, which is geometric too, but cut off at the radix.
  template <class X>
  [[nodiscard]] KRNG_SAMPLER_FUNCTION typename X::Bits remainder(X u) const {
    return count_word(min(log1p_in_range(u * span) * scale, radix - 1));
  }

  double scale = 0;  // 1 / log(1 - p)
  double span = 0;   // (1 - p)^radix - 1 if the value is drawn in two parts, else 0
};

}  // namespace detail

/// The geometric distribution: the number of failures before the first success, with
/// `P(k) = p (1 - p)^k`.
///
/// No value is much above `45 / p`.
///
/// @requires `Int` is an integer type of 16 to 64 bits. `p` is at most 1, and large enough that the
/// largest value fits `Int`: at least 2.1e-8 for `int`, and 4.9e-18 for 64 bits.
/// @cost One 64-bit word a value, by inversion: `floor(log(u) / log(1 - p))`. Below `p = 2^-28`,
/// one `double` has too few digits, and would favour some values over their neighbours. A second
/// word then gives the value's low 28 bits, which are independent of the others.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const int misses = krng::Geometric<int>(0.1)(gen);
/// assert(misses >= 0);
/// ```
template <class Int = int>
class Geometric
    : public detail::Converted<Geometric<Int>, Int, 2, detail::GeometricSampler<sizeof(Int) == 8>> {
  static_assert(detail::is_count_type<Int>,
                "krng::Geometric<Int>: Int must be an integer type of 16 to 64 bits");
  using X = detail::Real<double>;
  using Geometric::Converted::sampler_;
  static constexpr auto radix = detail::GeometricSampler<true>::radix;
  static constexpr double smallest_p =
      detail::exponential_reach<double> / static_cast<double>(detail::largest_count<Int>);

 public:
  /// Uses `p = 0.5`.
  KOKKOS_FORCEINLINE_FUNCTION Geometric() : Geometric(0.5) {}

  /// Takes the probability that a trial succeeds.
  KOKKOS_FORCEINLINE_FUNCTION explicit Geometric(double p) : success_(p) {
    detail::require(detail::is_positive(p) && X(p) <= 1,
                    "krng::Geometric: p must be above 0 and at most 1", p);
    detail::require(X(p) >= smallest_p,
                    "krng::Geometric: p is so small that a value could overflow Int", p);
    if (X(p) == 1) return;
    const X log_failure = fast_log1p(-X(p));
    sampler_.scale = (1 / log_failure).value();
    if (sizeof(Int) == 8 && X(p) < 1.0 / radix)
      sampler_.span = fast_expm1(log_failure * radix).value();
  }

  KRNG_TAKES_EXACT(Geometric)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION double p() const { return success_; }

  /// Returns the least value at which the distribution function reaches `p`.
  ///
  /// With `q` for the probability of success, it is the whole part of `log(1 - p) / log(1 - q)`.
  /// A `p` that is a step of the function, as rounded to a `double`, belongs to that step, and so
  /// does any `p` whose `-log(1 - p)` exceeds the step's by less than about 2^-50 of itself. Only
  /// that second rule holds within 2^-45 of `p = 1`, and where the steps are closer together than
  /// the doubles are. So within a few doubles of a step, SciPy's `ppf` with `loc=-1` can differ
  /// by 1. `p = 1` gives the largest `Int` (at most 2^63 - 1), or 0 if `q` is 1.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Int quantile(detail::Probability p) const {
    if (p.is_one())
      return X(sampler_.scale) == 0 ? 0 : static_cast<Int>(detail::largest_count<Int>);
    // Rounding must not carry a p that lies exactly on a step of the function over to the next.
    const X trials = p.exponential() * -sampler_.scale * (1 - 0x1p-50);
    const std::uint64_t count = detail::count_word(trials);
    if (p.value() < 0.95) return static_cast<Int>(count);
    // Near 1, the rounding of p itself moves the ratio by more than that allowance.
    const X past_step = (trials - X::from_signed(count)) * (1 - p.value());
    const bool may_be_on_step = past_step * -0x1p50 > sampler_.scale;
    return static_cast<Int>(may_be_on_step && is_reached(count, success_, p) ? count - 1 : count);
  }

  [[nodiscard]] KOKKOS_FUNCTION detail::Bounds<Int> impl_bounds() const {
    const X reach = -X(sampler_.scale) * double{detail::exponential_reach<double>};
    return detail::counts_up_to<Int>(X(sampler_.span) == 0 ? reach : reach + radix);
  }

 private:
  /// Whether the first k values have the probability p or more, as rounded. That does not count
  /// where the steps are closer together than the doubles, or among the last doubles below 1.
  KRNG_RARE_FUNCTION static bool is_reached(std::uint64_t k, double success,
                                            detail::Probability p) {
    const X rate = -X(detail::elementary::log1p(-success));
    const X rest = 1 - p.value();
    return rest >= 0x1p-45 && rest * rate >= 0x1p-53 &&
           1 - X(detail::elementary::exp((-rate * X::from_signed(k)).value())) >= p.value();
  }

  double success_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

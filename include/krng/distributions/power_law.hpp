/// @file
/// A power law between two bounds.
#ifndef KRNG_DISTRIBUTIONS_POWER_LAW_HPP
#define KRNG_DISTRIBUTIONS_POWER_LAW_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng {
namespace detail {

/// With s = exponent + 1, x^s is uniform. Measured from the end where it is 1 and largest, it is
/// 1 - u fall, and x is that end times exp(log(1 - u fall) / s). No digits cancel as s nears 0.
template <class T>
struct PowerLawMap {
  using value_type = T;
  static constexpr int words = 1;

  KOKKOS_FORCEINLINE_FUNCTION PowerLawMap(T exponent, T least, T greatest)
      : lo(least), top(Real<T>(least) < greatest ? next_below(greatest) : least) {
    using X = Real<T>;
    // An s this small changes no probability by as much as one word's, and stands in for 0.
    const X size = max(abs(X(exponent) + 1), Ieee<T>::is_float ? 0x1p-42 : 0x1p-78);
    X decay = -ExpConstants<T>::lowest * 2;
    if (X(least) > 0) {
      const Scaled<T> a = unpack(least);
      const Scaled<T> b = unpack(greatest);
      decay = size * elementary::log_parts<T>({b.value / a.value, b.exponent - a.exponent}).sum();
    }
    is_steep = decay > 0.7;
    at_far_end = is_steep ? fast_exp(-decay).value() : 0;
    fall = (is_steep ? 1 - X(at_far_end) : -expm1_in_range(-decay)).value();
    const bool rises = X(exponent) > -1;
    near_end = rises ? greatest : least;
    inverse = ((rises ? 1 : -1) / size).value();
  }

  /// Takes u if that is below 1/2, and otherwise u - 1.
  template <class X>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X at(X t) const {
    const auto is_far = t < 0;
    const X start = select(is_far, is_steep ? X(at_far_end) : -X(fall), 0);
    const X logarithm = log_of_sum(is_steep ? select(is_far, 0, X(1)) : X(1), fma(-t, fall, start));
    return max(min(scaled_exp<X>(near_end, logarithm * inverse), top), lo);
  }

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    return at(unit_two_tails<T, Lanes>(w));
  }

  T lo;
  T top;  // the largest value below hi
  T near_end;
  T inverse;     // 1 / s
  T fall;        // of x^s, from one end to the other
  T at_far_end;  // 1 - fall, which is only needed if it is below 1/2
  bool is_steep;
};

}  // namespace detail

/// A bounded power law, whose density is proportional to `x^exponent` on `[lo, hi)`.
///
/// An exponent of -1 gives the log-uniform distribution, and those next to -1 lose no accuracy. For
/// a power law with no upper end, see Pareto. If `lo` equals `hi`, that is the only value.
///
/// @requires `T` is `float` or `double`. The exponent is within 1e15 of 0. `0 <= lo <= hi`, and
/// both are finite. `lo` may only be 0 if the exponent is above -1.
/// @cost One word a value, by inversion. The constructor costs about as much as two values.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::PowerLaw<double> salpeter(-2.35, 0.5, 100.0);  // exponent, lo and hi
/// const double mass = salpeter(gen);
/// assert(mass >= 0.5 && mass < 100);
/// ```
template <class T = double>
class PowerLaw : public detail::Mapped<PowerLaw<T>, detail::PowerLawMap<T>> {
  static_assert(detail::is_real<T>, "krng::PowerLaw<T>: T must be float or double");
  using Map = detail::PowerLawMap<T>;
  using Base = detail::Mapped<PowerLaw, Map>;

 public:
  /// Takes the exponent of the density, with its sign, and the ends of the range.
  KOKKOS_FORCEINLINE_FUNCTION PowerLaw(T exponent, T lo, T hi)
      : Base(prepare(exponent, lo, hi)), exponent_(exponent), hi_(hi) {}

  KRNG_TAKES_EXACT(PowerLaw)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T exponent() const { return exponent_; }
  [[nodiscard]] KOKKOS_FUNCTION T lo() const { return this->formula().lo; }
  [[nodiscard]] KOKKOS_FUNCTION T hi() const { return hi_; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KRNG_SAMPLER_FUNCTION T quantile(detail::Probability p) const {
    using X = detail::Real<T>;
    if (p.is_end()) return p.is_zero() ? lo() : hi_;
    const auto towards_hi = -p.outwards(p.tail());
    const auto x = detail::PowerLawMap<double>(exponent_, lo(), hi_)
                       .at(X(exponent_) > -1 ? -towards_hi : towards_hi);
    return max(min(flush(X(x)), this->formula().top), lo()).value();
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static Map prepare(T exponent, T lo, T hi) {
    using X = detail::Real<T>;
    detail::require(detail::is_finite(exponent) && abs(X(exponent)) <= 1e15,
                    "krng::PowerLaw: exponent must be within 1e15 of 0", exponent);
    detail::require(detail::is_non_negative(lo),
                    "krng::PowerLaw: lo must be finite and not negative", lo);
    detail::require(X(lo) > 0 || X(exponent) > -1,
                    "krng::PowerLaw: lo must be positive, unless the exponent is above -1", lo);
    detail::require(detail::is_finite(hi) && X(lo) <= hi,
                    "krng::PowerLaw: hi must be finite and not less than lo", hi);
    // Without their signs, two zeros cannot meet in the map's min and max.
    return {exponent, abs(X(lo)).value(), abs(X(hi)).value()};
  }

  T exponent_;
  T hi_;
};
KRNG_DEDUCES_FROM_EXACT(PowerLaw)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

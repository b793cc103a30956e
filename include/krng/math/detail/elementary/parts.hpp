// What the functions of <krng/math.hpp> share.
//
// Each function tests once whether its argument is ordinary, and then runs a formula in which
// nothing that matters can overflow or underflow. All other arguments go to a function named
// *_of_any, which sorts them by their bits and, where it must, runs the same formula on a scaled
// argument.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_PARTS_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_PARTS_HPP

#include <cstdint>
#include <krng/math/detail/real.hpp>
#include <krng/math/detail/whole_range.hpp>

namespace krng::detail::elementary {

/// Chooses between the float and the double version of a constant.
template <class T>
KRNG_FORCEINLINE constexpr T for_type(double in_float, double in_double) {
  return static_cast<T>(Ieee<T>::is_float ? in_float : in_double);
}

/// Below this size, 1 + x^2 rounds to 1, so sin(x) and similar functions round to x.
template <class T>
inline constexpr T tiny = T(Ieee<T>::is_float ? 0x1p-26 : 0x1p-55);

/// The top 32 bits, which are enough to compare a number with a round constant.
template <class T>
KRNG_FORCEINLINE std::uint32_t top_word(T x) {
  return static_cast<std::uint32_t>(bit_cast<BitsOf<T>>(x) >> (Ieee<T>::width - 32));
}

/// Whether low <= x < high, for limits that are not negative. It is false for NaN.
template <class T>
KRNG_FORCEINLINE bool is_within(T x, double low, double high) {
  const std::uint32_t first = top_word(static_cast<T>(low));
  return Target::hide_word(top_word(x)) - first < top_word(static_cast<T>(high)) - first;
}

/// Whether low <= |x| < high. Doubling the top word shifts out its sign bit.
template <class T>
KRNG_FORCEINLINE bool has_size(T x, double low, double high) {
#ifdef KRNG_HAS_IEEE_INSTRUCTIONS
  if (Ieee<T>::is_float && low == 0) return Target::is_smaller(x, high);
#endif
  const std::uint32_t first = 2 * top_word(static_cast<T>(low));
  return 2 * Target::hide_word(top_word(x)) - first < 2 * top_word(static_cast<T>(high)) - first;
}

/// 1 / x, for |x| in [2^-120, 2^120], where a GPU has a faster way.
template <class T>
KRNG_FORCEINLINE Real<T> reciprocal(Real<T> x) {
  return Real<T>::wrap(Target::reciprocal_in_range(x.value()));
}

/// The number high + low, which is kept as two parts to hold more precision than one T has.
template <class T>
struct TwoParts {
  Real<T> high;
  Real<T> low;

  [[nodiscard]] KRNG_FORCEINLINE Real<T> sum() const { return high + low; }
};

/// Returns a + b and its rounding error, if |a| >= |b| or a is a multiple of b's last place. This
/// function and full_product are from T. Dekker, Numerische Mathematik 18, 1971.
template <class T>
KRNG_FORCEINLINE TwoParts<T> ordered_sum(Real<T> a, Real<T> b) {
  const Real<T> high = a + b;
  return {high, (a - high) + b};
}

/// Returns a * b and its rounding error.
template <class T>
KRNG_FORCEINLINE TwoParts<T> full_product(Real<T> a, Real<T> b) {
  const Real<T> high = a * b;
  return {high, fma(a, b, -high)};
}

/// The constant high + low, with each part rounded to T.
template <class T>
KRNG_FORCEINLINE TwoParts<T> constant(double high, double low) {
  return {high, for_type<T>(high - static_cast<float>(high), low)};
}

template <class T>
KRNG_FORCEINLINE TwoParts<T> half_pi() {
  return constant<T>(0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54);
}

template <class T>
KRNG_FORCEINLINE TwoParts<T> log_of_two() {
  return constant<T>(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
}

/// The whole number nearest to a or to a b, as a real and as an integer. It must be below 2^22 in
/// size.
template <class T>
struct NearestWhole {
  /// Adding this rounds to a whole number, and leaves that number in the low bits of the sum.
  static constexpr auto rounder = static_cast<T>(BitsOf<T>{3} << (Ieee<T>::fraction_bits - 1));

  KRNG_FORCEINLINE explicit NearestWhole(Real<T> a) { read(a + rounder); }
  KRNG_FORCEINLINE NearestWhole(Real<T> a, Real<T> b) { read(fma(a, b, rounder)); }

  Real<T> real;
  int integer = 0;

 private:
  KRNG_FORCEINLINE void read(Real<T> sum) {
    constexpr BitsOf<T> zero =
        power_of_two_bits<T, Ieee<T>::fraction_bits> + (Ieee<T>::fraction_mask + 1) / 2;
    real = sum - rounder;
    integer = static_cast<int>(static_cast<std::uint32_t>(sum.bits() - zero));
  }
};

}  // namespace krng::detail::elementary

#endif

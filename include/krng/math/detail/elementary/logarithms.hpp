// log, log2, log10 and log1p. They need no division and no table.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_LOGARITHMS_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_LOGARITHMS_HPP

#include <cstdint>
#include <krng/math/detail/elementary/parts.hpp>
#include <krng/math/detail/elementary/series.hpp>

namespace krng::detail::elementary {

/// Splits x into 2^e m. The m is at least 0x1.6ap-1, just below sqrt(1/2), and less than twice
/// that.
template <class T>
struct LogArgument {
  static constexpr int top_fraction_bits = Ieee<T>::fraction_bits - (Ieee<T>::width - 32);

  /// x must be positive and normal.
  KRNG_FORCEINLINE explicit LogArgument(Real<T> x)
      : place(top_word(x.value()) - top_word(static_cast<T>(0x1.6ap-1))),
        e(static_cast<std::int32_t>(place) >> top_fraction_bits),
        m(Scaled<T>{x, -e}.in_range()) {}

  std::uint32_t place;  // its low bits say where m lies in its range
  int e;
  Real<T> m;
};

/// Returns e log(2) + log(1 + f). The low part is not tiny: it can be a fifth of the result.
template <class T>
KRNG_FORCEINLINE TwoParts<T> log_from(Real<T> e, Real<T> f) {
  const TwoParts<T> ln2 = log_of_two<T>();
  const Real<T> high = fma(e, ln2.high, f);
  const Real<T> error = fma(e, ln2.high, -high) + f;
  return {high, fma(f * f, log_tail(f), fma(e, ln2.low, error))};
}

template <class T>
KRNG_FORCEINLINE TwoParts<T> log_parts(const Scaled<T>& x) {
  const LogArgument<T> reduced(x.value);
  return log_from<T>(reduced.e + x.exponent, reduced.m - 1);
}

enum class Base { e, two, ten };

template <Base base, class T>
KRNG_FORCEINLINE T log_scaled(const Scaled<T>& x) {
  const TwoParts<T> natural = log_parts(x);
  if constexpr (base == Base::e) {
    return natural.sum().value();
  } else {
    const TwoParts<T> c = base == Base::two
                              ? constant<T>(0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56)
                              : constant<T>(0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57);
    return fma(natural.high, c.high, fma(natural.low, c.high, natural.high * c.low)).value();
  }
}

template <Base base, class T>
KRNG_RARE_FUNCTION T log_of_any(T x) {
  if (is_positive(x)) return log_scaled<base>(unpack(x));
  if (magnitude_bits(x) == 0) return times_sign_of<T>(-1, infinite<T>());
  return has_sign_bit(x) ? not_a_number<T>() : canonical(x);
}

template <Base base, class T>
KRNG_FORCEINLINE T log_to(T x) {
  if (!is_within(x, Ieee<T>::smallest_normal, Ieee<T>::largest)) return log_of_any<base>(x);
  return log_scaled<base>(Scaled<T>{x, 0});
}

template <class T>
KRNG_FORCEINLINE T log(T x) {
  return log_to<Base::e>(x);
}
template <class T>
KRNG_FORCEINLINE T log2(T x) {
  return log_to<Base::two>(x);
}
template <class T>
KRNG_FORCEINLINE T log10(T x) {
  return log_to<Base::ten>(x);
}

template <class T>
KRNG_RARE_FUNCTION T log1p_of_any(T x) {
  return has_size(x, 0, tiny<T>) ? x : log_of_any<Base::e>((Real<T>(x) + 1).value());
}

template <class T>
KRNG_FORCEINLINE T log1p(T x) {
  if (!has_size(x, tiny<T>, 0x1p64) || Real<T>(x) <= -1) return log1p_of_any(x);
  // The rounded sum only chooses e. 1 + f = (1 + x) 2^-e comes from x itself.
  const int e = LogArgument<T>(Real<T>(x) + 1).e;
  const Real<T> scale = Scaled<T>{1, -e}.in_range();
  return log_from<T>(e, fma(x, scale, scale - 1)).sum().value();
}

}  // namespace krng::detail::elementary

#endif

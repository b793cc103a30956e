/// @file
/// The elementary functions of the namespace `krng::math`, which give the same bits on every
/// backend and under any compiler flags.
///
/// They work on the host and in kernels. As in `<cmath>`, the result type `T` is `float` if every
/// argument is a `float`, and `double` otherwise. An ulp is a unit in the last place of the result.
///
/// | Function | Returns | Domain | Largest error |
/// |---|---|---|---|
/// | `T exp(x)` | e to the power `x` | any | 1 ulp |
/// | `T exp2(x)` | 2 to the power `x` | any | 2 ulp |
/// | `T expm1(x)` | `exp(x) - 1`, accurate near 0 | any | 2 ulp |
/// | `T log(x)` | the natural logarithm | `x >= 0` | 1 ulp |
/// | `T log2(x)` | the logarithm to base 2 | `x >= 0` | 2 ulp |
/// | `T log10(x)` | the logarithm to base 10 | `x >= 0` | 2 ulp |
/// | `T log1p(x)` | `log(1 + x)`, accurate near 0 | `x >= -1` | 2 ulp |
/// | `T pow(x, y)` | `x` to the power `y` | `x >= 0`, or a whole `y` | 1 ulp |
/// | `T sqrt(x)` | the square root | `x >= 0` | correctly rounded |
/// | `T cbrt(x)` | the cube root | any | 2 ulp |
/// | `T hypot(x, y)` | `sqrt(x * x + y * y)`, with no overflow on the way | any | 2 ulp |
/// | `T sin(x)` | the sine of `x` radians | finite | 1 ulp |
/// | `T cos(x)` | the cosine | finite | 1 ulp |
/// | `T tan(x)` | the tangent | finite | 2 ulp |
/// | `SinCos<T> sincos(x)` | both `sin(x)` and `cos(x)` | finite | 1 ulp |
/// | `T asin(x)` | the inverse sine | `-1 <= x <= 1` | 2 ulp |
/// | `T acos(x)` | the inverse cosine | `-1 <= x <= 1` | 2 ulp |
/// | `T atan(x)` | the inverse tangent | any | 2 ulp |
/// | `T atan2(y, x)` | the angle of the point `(x, y)`, from -pi to pi | any | 2 ulp |
/// | `T sinh(x)` | the hyperbolic sine | any | 2 ulp |
/// | `T cosh(x)` | the hyperbolic cosine | any | 2 ulp |
/// | `T tanh(x)` | the hyperbolic tangent | any | 2 ulp |
/// | `T erf(x)` | the error function | any | 2 ulp |
/// | `T erfc(x)` | `1 - erf(x)`, accurate for a large `x` | any | 2 ulp |
/// | `T lgamma(x)` | the logarithm of `abs(gamma(x))` | any | 2 ulp; see below |
/// | `T fma(a, b, c)` | `a * b + c` | any | correctly rounded |
/// | `T abs(x)`, `T fabs(x)` | the magnitude | any | none |
/// | `T copysign(x, y)` | the magnitude of `x` with the sign of `y` | any | none |
/// | `T min(x, y)`, `T fmin(x, y)` | the smaller | any | none |
/// | `T max(x, y)`, `T fmax(x, y)` | the larger | any | none |
/// | `T floor(x)` | the largest whole number not above `x` | any | none |
/// | `T ceil(x)` | the smallest whole number not below `x` | any | none |
/// | `T trunc(x)` | `x` without its fraction | any | none |
/// | `T round(x)` | the nearest whole number, halves away from 0 | any | none |
/// | `T fmod(x, y)` | `x - trunc(x / y) * y`, with no rounding | finite `x`, `y != 0` | none |
/// | `bool isnan(x)` | whether `x` is a NaN | any | none |
/// | `bool isinf(x)` | whether `x` is infinite | any | none |
/// | `bool isfinite(x)` | whether `x` is neither | any | none |
///
/// For a negative `double`, the error of `lgamma` is at most 2 ulp or `2^-50`, whichever is larger.
/// `min` and `max` count -0 as below +0, and return the other argument if one is a NaN.
/// `copysign` counts a NaN as positive, because processors differ in the sign that they give it.
///
/// Each function accepts every value, and treats huge arguments, zeros, infinities and NaN as the C
/// function does. All except `fma` read and write subnormal numbers correctly, even in a program
/// that flushes them to zero. The samplers have their own logarithm, exponential, sine and cosine,
/// whose bits differ from these.
///
/// @requires Each argument is a `float`, a `double` or an integer. For an `Exact<T>`, call the
/// function without a namespace.
/// @cost The rows "math" of docs/performance.csv compare their speed with that of CUDA's and
/// glibc's functions.
/// @fails Never. Outside its domain a function returns a NaN, which is always positive and quiet
/// and has no payload. No function sets `errno` or `signgam`, and the floating-point flags that
/// they raise are not specified.
///
/// ```cpp
/// const double rate = krng::math::exp(-2.5);
/// const float side = krng::math::sqrt(2.25F);  // a float gives a float
/// assert(rate < 1 && side == 1.5F);
/// assert(krng::math::pow(2, 10) == 1024);  // integers count as doubles
/// ```
#ifndef KRNG_MATH_FUNCTIONS_HPP
#define KRNG_MATH_FUNCTIONS_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/math/detail/elementary/error_function.hpp>
#include <krng/math/detail/elementary/exponentials.hpp>
#include <krng/math/detail/elementary/inverse_trigonometric.hpp>
#include <krng/math/detail/elementary/lgamma.hpp>
#include <krng/math/detail/elementary/logarithms.hpp>
#include <krng/math/detail/elementary/pow.hpp>
#include <krng/math/detail/elementary/roots.hpp>
#include <krng/math/detail/elementary/rounding.hpp>
#include <krng/math/detail/elementary/trigonometric.hpp>
#include <type_traits>

namespace krng::detail {

/// As in `<cmath>`, the result is a float if all arguments are, and otherwise a double.
template <class... Numbers>
using RealFor =
    std::enable_if_t<((is_real<Numbers> || std::is_integral_v<Numbers>) && ...),
                     std::conditional_t<(std::is_same_v<Numbers, float> && ...), float, double>>;

}  // namespace krng::detail

namespace krng::math {

/// An internal list, from which krng declares the functions both for plain numbers and for `Exact`.
/// It applies `one` to each function of one argument, and `two` to each function of two.
// clang-format off
#define KRNG_FOR_EACH_FUNCTION(one, two)                                   \
  one(exp) one(exp2) one(expm1) one(log) one(log2) one(log10) one(log1p)   \
  two(pow) one(sqrt) one(cbrt) two(hypot)                                  \
  one(sin) one(cos) one(tan) one(asin) one(acos) one(atan) two(atan2)      \
  one(sinh) one(cosh) one(tanh) one(erf) one(erfc) one(lgamma)             \
  one(abs) two(min) two(max) one(floor) one(round)                         \
  one(ceil) one(trunc) two(fmod) two(copysign)
// clang-format on

#define KRNG_OF_ONE(name)                                                                 \
  template <class Number, class T = detail::RealFor<Number>>                              \
  KOKKOS_FORCEINLINE_FUNCTION detail::RealFor<Number> name(detail::Parameter<Number> x) { \
    return detail::elementary::name(detail::Real<T>(x).value());                          \
  }
#define KRNG_OF_TWO(name)                                                                    \
  template <class A, class B, class T = detail::RealFor<A, B>>                               \
  KOKKOS_FORCEINLINE_FUNCTION detail::RealFor<A, B> name(A a, B b) {                         \
    return detail::elementary::name(detail::Real<T>(a).value(), detail::Real<T>(b).value()); \
  }
KRNG_FOR_EACH_FUNCTION(KRNG_OF_ONE, KRNG_OF_TWO)
#undef KRNG_OF_ONE
#undef KRNG_OF_TWO

#define KRNG_SHORT_FOR(name, ...)                                    \
  template <class... Numbers, class T = detail::RealFor<Numbers...>> \
  KOKKOS_FORCEINLINE_FUNCTION auto name(Numbers... x) {              \
    return __VA_ARGS__;                                              \
  }
KRNG_SHORT_FOR(fabs, math::abs(x...))
KRNG_SHORT_FOR(fmin, math::min(x...))
KRNG_SHORT_FOR(fmax, math::max(x...))
KRNG_SHORT_FOR(isnan, detail::is_nan(static_cast<T>(x)...))
KRNG_SHORT_FOR(isfinite, detail::is_finite(static_cast<T>(x)...))
KRNG_SHORT_FOR(isinf, !math::isfinite(x...) && !math::isnan(x...))
#undef KRNG_SHORT_FOR

/// The result of `sincos`, for a plain number or an `Exact`.
template <class T>
struct SinCos {
  /// The sine.
  T sin;
  /// The cosine.
  T cos;
};

/// Returns the sine and the cosine of `x` radians, with the same bits that `sin(x)` and `cos(x)`
/// give.
///
/// A second overload, `sincos(x, &sine, &cosine)`, stores them through two pointers instead.
///
/// @requires `x` is a `float`, a `double` or an integer. The pointers, if given, both point to
/// `float` or both to `double`, and `x` is converted to that type.
/// @cost It takes little more time than one of the two functions.
/// @fails Never. If `x` is infinite or a NaN, both results are NaN.
///
/// ```cpp
/// const auto [sine, cosine] = krng::math::sincos(0.5);
/// assert(sine == krng::math::sin(0.5) && cosine == krng::math::cos(0.5));
/// ```
template <class Number, class T = detail::RealFor<Number>>
KOKKOS_FORCEINLINE_FUNCTION SinCos<T> sincos(Number x) {
  const auto [sine, cosine] = detail::elementary::sincos(detail::Real<T>(x).value());
  return {sine, cosine};
}

/// Stores `sin(x)` in `*sine` and `cos(x)` in `*cosine`, like the `sincos` of C libraries and CUDA.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void sincos(detail::RealFor<T> x, T* sine, T* cosine) {
  const SinCos<T> both = math::sincos(x);
  *sine = both.sin;
  *cosine = both.cos;
}

/// Returns `a * b + c` with one rounding.
///
/// Unlike the other functions of `krng::math`, it reads and writes subnormal numbers as zero in a
/// program that flushes them to zero.
///
/// @requires Each argument is a `float`, a `double` or an integer.
/// @cost It uses the processor's fused multiply-add. On an x86-64 processor that has none, and on
/// CPUs other than x86-64 and aarch64, it calls the C library's `fma`.
/// @fails Never.
///
/// ```cpp
/// const double lost = krng::math::fma(0.1, 10.0, -1.0);  // what rounding 0.1 * 10 to 1 loses
/// assert(lost == 0x1p-54);
/// ```
template <class A, class B, class C, class T = detail::RealFor<A, B, C>>
KOKKOS_FORCEINLINE_FUNCTION detail::RealFor<A, B, C> fma(A a, B b, C c) {
  return detail::canonical(fma(detail::Real<T>(a), b, c).value());
}

}  // namespace krng::math

#include <krng/base/detail/restore_min_max.hpp>
#endif

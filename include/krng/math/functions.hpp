// Elementary functions of float and double that give the same bits on every backend, under any
// flags.
//
// Each takes its whole domain, subnormal numbers included, and treats zeros, infinities and NaN as
// C's function of that name does. None sets errno. exp, log, pow, sin and cos are within 1 ulp, and
// the others within 2; docs/math.md has the measured errors, and lgamma's bound below zero.
#ifndef KRNG_MATH_FUNCTIONS_HPP
#define KRNG_MATH_FUNCTIONS_HPP

#include <Kokkos_Macros.hpp>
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

/// As in <cmath>, the result is a float if all arguments are, and otherwise a double.
template <class... Numbers>
using RealFor =
    std::enable_if_t<((is_real<Numbers> || std::is_integral_v<Numbers>) && ...),
                     std::conditional_t<(std::is_same_v<Numbers, float> && ...), float, double>>;

}  // namespace krng::detail

namespace krng::math {

/// The functions of one argument and of two. min and max are C's fmin and fmax, with -0 below +0.
// clang-format off
#define KRNG_FOR_EACH_FUNCTION(one, two)                                   \
  one(exp) one(exp2) one(expm1) one(log) one(log2) one(log10) one(log1p)   \
  two(pow) one(sqrt) one(cbrt) two(hypot)                                  \
  one(sin) one(cos) one(tan) one(asin) one(acos) one(atan) two(atan2)      \
  one(sinh) one(cosh) one(tanh) one(erf) one(erfc) one(lgamma)             \
  one(abs) two(min) two(max) one(floor) one(round)
// clang-format on

#define KRNG_OF_ONE(name)                                                                 \
  template <class Number, class T = detail::RealFor<Number>>                              \
  KOKKOS_FORCEINLINE_FUNCTION detail::RealFor<Number> name(detail::Parameter<Number> x) { \
    return detail::elementary::name(detail::Exact<T>(x).value());                         \
  }
#define KRNG_OF_TWO(name)                                                                      \
  template <class A, class B, class T = detail::RealFor<A, B>>                                 \
  KOKKOS_FORCEINLINE_FUNCTION detail::RealFor<A, B> name(A a, B b) {                           \
    return detail::elementary::name(detail::Exact<T>(a).value(), detail::Exact<T>(b).value()); \
  }
KRNG_FOR_EACH_FUNCTION(KRNG_OF_ONE, KRNG_OF_TWO)
#undef KRNG_OF_ONE
#undef KRNG_OF_TWO

template <class T>
struct SinCos {
  T sin;
  T cos;
};

/// sin(x) and cos(x), for little more than the time of one.
template <class Number, class T = detail::RealFor<Number>>
KOKKOS_FORCEINLINE_FUNCTION SinCos<T> sincos(Number x) {
  const auto [sine, cosine] = detail::elementary::sincos(detail::Exact<T>(x).value());
  return {sine, cosine};
}

/// The same in the form that C libraries and CUDA have.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void sincos(detail::RealFor<T> x, T* sine, T* cosine) {
  const SinCos<T> both = math::sincos(x);
  *sine = both.sin;
  *cosine = both.cos;
}

/// a b + c with one rounding. Like the operators of Exact<T>, and unlike the other functions, it
/// reads and writes a subnormal number as zero if the program is built to flush those.
template <class A, class B, class C, class T = detail::RealFor<A, B, C>>
KOKKOS_FORCEINLINE_FUNCTION detail::RealFor<A, B, C> fma(A a, B b, C c) {
  return detail::canonical(fma(detail::Exact<T>(a), b, c).value());
}

}  // namespace krng::math

#endif

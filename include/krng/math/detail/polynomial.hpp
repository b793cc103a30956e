// Polynomials by Horner's rule, one fused multiply-add a coefficient.
#ifndef KRNG_MATH_DETAIL_POLYNOMIAL_HPP
#define KRNG_MATH_DETAIL_POLYNOMIAL_HPP

#include <cstddef>
#include <krng/base/detail/library_math.hpp>
#include <krng/math/detail/real.hpp>
#include <utility>

namespace krng::detail {

template <class X, class First, class... Rest>
KRNG_FORCEINLINE X horner(X x, First first, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return X(first);
  } else {
    using Lanes = typename X::lanes_type;
    const auto addend = Lanes::constant(static_cast<typename X::value_type>(first));
    const X higher = horner(x, rest...);
    return X::wrap(Lanes::native_fma(higher.value(), x.value(), addend));
  }
}

/// Returns c0 + c1 x + c2 x^2 + ... It checks once, not at every step, whether the processor has a
/// fused multiply-add.
template <class X, class... Coefficients>
KRNG_FORCEINLINE X polynomial(X x, Coefficients... coefficients) {
  using Lanes = typename X::lanes_type;
  if constexpr (Lanes::may_lack_fma) {
    if (!Lanes::has_native_fma()) {
      using T = typename X::value_type;
      const T c[] = {static_cast<T>(coefficients)...};
      return host::library_horner(x.value(), c, sizeof...(Coefficients));
    }
  }
  return horner(x, coefficients...);
}

template <class X, std::size_t... k>
KRNG_FORCEINLINE X polynomial_of(X x, const double* c, std::index_sequence<k...> /*powers*/) {
  return polynomial(x, c[k]...);
}

/// The same for an array that is declared with KRNG_COEFFICIENTS.
template <class X, std::size_t count>
KRNG_FORCEINLINE X polynomial(X x, const double (&c)[count]) {
  return polynomial_of(x, c, std::make_index_sequence<count>());
}

}  // namespace krng::detail

#endif

// Minimax polynomials. Written by scripts/make_series.py; do not edit.
#ifndef KRNG_MATH_DETAIL_SERIES_HPP
#define KRNG_MATH_DETAIL_SERIES_HPP

#include <krng/math/detail/polynomial.hpp>

namespace krng::detail {

/// Q(x), where log(1 + x) = x + x^2 Q(x), for 1 + x in [0.707, 1.415].
template <class X>
KRNG_FORCEINLINE X log_series(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, -0x1.fffffap-2, 0x1.5556f2p-2, -0x1.0004b6p-2, 0x1.98d34cp-3,
                      -0x1.53588ap-3, 0x1.317ab8p-3, -0x1.252224p-3, 0x1.664df6p-4);
  } else {
    const X square = x * x;
    KRNG_COEFFICIENTS even_powers[] = {
        -0x1.0000000000003p-1, -0x1.fffffffffded6p-3, -0x1.55555556e2e08p-3, -0x1.fffffef6834b9p-4,
        -0x1.9999c9065fc61p-4, -0x1.555075ef1b075p-4, -0x1.24dc19e90ad1bp-4, -0x1.fb743409b966ap-5,
        -0x1.d12e33253c1a2p-5, -0x1.ebc808fcd0971p-5};
    KRNG_COEFFICIENTS odd_powers[] = {
        0x1.555555555551dp-2, 0x1.99999999a1506p-3, 0x1.249249225d12p-3,  0x1.c71c71cd67ec7p-4,
        0x1.745d4689614b5p-4, 0x1.3b0aaded69654p-4, 0x1.11d94a7f3e9d5p-4, 0x1.cfab560a32851p-5,
        0x1.0b5817ccfe07ep-4, 0x1.acc294b90046fp-6};
    const X even = polynomial(square, even_powers);
    const X odd = polynomial(square, odd_powers);
    return fma(odd, x, even);
  }
}

/// Q(x), where exp(x) = 1 + x + x^2 Q(x), for |x| <= log(2) / 2.
template <class X>
KRNG_FORCEINLINE X exp_series(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.fffffap-2, 0x1.555492p-3, 0x1.555a26p-5, 0x1.123988p-7,
                      0x1.694cd2p-10);
  } else {
    return polynomial(x, 0x1.000000000000ap-1, 0x1.55555555554fep-3, 0x1.55555555506acp-5,
                      0x1.1111111126b2ep-7, 0x1.6c16c1847c94ap-10, 0x1.a01a012ffa313p-13,
                      0x1.a019994c1319bp-16, 0x1.71df18b9a77afp-19, 0x1.28ae10fc92d74p-22,
                      0x1.ad9371fbf06c3p-26);
  }
}

/// sin(t pi/2) / t, where x = t^2 <= 1/4.
template <class X>
KRNG_FORCEINLINE X sin_series(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.921fb6p+0, -0x1.4abbecp-1, 0x1.466b2p-4, -0x1.2f5992p-8);
  } else {
    return polynomial(x, 0x1.921fb54442d18p+0, -0x1.4abbce625be09p-1, 0x1.466bc67754fffp-4,
                      -0x1.32d2ccdfe9424p-8, 0x1.50782d5f14825p-13, -0x1.e2fe76fdffd3bp-19,
                      0x1.e357ef99ec15fp-25);
  }
}

/// cos(t pi/2), where x = t^2 <= 1/4.
template <class X>
KRNG_FORCEINLINE X cos_series(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 1, -0x1.3bd3ccp+0, 0x1.03c1b8p-2, -0x1.55b7cep-6, 0x1.d684aap-11);
  } else {
    return polynomial(x, 1, -0x1.3bd3cc9be45dep+0, 0x1.03c1f081b5a67p-2, -0x1.55d3c7e3c325cp-6,
                      0x1.e1f5067b90e22p-11, -0x1.a6d1e7297d362p-16, 0x1.f9c89cce8e2d6p-22,
                      -0x1.b1673f09c707fp-28);
  }
}

}  // namespace krng::detail

#endif

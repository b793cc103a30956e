// Polynomials. Written by scripts/make_elementary.py; do not edit.
#ifndef KRNG_MATH_DETAIL_ELEMENTARY_SERIES_HPP
#define KRNG_MATH_DETAIL_ELEMENTARY_SERIES_HPP

#include <krng/math/detail/polynomial.hpp>

namespace krng::detail::elementary {

/// Q(x), where exp(x) = 1 + x + x^2 Q(x), for |x| <= log(2) / 2.
template <class X>
KRNG_FORCEINLINE X exp_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.fffffep-2, 0x1.5554bp-3, 0x1.555718p-5, 0x1.12279ep-7, 0x1.6b7118p-10);
  } else {
    return polynomial(x, 0x1p-1, 0x1.5555555555559p-3, 0x1.555555555554dp-5, 0x1.111111110f654p-7,
                      0x1.6c16c16c1ab1p-10, 0x1.a01a01b003fdcp-13, 0x1.a01a018e04f4fp-16,
                      0x1.71ddf80de9ce7p-19, 0x1.27e51356a76d7p-22, 0x1.af5f2f3e47ea2p-26,
                      0x1.1f1a010e73d73p-29);
  }
}

/// The same in double, with the accuracy that a float needs.
template <class X>
KRNG_FORCEINLINE X short_exp_tail(X x) {
  return polynomial(x, 0x1.fffffec065613p-2, 0x1.5554afc13d2b4p-3, 0x1.5556764eeca23p-5,
                    0x1.1227c2c09b55bp-7, 0x1.6be9dead80cefp-10);
}

/// Q(x), where 2^x = 1 + x Q(x), for |x| <= 1/2.
template <class X>
KRNG_FORCEINLINE X exp2_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.62e43p-1, 0x1.ebfbd6p-3, 0x1.c6af76p-5, 0x1.3b3208p-7, 0x1.5f0b86p-10,
                      0x1.3eb4c8p-13);
  } else {
    return polynomial(x, 0x1.62e42fefa39efp-1, 0x1.ebfbdff82c5a5p-3, 0x1.c6b08d704a12ap-5,
                      0x1.3b2ab6fb9ffabp-7, 0x1.5d87fe789f31dp-10, 0x1.4309130f15ed9p-13,
                      0x1.ffcbfc62efe78p-17, 0x1.62bfc717f382dp-20, 0x1.b5252b1b18c95p-24,
                      0x1.e61c1cacdbdc7p-28, 0x1.e96597bcc4771p-32);
  }
}

/// Q(x), where log(1 + x) = x + x^2 Q(x), for 1 + x in [0.707, 1.415].
template <class X>
KRNG_FORCEINLINE X log_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, -0x1.fffff8p-2, 0x1.55555p-2, -0x1.000432p-2, 0x1.99a414p-3,
                      -0x1.5425bep-3, 0x1.226e7ep-3, -0x1.0f405p-3, 0x1.085e68p-3, -0x1.38402cp-4);
  } else {
    const X square = x * x;
    const X even = polynomial(square, -0x1.5555555706289p-3, -0x1.fffffee7e0d33p-4,
                              -0x1.9999caa2c535dp-4, -0x1.55505e456bd6dp-4, -0x1.24dc9ccedbce2p-4,
                              -0x1.fb7aafc4cb77cp-5, -0x1.d0bd7cf4a4fbap-5, -0x1.ed690d311775cp-5);
    const X odd = polynomial(square, 0x1.24924922e7b26p-3, 0x1.c71c718e1e03dp-4,
                             0x1.745d4eaad56ebp-4, 0x1.3b0a11cd372adp-4, 0x1.11dffeb49fd67p-4,
                             0x1.cf5fcffaf3cabp-5, 0x1.0b9c4031b07f8p-4, 0x1.aec6a66b9d189p-6);
    return horner(x, -0x1.0000000000004p-1, 0x1.5555555555525p-2, -0x1.fffffffffd9c4p-3,
                  0x1.99999999a01dbp-3, fma(odd, x, even));
  }
}

/// Q(x), where log(1 + x) = x - x^2 / 2 + x^3 Q(x), for |x| <= 2^-7.
template <class X>
KRNG_FORCEINLINE X near_log_tail(X x) {
  return polynomial(x, 0x1.5555555555555p-2, -0x1.0000000000067p-2, 0x1.99999999a78e4p-3,
                    -0x1.5555554494054p-3, 0x1.2492439feb945p-3, -0x1.000690d69da28p-3,
                    0x1.c87d4b0ecae43p-4);
}

/// Q(x), where log(1 + x) = x + x^2 Q(x), for |x| <= 2^-7 and a float's pow.
template <class X>
KRNG_FORCEINLINE X short_log_tail(X x) {
  return polynomial(x, -0x1.fffffffcaa9fep-2, 0x1.555555519b42cp-2, -0x1.0003555fceb9cp-2,
                    0x1.999fd61728755p-3);
}

/// Q(z), where sin(x) = x + x^3 Q(x^2), for |x| <= pi/4.
template <class X>
KRNG_FORCEINLINE X sin_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, -0x1.555546p-3, 0x1.11077ap-7, -0x1.9954ep-13);
  } else {
    return polynomial(x, -0x1.5555555555548p-3, 0x1.111111110f75cp-7, -0x1.a01a019bf1f8p-13,
                      0x1.71de355edcea3p-19, -0x1.ae5e5451afeecp-26, 0x1.5d8e2bc86488p-33);
  }
}

/// Q(z), where cos(x) = 1 - x^2 / 2 + x^4 Q(x^2), for |x| <= pi/4.
template <class X>
KRNG_FORCEINLINE X cos_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.55554ap-5, -0x1.6c0c2ep-10, 0x1.99eaccp-16);
  } else {
    return polynomial(x, 0x1.555555555554cp-5, -0x1.6c16c16c15223p-10, 0x1.a01a019cbfeeap-16,
                      -0x1.27e4f813248ap-22, 0x1.1ee9f19cb2bb9p-29, -0x1.8fb1552bdcd44p-37);
  }
}

/// Q(z), where tan(x) = x + x^3 Q(x^2), for |x| <= pi/4.
template <class X>
KRNG_FORCEINLINE X tan_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.5554dep-2, 0x1.112ddap-3, 0x1.b58844p-5, 0x1.905774p-6, 0x1.980ap-9,
                      0x1.33a9bap-7);
  } else {
    const X square = x * x;
    const X even =
        polynomial(square, 0x1.226e1240aa1bap-7, 0x1.7d5b37044089bp-10, 0x1.d2637486701eep-13,
                   -0x1.ba1fa339de76cp-16, -0x1.785075ae4c739p-15);
    const X odd = polynomial(square, 0x1.d6d93707d003cp-9, 0x1.37fbb7713d88ap-11,
                             0x1.1e43c9506514p-13, 0x1.770fcd9e4e496p-14, 0x1.5df644fdecfcep-16);
    return horner(x, 0x1.55555555554f1p-2, 0x1.111111111838bp-3, 0x1.ba1ba1b464d01p-5,
                  0x1.664f49a97701ep-6, fma(odd, x, even));
  }
}

/// Q(z), where asin(x) = x + x^3 Q(x^2), for |x| <= 1/2.
template <class X>
KRNG_FORCEINLINE X asin_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.5555c8p-3, 0x1.33020ap-4, 0x1.747adcp-5, 0x1.8c483p-6, 0x1.595358p-5);
  } else {
    return polynomial(x, 0x1.555555555539p-3, 0x1.333333336e742p-4, 0x1.6db6db4286d0bp-5,
                      0x1.f1c72c342cb7dp-6, 0x1.6e89f4be776d1p-6, 0x1.1c6bd9d011a47p-6,
                      0x1.c6fe610f52806p-7, 0x1.8ebed5e4d2402p-7, 0x1.abf382877c154p-8,
                      0x1.3fdbe995359fbp-6, -0x1.09ac71c44f70dp-6, 0x1.05603c635e864p-5);
  }
}

/// Q(z), where atan(x) = x + x^3 Q(x^2), for |x| <= 1.
template <class X>
KRNG_FORCEINLINE X atan_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, -0x1.5554dap-2, 0x1.997894p-3, -0x1.2307ep-3, 0x1.b4c9fcp-4, -0x1.3525dp-4,
                      0x1.618b72p-5, -0x1.0ba084p-6, 0x1.7dbd32p-9);
  } else {
    const X square = x * x;
    const X even = polynomial(square, -0x1.745d11a2171d4p-4, -0x1.110e4ce8c14cfp-4,
                              -0x1.ae5d9deb61d52p-5, -0x1.599cdf61dda78p-5, -0x1.e9cd468af191p-6,
                              -0x1.c72a34ffffc81p-7, -0x1.79a79e8918497p-9, -0x1.3e858dfd59abfp-13);
    const X odd = polynomial(square, 0x1.3b1366103f9c8p-4, 0x1.e1bb756c8fd1ep-5,
                             0x1.82d813af5dcb8p-5, 0x1.2c200fc8b2741p-5, 0x1.68065c58bfaa9p-6,
                             0x1.d72a67e7cf1e9p-8, 0x1.b32dc3867c166p-11, 0x1.bad3ab3545246p-17);
    return horner(x, -0x1.5555555555525p-2, 0x1.99999999954ap-3, -0x1.249249237bdc4p-3,
                  0x1.c71c717f11cabp-4, fma(odd, x, even));
  }
}

/// Q(z), where sinh(x) = x + x^3 Q(x^2), for |x| <= log(2) / 2.
template <class X>
KRNG_FORCEINLINE X sinh_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.5554bp-3, 0x1.1227ap-7);
  } else {
    return polynomial(x, 0x1.5555555555559p-3, 0x1.111111110f651p-7, 0x1.a01a01b005d0ep-13,
                      0x1.71ddf80861667p-19, 0x1.af5f39e2f5917p-26);
  }
}

/// Q(z), where cosh(x) = 1 + x^2 Q(x^2), for |x| <= log(2) / 2.
template <class X>
KRNG_FORCEINLINE X cosh_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1p-1, 0x1.5554e4p-5, 0x1.6d5156p-10);
  } else {
    return polynomial(x, 0x1.000000000000cp-1, 0x1.555555554fdf9p-5, 0x1.6c16c1860b86cp-10,
                      0x1.a01995aba94bcp-16, 0x1.28b106b1c849dp-22);
  }
}

/// Q(x), where (1 - x)^(-1/3) = 1 + x Q(x), for |x| <= 0.11.
template <class X>
KRNG_FORCEINLINE X cbrt_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.55535ap-2, 0x1.ca182cp-3, 0x1.665d3p-3);
  } else {
    return polynomial(x, 0x1.55555553dfc0ap-2, 0x1.c71c75e42f6e4p-3, 0x1.61f9ba2c76c0fp-3,
                      0x1.26f2b43f9e951p-3, 0x1.ff31bebb10af1p-4, 0x1.cf6124b4fe24fp-4,
                      0x1.a5a2407e72897p-4);
  }
}

/// Q(z), where erf(x) = x + x Q(x^2), for |x| <= 1.
template <class X>
KRNG_FORCEINLINE X erf_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.06eba8p-3, -0x1.81274p-2, 0x1.ce2d52p-4, -0x1.b7fec4p-6, 0x1.542fecp-8,
                      -0x1.a5197ap-11, 0x1.4c5cb4p-14);
  } else {
    return polynomial(x, 0x1.06eba8214db68p-3, -0x1.812746b0379b5p-2, 0x1.ce2f21a040bp-4,
                      -0x1.b82ce311f6f98p-6, 0x1.565bccf906736p-8, -0x1.c02db03f9c717p-11,
                      0x1.f9a2bb42b30c2p-14, -0x1.f4ca5b21d3a51p-17, 0x1.b980796adf815p-20,
                      -0x1.5c0b9f8aa408fp-23, 0x1.d73c7cd8f6fdfp-27, -0x1.ac175dd2886b8p-31);
  }
}

/// log(erfc(1 + x)), as closely as erf needs, for 1 + x up to 4 (float) or 6.
template <class X>
KRNG_FORCEINLINE X log_erfc(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, -0x1.d97fcp+0, -0x1.51c99ap+1, -0x1.afafe2p-1, -0x1.534e78p-5,
                      0x1.3f7294p-7, -0x1.c222c8p-10, 0x1.46a5cp-13);
  } else {
    const X square = x * x;
    const X even = polynomial(square, 0x1.48c9d35a95b76p-7, 0x1.f1af2185dae9p-13,
                              -0x1.c88aff4bacb98p-16, -0x1.20df70f05a783p-19, 0x1.a6935ffd2f6c4p-25,
                              0x1.027d47d0122c6p-27, 0x1.b3da4632ac28ep-34);
    const X odd = polynomial(square, -0x1.033f55e6bcafp-9, 0x1.b9494c497d1acp-16,
                             0x1.452943e52318dp-17, 0x1.d98e8184081fep-23, -0x1.0056ba6534f93p-25,
                             -0x1.37e69cebb5efep-30, -0x1.107b91102dd96p-38);
    return horner(x, -0x1.d97fbf27aa2a1p+0, -0x1.51c9b0006c21cp+1, -0x1.afabc11a2b537p-1,
                  -0x1.5477f0990298ap-5, fma(odd, x, even));
  }
}

/// (1 + 2 a) exp(a^2) erfc(a) - 1, where x = (a - c) / (a + c).
/// In float, c = 2 and a is from 1/2 to 11. In double, c = 4 and a is from 1/2 to 28.
template <class X>
KRNG_FORCEINLINE X erfc_factor(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.1ba038p-2, -0x1.7bf5d4p-4, -0x1.5407c2p-3, 0x1.4ff83ep-3,
                      -0x1.bc21aap-5, -0x1.05fd3ap-7, 0x1.1c3d54p-7, 0x1.228bfap-10,
                      -0x1.50ce06p-10, -0x1.77b31p-13);
  } else {
    const X square = x * x;
    const X even =
        polynomial(square, -0x1.9ddb23c3e8ac3p-4, -0x1.0fb06dfe5d6ep-4, -0x1.0962387f876fbp-6,
                   -0x1.8d4aa03eb32f1p-11, 0x1.3be0c6dd2e9ccp-13, -0x1.78a1d2aeb00e2p-17,
                   0x1.415d36783ff9ep-22, 0x1.209d487e22be8p-24, -0x1.a5a6cf8d3df9dp-27);
    const X odd =
        polynomial(square, 0x1.7fee004e13771p-4, 0x1.3079edf652025p-5, 0x1.49c67298a6b12p-8,
                   -0x1.a1df36e80be17p-13, -0x1.995694c423dap-16, 0x1.7f05e4e4c4b21p-18,
                   -0x1.b8c5aee6aa186p-21, 0x1.c0d7a5b80025bp-24, -0x1.5ae3f1cc80599p-27);
    return horner(x, 0x1.dd2c8b74febf6p-3, -0x1.1df1ad154a28ep-3, 0x1.f7f5df66fd89cp-7,
                  0x1.16ecefcfa5331p-4, fma(odd, x, even));
  }
}

/// Q(x), where lgamma(2 + x) = x (1 + x) (7/16 + Q(x)), for |x| <= 1.
template <class X>
KRNG_FORCEINLINE X lgamma_factor(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, -0x1.e233fp-7, -0x1.9ae648p-4, 0x1.0e0c7ep-5, -0x1.95d51ep-7,
                      0x1.47a602p-8, -0x1.137dd2p-9, 0x1.dd4f24p-11, -0x1.beb9c4p-12, 0x1.9af49p-13,
                      -0x1.b434c2p-15, 0x1.51e004p-16, -0x1.461f44p-15, 0x1.4471fp-16);
  } else {
    const X square = x * x;
    const X even =
        polynomial(square, 0x1.4797485394e9dp-8, 0x1.dfebcf9f2c596p-11, 0x1.7ed7303f9caa9p-13,
                   0x1.402f7c35023bap-15, 0x1.13db90cbd06dep-17, 0x1.e644d2343e0ecp-20,
                   0x1.a8deb09165199p-22, 0x1.c0bfab4f16e95p-24, 0x1.847aabba62e15p-28,
                   0x1.18db7bd83e403p-26, -0x1.2c065137e0f0cp-28, 0x1.b31957872946ap-30);
    const X odd =
        polynomial(square, -0x1.145121f95ccbdp-9, -0x1.a96a4038450a7p-12, -0x1.5c86af8f202bcp-14,
                   -0x1.28510e866babp-16, -0x1.02231febb94bp-18, -0x1.cb3e12f1aa5efp-21,
                   -0x1.900138ee0cfedp-23, -0x1.bd90a99e6e04p-25, -0x1.fec2853f629fp-31,
                   -0x1.30dd0de40bd39p-27, 0x1.4fd78c04b02ffp-29, -0x1.c0303eee093a2p-31);
    return horner(x, -0x1.e233f1bed863fp-7, -0x1.9ae6509ea109ep-4, 0x1.0e0c9df2935dcp-5,
                  -0x1.95ce223a9d1c6p-7, fma(odd, x, even));
  }
}

/// Q(z), where Q(1 / x^2) / x is what Stirling's formula lacks, for x >= 3.
template <class X>
KRNG_FORCEINLINE X stirling_tail(X x) {
  if constexpr (Ieee<typename X::value_type>::is_float) {
    return polynomial(x, 0x1.555528p-4, -0x1.6b0facp-9, 0x1.641fdp-11);
  } else {
    return polynomial(x, 0x1.55555555551f7p-4, -0x1.6c16c1625ef78p-9, 0x1.a019ece28fe5p-11,
                      -0x1.380dc1b2940d3p-11, 0x1.b85cf319e2a25p-11, -0x1.e965bafdd005bp-10,
                      0x1.64d90f2f2243ap-8, -0x1.0a3c949605a86p-6, 0x1.3043e62d95f29p-5,
                      -0x1.6583bd0324493p-5);
  }
}

}  // namespace krng::detail::elementary

#endif

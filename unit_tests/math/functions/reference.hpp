// The error of a function of <krng/math.hpp>, by MPFR.
#ifndef KRNG_UNIT_TESTS_MATH_FUNCTIONS_REFERENCE_HPP
#define KRNG_UNIT_TESTS_MATH_FUNCTIONS_REFERENCE_HPP

#include <mpfr.h>
#include <algorithm>
#include <catalog/functions.hpp>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace krng::test {

using catalog::Function;

/// The largest error that the function may have, in ulp.
inline double bound_of(Function function) {
  switch (function) {
    case Function::sqrt: return 0.5;
    case Function::abs:
    case Function::min:
    case Function::max:
    case Function::floor:
    case Function::ceil:
    case Function::trunc:
    case Function::fmod:
    case Function::copysign:
    case Function::round: return 0;
    case Function::exp:
    case Function::log:
    case Function::pow:
    case Function::sin:
    case Function::cos:
    case Function::sincos: return 1;
    default: return 2;
  }
}

class Reference {
 public:
  Reference() { mpfr_inits2(96, a_, b_, exact_, static_cast<mpfr_ptr>(nullptr)); }
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;
  ~Reference() { mpfr_clears(a_, b_, exact_, static_cast<mpfr_ptr>(nullptr)); }

  /// In ulp. It is infinite if the sign is wrong, even of a zero, or if a NaN is missing, wrong, or
  /// not the canonical one.
  template <class T>
  double error(Function function, T a, T b, T result) {
    using Limits = std::numeric_limits<T>;
    constexpr double wrong = std::numeric_limits<double>::infinity();
    compute(function, a, b);
    if (mpfr_nan_p(exact_) != 0) {
      return detail::untrusted_bits(result) == detail::untrusted_bits(Limits::quiet_NaN()) ? 0
                                                                                           : wrong;
    }
    if (std::isnan(result) || std::signbit(result) != (mpfr_signbit(exact_) != 0)) return wrong;
    if (mpfr_zero_p(exact_) != 0) return result == 0 ? 0 : wrong;
    if (mpfr_inf_p(exact_) != 0 || mpfr_get_exp(exact_) > Limits::max_exponent) {
      return std::isinf(result) ? 0 : wrong;
    }

    long exponent = std::max<long>(mpfr_get_exp(exact_), Limits::min_exponent);
    // Below zero, a double's lgamma has an absolute bound, which is that of a result from 2 to 4.
    if (function == Function::lgamma && a < 0 && sizeof(T) == 8) exponent = std::max(exponent, 2L);
    mpfr_set_d(a_, result, MPFR_RNDN);
    if (std::isinf(result))
      mpfr_set_si_2exp(a_, result < 0 ? -1 : 1, Limits::max_exponent, MPFR_RNDN);
    mpfr_sub(a_, a_, exact_, MPFR_RNDN);
    mpfr_mul_2si(a_, a_, Limits::digits - exponent, MPFR_RNDN);
    return std::fabs(mpfr_get_d(a_, MPFR_RNDN));
  }

 private:
  /// Returns what MPFR's function does, which is of no use here.
  int compute(Function function, double a, double b) {
    mpfr_set_d(a_, a, MPFR_RNDN);
    mpfr_set_d(b_, b, MPFR_RNDN);
    int sign = 0;
    // clang-format off
    switch (function) {
#define ONE(name) case Function::name: return (mpfr_##name)(exact_, a_, MPFR_RNDN);
#define TWO(name) case Function::name: return (mpfr_##name)(exact_, a_, b_, MPFR_RNDN);
      ONE(exp) ONE(exp2) ONE(expm1) ONE(log) ONE(log2) ONE(log10) ONE(log1p) TWO(pow) ONE(sqrt)
      ONE(cbrt) TWO(hypot) ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan) TWO(atan2)
      ONE(sinh) ONE(cosh) ONE(tanh) ONE(erf) ONE(erfc) ONE(abs) TWO(min) TWO(max) TWO(fmod)
#undef ONE
#undef TWO
      case Function::lgamma: return mpfr_lgamma(exact_, &sign, a_, MPFR_RNDN);
      case Function::floor: return mpfr_rint_floor(exact_, a_, MPFR_RNDN);
      case Function::ceil: return mpfr_rint_ceil(exact_, a_, MPFR_RNDN);
      case Function::trunc: return mpfr_rint_trunc(exact_, a_, MPFR_RNDN);
      case Function::copysign: return (mpfr_setsign)(exact_, a_, static_cast<int>(std::signbit(b) && !std::isnan(b)), MPFR_RNDN);
      case Function::round: return mpfr_rint_round(exact_, a_, MPFR_RNDN);
      case Function::sincos: return (std::signbit(b) ? mpfr_sin : mpfr_cos)(exact_, a_, MPFR_RNDN);
      case Function::formula: break;
    }
    // clang-format on
    throw std::logic_error("MPFR has no such function");
  }

  mpfr_t a_;
  mpfr_t b_;
  mpfr_t exact_;
};

}  // namespace krng::test

#endif

// Distribution functions in MPFR. A quantile x is within d of the truth if F(x - d) <= p <= F(x +
// d), so the tests need no inverse of their own.
#ifndef KRNG_UNIT_TESTS_DISTRIBUTIONS_QUANTILES_LAWS_HPP
#define KRNG_UNIT_TESTS_DISTRIBUTIONS_QUANTILES_LAWS_HPP

#include <mpfr.h>

#include <catalog/quantiles.hpp>
#include <cmath>
#include <stdexcept>

namespace krng::test {

/// A number with MPFR's default precision at the time that it is made.
class Big {
 public:
  Big(double x) { mpfr_init_set_d(x_, x, MPFR_RNDN); }  // NOLINT(google-explicit-constructor)
  Big(const Big& other) { mpfr_init_set(x_, other.x_, MPFR_RNDN); }
  Big& operator=(const Big&) = delete;
  ~Big() { mpfr_clear(x_); }

  template <class Function, class... Operands>
  static Big of(Function function, const Operands&... operands) {
    Big result = 0;
    function(result.x_, operands.x_..., MPFR_RNDN);
    return result;
  }

  friend Big operator+(const Big& a, const Big& b) { return of(mpfr_add, a, b); }
  friend Big operator-(const Big& a, const Big& b) { return of(mpfr_sub, a, b); }
  friend Big operator*(const Big& a, const Big& b) { return of(mpfr_mul, a, b); }
  friend Big operator/(const Big& a, const Big& b) { return of(mpfr_div, a, b); }
  friend Big operator-(const Big& a) { return of(mpfr_neg, a); }
  friend bool operator<=(const Big& a, const Big& b) { return mpfr_lessequal_p(a.x_, b.x_) != 0; }

 private:
  mpfr_t x_;
};

/// The standard normal's mass below z.
inline Big normal_below(const Big& z) {
  return Big::of(mpfr_erfc, -z / Big::of(mpfr_sqrt, Big(2))) / 2;
}

inline Big truncated_below(const Big& z, const Big& a, const Big& b) {
  if (z <= a || b <= z) return z <= a ? 0 : 1;
  // The mass is taken from the tail that the interval lies in, so that nothing cancels.
  const double side = a <= 0 ? 1 : -1;
  if (b <= -0x1p30 || 0x1p30 <= a) {
    // Here erfc underflows even in MPFR. The mass beyond y is exp(-y^2 / 2) / y, up to a factor
    // that is constant within 2^-60.
    const Big& end = side < 0 ? a : b;
    const auto beyond = [&](const Big& y) {
      return Big::of(mpfr_exp, (end - y) * (end + y) / 2) * end / y;
    };
    return (beyond(z) - beyond(a)) / (beyond(b) - beyond(a));
  }
  const Big start = normal_below(side * a);
  return (normal_below(side * z) - start) / (normal_below(side * b) - start);
}

inline Big triangle_below(const Big& x, const Big& lo, const Big& mode, const Big& hi) {
  if (x <= lo || hi <= x) return x <= lo ? 0 : 1;
  if (x <= mode) return (x - lo) * (x - lo) / ((hi - lo) * (mode - lo));
  return 1 - (hi - x) * (hi - x) / ((hi - lo) * (hi - mode));
}

inline Big power_below(const Big& x, const Big& exponent, const Big& lo, const Big& hi) {
  if (x <= lo || hi <= x) return x <= lo ? 0 : 1;
  const auto integral = [&](const Big& y) {
    const bool is_logarithm = exponent <= -1 && -1 <= exponent;
    return is_logarithm ? Big::of(mpfr_log, y) : Big::of(mpfr_pow, y / hi, exponent + 1);
  };
  return (integral(x) - integral(lo)) / (integral(hi) - integral(lo));
}

inline Big cosine_below(const Big& mu, const Big& g) {
  if (mu <= -1 || 1 <= mu) return mu <= -1 ? 0 : 1;
  if (g <= 0 && 0 <= g) return (mu + 1) / 2;
  return (1 - g * g) / (2 * g) * (Big::of(mpfr_rec_sqrt, 1 + g * g - 2 * g * mu) - 1 / (1 + g));
}

/// P(value <= x) for the distribution that catalog::Quantiles makes of a case.
template <class T>
Big distribution_function(catalog::Law law, const catalog::QuantileCase<T>& c, const Big& x) {
  using catalog::Law;
  const Big z = (x - c.location) / c.scale;
  const auto exp = [](const Big& y) { return Big::of(mpfr_exp, y); };
  const auto survives = [&](const Big& hazard) {
    return x <= 0 ? 0 : -Big::of(mpfr_expm1, -hazard);
  };
  const auto power = [&](double exponent) { return Big::of(mpfr_pow, x / c.scale, Big(exponent)); };
  const T end = c.location + c.scale;
  switch (law) {
    case Law::uniform: return (x - c.location) / (Big(end) - c.location);
    case Law::normal: return normal_below(z);
    case Law::log_normal:
      return x <= 0 ? 0 : normal_below((Big::of(mpfr_log, x) - c.location) / c.scale);
    case Law::truncated_normal:
      return truncated_below(z, (Big(c.lo) - c.location) / c.scale,
                             (Big(c.hi) - c.location) / c.scale);
    case Law::exponential: return survives(x * c.scale);
    case Law::cauchy: return Big::of(mpfr_atan2, Big(1), -z) / Big::of(mpfr_const_pi);
    case Law::laplace: return z <= 0 ? exp(z) / 2 : 1 - exp(-z) / 2;
    case Law::logistic: return 1 / (1 + exp(-z));
    case Law::gumbel: return exp(-exp(-z));
    case Law::weibull: return survives(power(c.shape));
    case Law::pareto: return x <= c.scale ? 0 : 1 - power(-c.shape);
    case Law::rayleigh: return survives(power(2) / 2);
    case Law::power_law: return power_below(x, c.location, c.scale, T{c.scale + c.shape});
    case Law::henyey_greenstein: return cosine_below(x, T{c.shape / 2 - 1});
    case Law::triangular:
      return triangle_below(x, c.location, std::fma(c.shape / 4, c.scale, c.location), end);
    default: throw std::logic_error("the law is not continuous");
  }
}

}  // namespace krng::test

#endif

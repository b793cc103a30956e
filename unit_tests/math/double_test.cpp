// The double functions against MPFR.
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <krng/math/detail/fast_exp.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/sincos.hpp>
#include <random>

#ifdef KRNG_TEST_MPFR
#include <mpfr.h>
#endif

namespace {

using X = krng::detail::Real<double>;

#ifdef KRNG_TEST_MPFR
/// The largest error in ulp over seeded inputs from pick(random).
template <class Pick, class Ours>
double worst_error(Pick pick, Ours ours, int (*reference)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t),
                   bool quarter_turns = false) {
  std::mt19937_64 random(1);
  mpfr_t exact;
  mpfr_init2(exact, 128);
  double worst = 0;
  for (int i = 0; i < 60'000; ++i) {
    const double x = pick(random);
    if (quarter_turns) {
      mpfr_const_pi(exact, MPFR_RNDN);
      mpfr_mul_d(exact, exact, x / 2, MPFR_RNDN);
    } else {
      mpfr_set_d(exact, x, MPFR_RNDN);
    }
    reference(exact, exact, MPFR_RNDN);
    const long exponent = mpfr_get_exp(exact);
    mpfr_sub_d(exact, exact, ours(X(x)).value(), MPFR_RNDN);
    mpfr_mul_2si(exact, exact, 53 - exponent, MPFR_RNDN);
    const double error = std::fabs(mpfr_get_d(exact, MPFR_RNDN));
    if (std::isnan(error) || error > worst) worst = error;
  }
  mpfr_clear(exact);
  return worst;
}

auto between(double a, double b) { return std::uniform_real_distribution<double>(a, b); }

/// Magnitudes from 2^low to 2^high, around `centre`.
auto scaled(double centre, double low, double high, bool both_signs) {
  return [=](std::mt19937_64& random) {
    const double size = std::exp2(between(low, high)(random));
    return centre + (both_signs && random() % 2 == 0 ? -size : size);
  };
}

TEST_CASE("log is within 2 ulp in double") {
  const auto ours = [](X x) { return fast_log(x); };
  CHECK(worst_error(between(0.3, 3), ours, mpfr_log) < 2);
  CHECK(worst_error(between(0.69, 0.72), ours, mpfr_log) < 2);
  CHECK(worst_error(scaled(1, -51, -2, true), ours, mpfr_log) < 2);
  CHECK(worst_error(scaled(0, -1022, 1023.9, false), ours, mpfr_log) < 2);
}

TEST_CASE("exp is within 2 ulp in double") {
  const auto ours = [](X x) { return fast_exp(x); };
  CHECK(worst_error(between(-708.39, 709.78), ours, mpfr_exp) < 2);
  CHECK(worst_error(between(-2, 2), ours, mpfr_exp) < 2);
  CHECK(worst_error(scaled(0, -70, 0, true), ours, mpfr_exp) < 2);
}

TEST_CASE("sine and cosine are within 2 ulp in double") {
  const auto cosine = [](X x) { return cos_sin_quarter_turns(x).first; };
  const auto sine = [](X x) { return cos_sin_quarter_turns(x).second; };
  CHECK(worst_error(between(-0.5, 0.5), cosine, mpfr_cos, true) < 2);
  CHECK(worst_error(between(-0.5, 0.5), sine, mpfr_sin, true) < 2);
  CHECK(worst_error(scaled(0, -63, -1, true), sine, mpfr_sin, true) < 2);
}
#else
TEST_CASE("the double functions against MPFR") { SKIP("MPFR was not found"); }
#endif

template <class T>
void check_exp_limits() {
  using Limits = krng::detail::ExpConstants<T>;
  using Number = krng::detail::Real<T>;
  const T infinity = std::numeric_limits<T>::infinity();
  const T below = std::nextafter(Limits::lowest, -infinity);
  const T above = std::nextafter(Limits::highest, infinity);
  CHECK(std::isnormal(fast_exp(Number(Limits::lowest)).value()));
  CHECK(std::isnormal(fast_exp(Number(Limits::highest)).value()));
  CHECK_FALSE(std::isnormal(std::exp(below)));
  CHECK_FALSE(std::isnormal(std::exp(above)));
  CHECK(fast_exp(Number(below)).value() == 0);
  CHECK(fast_exp(Number(-infinity)).value() == 0);
  CHECK(fast_exp(Number(above)).value() == std::numeric_limits<T>::max());
}

TEST_CASE("exp gives 0 or the largest value exactly where its result stops being normal") {
  check_exp_limits<float>();
  check_exp_limits<double>();
  CHECK(fast_exp(X(0)).value() == 1);
  CHECK(fast_log(X(1)).value() == 0);
}

}  // namespace

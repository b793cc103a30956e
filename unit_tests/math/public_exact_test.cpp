// The interface of <krng/math.hpp>. The folder functions/ checks its values.
#include <catch2/catch_template_test_macros.hpp>
#include <cmath>
#include <krng/algorithms/compare.hpp>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions.hpp>
#include <krng/math.hpp>
#include <limits>
#include <sstream>
#include <type_traits>

#include "support/errors.hpp"

namespace {

static_assert(std::is_trivially_copyable_v<krng::Exact<float>> && sizeof(krng::Exact<float>) == 4);
static_assert(!std::is_convertible_v<krng::Exact<double>, double>);
static_assert(!std::is_convertible_v<krng::Exact<double>, krng::Exact<float>>);
static_assert(std::is_same_v<decltype(krng::math::pow(2.0F, 3.0F)), float>);
static_assert(std::is_same_v<decltype(krng::math::pow(2.0F, 3)), double>);
static_assert(std::is_same_v<decltype(krng::math::exp(1)), double>);

TEMPLATE_TEST_CASE("the limits of an Exact are those of its type", "", float, double) {
  using Limits = std::numeric_limits<krng::Exact<TestType>>;
  using Plain = std::numeric_limits<TestType>;
  static_assert(Limits::is_specialized && Limits::has_infinity && Limits::digits == Plain::digits);
  constexpr krng::Exact<TestType> largest = Limits::max();
  CHECK(largest.value() == Plain::max());
  CHECK(Limits::min().value() == Plain::min());
  CHECK(Limits::lowest().value() == Plain::lowest());
  CHECK(Limits::epsilon().value() == Plain::epsilon());
  CHECK(Limits::infinity().value() == Plain::infinity());
  CHECK(Limits::denorm_min().value() == Plain::denorm_min());
  CHECK(std::isnan(Limits::quiet_NaN().value()));
}

TEMPLATE_TEST_CASE("each public operator is the plain one, rounded by itself", "", float, double) {
  using T = TestType;
  const T epsilon = std::numeric_limits<T>::epsilon();
  const krng::Exact<T> x = 1 + epsilon;
  CHECK((x * x - (1 + 2 * epsilon)).value() == 0);
  CHECK(fma(x, x, -(x * x)).value() == epsilon * epsilon);
  CHECK((1 / krng::Exact<T>(3)).value() == T{1} / 3);
  CHECK(std::signbit((-krng::Exact<T>{}).value()));
  CHECK((x > 1 && x >= x && 1 < x && x <= 2 && x != 1 && +x == x));

  krng::Exact<T> y = 6;
  CHECK(((((y += 2) -= 1) *= 3) /= 2) == 10.5);
  CHECK(krng::Exact<float>(krng::Exact<double>(0.1)).value() == 0.1F);
}

TEMPLATE_TEST_CASE("the functions of an Exact are found without a prefix", "", float, double) {
  using T = TestType;
  const krng::Exact<T> x = 0.75;
  CHECK(exp(-x).value() == krng::math::exp(T{-0.75}));
  CHECK(pow(2, x).value() == krng::math::pow(T{2}, T{0.75}));
  CHECK(atan2(x, -1).value() == krng::math::atan2(T{0.75}, T{-1}));
  CHECK((max(x, 2) == 2 && fma(x, 4, 1) == 4));

  const auto [sine, cosine] = sincos(x);
  krng::Exact<T> both[2];
  sincos(x, &both[0], &both[1]);
  CHECK((sine == sin(x) && cosine == cos(x) && both[0] == sine && both[1] == cosine));
}

/// Generic code, which finds the functions of an Exact by its argument.
template <class X>
bool has_the_functions_of_cmath() {
  using namespace krng::math;  // NOLINT(google-build-using-namespace)
  const X x = -7.5;
  const X huge = std::numeric_limits<X>::infinity();
  return fabs(x) == 7.5 && ceil(x) == -7 && trunc(x) == -7 && fmod(x, X{2}) == -1.5 &&
         copysign(X{2}, x) == -2 && fmin(x, huge - huge) == x && fmax(x, huge) == huge &&
         isnan(huge - huge) && !isnan(huge) && isinf(-huge) && !isinf(huge - huge) && isfinite(x) &&
         !isfinite(huge);
}

TEST_CASE("the functions that generic code calls take any mixture of numbers") {
  namespace math = krng::math;
  CHECK(has_the_functions_of_cmath<float>());
  CHECK(has_the_functions_of_cmath<krng::Exact<float>>());
  CHECK(has_the_functions_of_cmath<krng::Exact<double>>());
  static_assert(std::is_same_v<decltype(math::fmin(1.0F, 2.0F)), float>);
  static_assert(std::is_same_v<decltype(math::fmax(1.0F, 2)), double>);
  static_assert(std::is_same_v<decltype(math::isnan(1)), bool>);
  CHECK((math::fabs(-3) == 3 && math::fmod(7U, 2.5F) == 2 && math::copysign(2L, -0.0F) == -2));
  CHECK((math::isfinite(INT64_MAX) && !math::isnan('a') && math::fmax(1, 0.5F) == 1));
}

TEST_CASE("an Exact is a constant, casts and prints") {
  constexpr krng::Exact<double> gravity = -9.81;
  static_assert(gravity.value() == -9.81 && static_cast<int>(gravity) == -9);
  const krng::Exact<float> third = krng::Exact<float>(1) / 3;
  CHECK((static_cast<double>(third) == double{1.0F / 3} && static_cast<bool>(third)));
  std::ostringstream text;
  text.precision(3);
  text << gravity << ' ' << third;
  CHECK(text.str() == "-9.81 0.333");
}

/// Whether a distribution draws alike from plain parameters and from the same as Exact.
template <class Distribution, class... Plain>
bool takes_exact(Plain... plain) {
  const krng::Streams streams(1);
  return Distribution(krng::Exact<Plain>(plain)...)(streams(0)) ==
         Distribution(plain...)(streams(0));
}

template <template <class> class... Laws>
bool take_one_exact() {
  return (takes_exact<Laws<double>>(2.5) && ...);
}
template <template <class> class... Laws>
bool take_two_exact() {
  return (takes_exact<Laws<float>>(0.5F, 2.5) && ...);
}

TEST_CASE("an Exact is a parameter of any distribution") {
  using namespace krng;  // NOLINT(google-build-using-namespace)
  CHECK(take_one_exact<ChiSquared, Exponential, Gamma, Maxwell, MaxwellJuttner, Planck, Rayleigh,
                       StudentT>());
  CHECK(take_two_exact<Beta, Cauchy, FluxMaxwell, Gumbel, InverseGaussian, Laplace, LogGamma,
                       LogNormal, Logistic, Normal, Pareto, VonMises, Watt, Weibull>());
  CHECK((takes_exact<Uniform<double>>(1.0, 3.0) && takes_exact<Triangular<double>>(0.0, 1.0, 3.0)));
  CHECK(takes_exact<TruncatedNormal<double>>(0.0, 1.0, 2.0, 3.0));
  CHECK((takes_exact<Bernoulli>(0.5) && takes_exact<Geometric<int>>(0.1) &&
         takes_exact<Poisson<int>>(30.0)));
  CHECK(takes_exact<NegativeBinomial<int>>(2.5, 0.1));

  const Exact<float> half = 0.5;
  CHECK(Binomial<int>{100, half}.p() == 0.5);
  static_assert(std::is_same_v<decltype(Normal{0, half}), Normal<float>>);
  static_assert(std::is_same_v<decltype(Exponential{half}), Exponential<float>>);
  static_assert(!std::is_convertible_v<Exact<float>, Exponential<float>>);
  CHECK(Normal{3, half}.quantile(half) == 3);
  KRNG_CHECK_INVALID("sigma must be finite and not negative", Normal{0, -half});
}

TEST_CASE("Views of Exact are compared, and give a fill its parameters") {
  const Kokkos::View<krng::Exact<double>*> sigmas("sigmas", 100);
  const Kokkos::View<krng::Exact<double>*> next("next", 100);
  Kokkos::deep_copy(sigmas, 2);
  Kokkos::deep_copy(next, 2 + 0x3p-51);
  CHECK(krng::compare(sigmas, sigmas).equal());
  CHECK(krng::compare(sigmas, next).max_ulp == 3);

  const Kokkos::View<double*> x("x", 100);
  const Kokkos::View<double*> y("y", 100);
  using Normal = krng::Normal<double>;
  krng::fill(x, krng::Streams(1), krng::per_element<Normal>(krng::Exact<double>(1), sigmas));
  krng::fill(y, krng::Streams(1), krng::per_element<Normal>(1.0, 2.0));
  CHECK(krng::compare(x, y).equal());
}

TEMPLATE_TEST_CASE("every NaN comes out with the same bits", "", float, double) {
  const krng::Exact<TestType> zero = 0;
  const auto expected = krng::detail::untrusted_bits(std::numeric_limits<TestType>::quiet_NaN());
  for (const auto nan : {zero / zero, -(zero / zero), sqrt(zero - 1), 1 / zero - 1 / zero}) {
    CHECK(krng::detail::untrusted_bits(nan.value()) == expected);
  }
}

}  // namespace

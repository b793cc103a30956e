// The interface of <krng/math.hpp>. The folder functions/ checks its values.
#include <catch2/catch_template_test_macros.hpp>
#include <cmath>
#include <krng/math.hpp>
#include <limits>
#include <type_traits>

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

TEMPLATE_TEST_CASE("every NaN comes out with the same bits", "", float, double) {
  const krng::Exact<TestType> zero = 0;
  const auto expected = krng::detail::untrusted_bits(std::numeric_limits<TestType>::quiet_NaN());
  for (const auto nan : {zero / zero, -(zero / zero), sqrt(zero - 1), 1 / zero - 1 / zero}) {
    CHECK(krng::detail::untrusted_bits(nan.value()) == expected);
  }
}

}  // namespace

// The edges of the laws of physics codes, and of the directions about an axis. Their goodness of
// fit is tested in fit/.
#include <cmath>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions.hpp>
#include <krng/streams/streams.hpp>
#include <limits>
#include <vector>

#include "extremes.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

TEMPLATE_TEST_CASE("no words lead a law of physics outside its support", "", float, double) {
  using T = TestType;
  constexpr T tiny = std::numeric_limits<T>::min();
  constexpr T huge = std::numeric_limits<T>::max();
  for (const T drift : {-1e9F, -30.0F, -1e-9F, 0.0F, 1e-30F, 0.3F, 5.0F, 30.0F, 1e30F}) {
    CHECK(stays_in<T>(tiny, huge, FluxMaxwell<T>{drift, 1}));
  }
  CHECK(stays_in<T>(tiny, huge, FluxMaxwell<T>{huge / 4, huge / 20}));
  CHECK(stays_in<T>(0, huge, FluxMaxwell<T>{-huge, tiny}));
  for (const T theta : {1e-30F, 0.249F, 0.25F, 1e12F}) {
    CHECK(stays_in<T>(tiny, huge, MaxwellJuttner<T>{theta}));
    const DriftingJuttner<T> beam(theta, 1e12F, -1e12F, 1e12F);
    CHECK(stays_in<T>(-huge, huge, [&](auto& engine) { return beam(engine)[1]; }));
  }
  CHECK(stays_in<T>(tiny, huge, Planck<T>{huge / 181}));
  CHECK(stays_in<T>(tiny, huge, Watt<T>{huge / 91, 0}));
  CHECK(stays_in<T>(tiny, huge, Watt<T>{1, huge / 2}));
  for (const T exponent : {-1e14F, -2.0F, -1.0000001F, -1.0F, -0.9999999F, 0.0F, 1e14F}) {
    CHECK(stays_in<T>(tiny, std::nextafter(huge, T{0}), PowerLaw<T>{exponent, tiny, huge}));
    CHECK(stays_in<T>(T(0.1), std::nextafter(T(0.3), T{0}), PowerLaw<T>{exponent, 0.1, 0.3}));
    CHECK(stays_in<T>(2, 2, PowerLaw<T>{exponent, 2, std::nextafter(T{2}, T{3})}));
  }
  CHECK(stays_in<T>(0, std::nextafter(T{1}, T{0}), PowerLaw<T>{-0.9999999, 0, 1}));
  for (const T g : {T{0}, tiny, T(0.3), std::nextafter(T{1}, T{0})}) {
    CHECK(stays_in<T>(-1, 1, HenyeyGreenstein<T>{g}));
    CHECK(stays_in<T>(-1, 1, HenyeyGreenstein<T>{-g}));
  }
}

TEMPLATE_TEST_CASE("the laws of physics have no cut tail", "", float, double) {
  using T = TestType;
  // Each is a little beyond the value that is exceeded once in 2^32 times, or in 2^64.
  constexpr bool is_float = sizeof(T) == 4;
  const auto largest = [](const Sampler<T>& sampler) { return extremes(sampler).second; };
  CHECK(largest(FluxMaxwell<T>{0, 1}) > (is_float ? 6.7 : 9.45));
  CHECK(largest(FluxMaxwell<T>{3, 1}) > (is_float ? 9.5 : 12.3));
  CHECK(largest(FluxMaxwell<T>{-30, 1}) > (is_float ? 0.85 : 1.6));
  CHECK(largest(MaxwellJuttner<T>{1e-8}) > (is_float ? 7e-4 : 9.7e-4));
  CHECK(largest(MaxwellJuttner<T>{1e6}) > (is_float ? 2.9e7 : 5.2e7));
  CHECK(largest(Planck<T>{1}) > (is_float ? 31 : 55));
  CHECK(largest(Watt<T>{1, 4}) > (is_float ? 33 : 58));
  CHECK(largest(PowerLaw<T>{-2, 1, 1e30}) > (is_float ? 0x1p32 : 0x1p64));
}

TEMPLATE_TEST_CASE("a law of physics at a limit gives the exact answer", "", float, double) {
  using T = TestType;
  const auto is_always = [](T value, const Sampler<T>& sampler) {
    return stays_in<T>(value, value, sampler);
  };
  CHECK(is_always(3, FluxMaxwell<T>{3, 0}));
  CHECK(is_always(0, FluxMaxwell<T>{0, 0}));
  CHECK(is_always(0, FluxMaxwell<T>{-3, 0}));
  CHECK(is_always(0, MaxwellJuttner<T>{0}));
  CHECK(is_always(-3, [](auto& engine) { return DriftingJuttner<T>{0, 1, -3, 2}(engine)[1]; }));
  CHECK(is_always(0, Planck<T>{0}));
  CHECK(is_always(0, Watt<T>{0, 3}));
  CHECK(is_always(3, PowerLaw<T>{-1, 3, 3}));
  CHECK(is_always(0, PowerLaw<T>{2, 0, 0}));
  for (const T g : {T{1}, T{-1}}) {
    CHECK(is_always(g, HenyeyGreenstein<T>{g}));
    for (const double p : {0.0, 1e-300, 0.5, 1.0}) CHECK(HenyeyGreenstein<T>{g}.quantile(p) == g);
  }
}

/// The mean number of words that a value takes.
template <class Distribution>
double words_of(const Distribution& distribution) {
  ScriptedEngine engine;
  for (int i = 0; i < 20'000; ++i) distribution(engine);
  return static_cast<double>(engine.used()) / 20'000;
}

TEST_CASE("the cost of a law of physics is bounded over its whole reach") {
  for (int k = -300; k <= 300; ++k) {
    const float drift = std::pow(static_cast<float>(k) / 300, 3.0F) * 30;
    REQUIRE(words_of(FluxMaxwell<float>{drift, 1}) < (k < 0 ? 2 : 3) / 0.8);
  }
  for (int k = -80; k <= 60; ++k) {
    REQUIRE(words_of(MaxwellJuttner<float>{std::pow(10.0F, static_cast<float>(k) / 10)}) <
            4 / 0.82);
  }
  CHECK(words_of(Planck<float>{}) < 4 / 0.997);
}

template <class A, class B>
long double scalar_product(const A& a, const B& b) {
  long double sum = 0;
  for (std::size_t d = 0; d < A::size(); ++d) sum += static_cast<long double>(a[d]) * b[d];
  return sum;
}

TEMPLATE_TEST_CASE("a direction has its angle to any axis, the poles included", "", float, double) {
  using T = TestType;
  using Vector = Kokkos::Array<T, 3>;
  const long double slack = 8 * std::numeric_limits<T>::epsilon();
  Generator gen = Streams(7)(0);
  for (int i = 0; i < 20'000; ++i) {
    Vector axis = OnSphere<T>{}(gen);
    // Every other axis comes ever closer to a pole, and every third has an extreme length.
    const T closeness = i % 2 == 0 ? 1 : std::ldexp(T{1}, -(i / 2 % 60));
    const T length =
        i % 3 == 0 ? std::ldexp(T{1}, (i / 3 % 3 - 1) * (sizeof(T) == 4 ? 64 : 900)) : 1;
    axis = {axis[0] * closeness * length, axis[1] * closeness * length, axis[2] * length};
    const long double norm = std::sqrt(scalar_product(axis, axis));
    const T cosine = i % 5 == 0 ? 1 - closeness : Uniform<T>{-1, 1}(gen);
    const Vector turned = OnCone<T>(axis, cosine)(gen);
    ConstantEngine<std::uint64_t> extreme{i % 4 < 2 ? 0 : UINT64_MAX};
    const Vector emitted = CosineLaw<T>(axis)(extreme);
    CAPTURE(i, axis[0], axis[1], axis[2], cosine);
    REQUIRE(std::fabs(scalar_product(turned, turned) - 1) < slack);
    REQUIRE(std::fabs(scalar_product(turned, axis) / norm - cosine) < slack);
    REQUIRE(std::fabs(scalar_product(emitted, emitted) - 1) < slack);
    REQUIRE(scalar_product(emitted, axis) > 0);
  }

  Vector direction{0, 0, -1};
  for (int i = 0; i < 100'000; ++i) direction = OnCone<T>(direction, T(0.99))(gen);
  CHECK(std::fabs(scalar_product(direction, direction) - 1) < slack);
  CHECK(OnCone<T>(0, 0, -5, std::nextafter(T{-1}, T{-2}))(gen)[2] == 1);
}

TEMPLATE_TEST_CASE("a quaternion turns a vector as its matrix does", "", float, double) {
  using T = TestType;
  const long double slack = 16 * std::numeric_limits<T>::epsilon();
  Generator gen = Streams(8)(0);
  for (int i = 0; i < 1000; ++i) {
    const auto q = UniformRotation<T>{}(gen);
    const auto v = InBall<T, 3>{}(gen);
    const auto turned = UniformRotation<T>::apply(q, v);
    REQUIRE(std::fabs(scalar_product(q, q) - 1) < slack);
    for (int d = 0; d < 3; ++d) {
      const long double w = q[0];
      const long double x = q[1 + d];
      const long double y = q[1 + (d + 1) % 3];
      const long double z = q[1 + (d + 2) % 3];
      const long double expected = (1 - 2 * (y * y + z * z)) * v[d] +
                                   2 * (x * y - w * z) * v[(d + 1) % 3] +
                                   2 * (x * z + w * y) * v[(d + 2) % 3];
      REQUIRE(std::fabs(turned[d] - expected) < slack);
    }
  }
}

template <class Law, class... Others>
void check_each_element(double first, Others... others) {
  using View = Kokkos::View<typename Law::result_type*>;
  const Kokkos::View<double*> parameters("parameters", 100);
  Kokkos::deep_copy(parameters, first);
  const View plain("plain", 100);
  const View each("each", 100);
  fill(plain, Streams(1), Law(first, others...));
  fill(each, Streams(1), per_element<Law>(parameters, others...));
  CHECK(same_bits(to_vector(plain), to_vector(each)));
}

TEST_CASE("the laws of physics take parameters for each element") {
  check_each_element<FluxMaxwell<>>(-0.5, 2.0);
  check_each_element<MaxwellJuttner<>>(0.2);
  check_each_element<DriftingJuttner<>>(0.5, 1.0, 2.0, 3.0);
  check_each_element<Planck<>>(3);
  check_each_element<Watt<>>(1, 2.0);
  check_each_element<PowerLaw<>>(-1, 2.0, 3.0);
  check_each_element<HenyeyGreenstein<>>(0.5);
  check_each_element<CosineLaw<>>(1, 2.0, 3.0);
  check_each_element<OnCone<>>(1, 2.0, 3.0, 0.5);
}

TEST_CASE("each bad parameter of a law of physics is named") {
  for (const double bad : {not_a_number, infinity, -1.5}) {
    KRNG_CHECK_INVALID("FluxMaxwell: sigma", FluxMaxwell<>{0, bad});
    KRNG_CHECK_INVALID("MaxwellJuttner: theta", MaxwellJuttner<>{bad});
    KRNG_CHECK_INVALID("theta", DriftingJuttner<>{bad, 0, 0, 0});
    KRNG_CHECK_INVALID("Planck: temperature", Planck<>{bad});
    KRNG_CHECK_INVALID("Watt: a", Watt<>{bad, 1});
    KRNG_CHECK_INVALID("Watt: b", Watt<>{1, bad});
    KRNG_CHECK_INVALID("PowerLaw: lo", PowerLaw<>{1, bad, 2});
    KRNG_CHECK_INVALID("PowerLaw: hi", PowerLaw<>{1, 1, bad});
    KRNG_CHECK_INVALID("HenyeyGreenstein: g", HenyeyGreenstein<>{bad});
    KRNG_CHECK_INVALID("OnCone: cosine", OnCone<>{0, 0, 1, bad});
  }
  for (const double bad : {not_a_number, -infinity}) {
    KRNG_CHECK_INVALID("FluxMaxwell: drift", FluxMaxwell<>{bad, 1});
    KRNG_CHECK_INVALID("of the drift", DriftingJuttner<>{1, 0, 0, bad});
    KRNG_CHECK_INVALID("PowerLaw: exponent", PowerLaw<>{bad, 1, 2});
    KRNG_CHECK_INVALID("CosineLaw: the normal", CosineLaw<>{1, bad, 0});
    KRNG_CHECK_INVALID("OnCone: the axis", OnCone<>{bad, 0, 1, 0});
  }
  KRNG_CHECK_INVALID("the normal must be finite and not 0", CosineLaw<>{0, 0, 0});
  KRNG_CHECK_INVALID("OnCone: cosine", OnCone<>{0, 0, 1, 1 + 1e-14});
  KRNG_CHECK_INVALID("lo must be positive", PowerLaw<>{-1, 0, 2});
  KRNG_CHECK_INVALID("theta must be from 0 to 1e12", MaxwellJuttner<>{2e12});
  KRNG_CHECK_INVALID("could overflow", FluxMaxwell<float>{3e38F, 1e37F});
  KRNG_CHECK_INVALID("could overflow", Planck<float>{1e37F});
  KRNG_CHECK_INVALID("could overflow", Watt<float>{1e20F, 1e20F});
}

}  // namespace
}  // namespace krng::test

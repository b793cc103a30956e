#include <cmath>
#include <krng/distributions.hpp>
#include <krng/streams/streams.hpp>
#include <limits>
#include <random>

#include "support/errors.hpp"
#include "support/scripted_engine.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Word = ConstantEngine<std::uint32_t>;
constexpr std::uint32_t ones = 0xFFFFFFFFU;

TEMPLATE_TEST_CASE("uniforms keep to their interval under extreme bits", "", float, double) {
  using T = TestType;
  const T step = std::numeric_limits<T>::epsilon() / 2;
  CHECK(uniform<T>(Word{0}) == 0);
  CHECK(uniform<T>(Word{ones}) == 1 - step);
  CHECK(uniform<T>(ConstantEngine<std::uint64_t>{~std::uint64_t{0}}) == 1 - step);
  CHECK(uniform_open<T>(Word{0}) == step);
  CHECK(uniform_open<T>(Word{ones}) == 1 - step);
  CHECK(Uniform<Kokkos::complex<T>>{}(Word{ones}) == Kokkos::complex<T>(1 - step, 1 - step));

  const T largest = std::numeric_limits<T>::max();
  for (const auto& [a, b] : std::vector<std::pair<T, T>>{{1, 1 + 2 * step},
                                                         {1, 2},
                                                         {-1, 0},
                                                         {-2, -1},
                                                         {T(0.1), T(0.7)},
                                                         {-largest, largest},
                                                         {0, largest}}) {
    CAPTURE(a, b);
    const Uniform<T> distribution{a, b};
    CHECK(distribution(Word{0}) == a);
    CHECK(distribution(Word{ones}) >= a);
    CHECK(distribution(Word{ones}) < b);
  }
  CHECK(Uniform<T>{1, 1 + 2 * step}(Word{ones}) == 1);
  CHECK(Uniform<T>{3, 3}(Word{ones}) == 3);
}

TEST_CASE("uniforms on narrow and on overflowing ranges") {
  CHECK(Uniform<double>{0x1p32 - 3, 0x1p32 - 1}(Word{ones}) < 0x1p32 - 1);
  const Uniform<double> wide{-1e308, 1e308};
  CHECK(wide(ScriptedEngine({0, 0x80000000U})) == 0);
  CHECK(wide(ScriptedEngine({0, 0xC0000000U})) == 1e308 / 2);
}

TEST_CASE("16-bit uniforms stay below 1") {
  using Kokkos::Experimental::bhalf_t;
  using Kokkos::Experimental::half_t;
  CHECK(static_cast<float>(uniform<half_t>(Word{ones})) ==
        (sizeof(half_t) == 2 ? 1 - 0x1p-11F : 1 - 0x1p-24F));
  CHECK(static_cast<float>(uniform<bhalf_t>(Word{ones})) ==
        (sizeof(bhalf_t) == 2 ? 1 - 0x1p-8F : 1 - 0x1p-24F));
}

TEST_CASE("a double takes 53 bits of two words, the low one first") {
  ScriptedEngine engine({0x00000800U, 0x80000000U});
  CHECK(uniform<double>(engine) == 0.5 + 0x1p-53);
  CHECK(engine.used() == 2);
}

TEST_CASE("standard engines of either width can be drawn from") {
  std::mt19937 narrow;
  std::mt19937_64 wide;
  CHECK(uniform<float>(narrow) == static_cast<float>(std::mt19937()() >> 8) * 0x1p-24F);
  CHECK(uniform<double>(wide) == static_cast<double>(std::mt19937_64()() >> 11) * 0x1p-53);
}

/// Chi-squared of 20 equal bins, over single calls and blocks.
template <class T>
double unevenness(T lo, T hi) {
  constexpr int bins = 20;
  constexpr int rounds = 50'000;
  const long double size = static_cast<long double>(hi) - lo + 1;
  const UniformInt<T> distribution{lo, hi};
  Generator generator = Streams(1)(0);
  std::vector<int> by_size(bins);
  std::vector<int> by_remainder(bins);  // where a multiplication without rejection is uneven
  const auto count = [&](T value) {
    const std::uint64_t offset = static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(lo);
    ++by_size.at(static_cast<std::size_t>(static_cast<long double>(offset) * bins / size));
    ++by_remainder[offset % bins];
  };
  for (int i = 0; i < rounds; ++i) {
    count(distribution(generator));
    const auto values = draw<3>(distribution, generator);
    for (int k = 0; k < 3; ++k) count(values[k]);
  }
  const auto chi_squared = [](const std::vector<int>& counts) {
    const double expected = 4.0 * rounds / bins;
    double sum = 0;
    for (const int n : counts) sum += (n - expected) * (n - expected) / expected;
    return sum;
  };
  return std::max(chi_squared(by_size), chi_squared(by_remainder));
}

TEST_CASE("integers are flat") {
  constexpr double limit = 64;  // exceeded once in a million, with 19 degrees of freedom
  CHECK(unevenness<std::uint32_t>(0, 2'999'999'999U) < limit);
  CHECK(unevenness<std::uint32_t>(0, 3'435'973'836U) < limit);  // four fifths of 2^32
  CHECK(unevenness<std::uint8_t>(0, 99) < limit);
  CHECK(unevenness<std::int16_t>(-30'000, 29'999) < limit);
  CHECK(unevenness<std::int64_t>(INT64_MIN, INT64_MAX) < limit);
  CHECK(unevenness<std::uint64_t>(0, UINT64_MAX / 5 * 4) < limit);
}

TEST_CASE("integers reach both ends, and reject exactly the surplus words") {
  CHECK(UniformInt<std::int8_t>{-128, 127}(Word{0}) == -128);
  CHECK(UniformInt<std::int8_t>{-128, 127}(Word{ones}) == 127);
  CHECK(UniformInt<std::int64_t>{INT64_MIN, INT64_MAX}(Word{ones}) == INT64_MAX);
  CHECK(UniformInt<int>{}(Word{ones}) == INT32_MAX);
  CHECK(UniformInt<int>{7, 7}(Word{0}) == 7);

  // 2^32 mod 3 is 1, and the one surplus word is 0.
  ScriptedEngine engine({1, 0, 0x60000000U, 0, ones, 0, 2});
  const auto values = draw<4>(UniformInt<int>{0, 2}, engine);
  CHECK(std::vector<int>(values.data(), values.data() + 4) == std::vector<int>{0, 2, 1, 0});
  CHECK(engine.used() == 7);
}

TEST_CASE("bad bounds name the parameter and its value") {
  const double infinity = std::numeric_limits<double>::infinity();
  KRNG_CHECK_INVALID("b must not be less than a; got -0.25", Uniform<double>{1, -0.25});
  KRNG_CHECK_INVALID("a must be finite; got -inf", Uniform<double>{-infinity, 0});
  KRNG_CHECK_INVALID("b must be finite; got nan", Uniform<float>{0, std::nanf("")});
  KRNG_CHECK_INVALID("hi must not be less than lo; got -1", UniformInt<int>{0, -1});
}

}  // namespace
}  // namespace krng::test

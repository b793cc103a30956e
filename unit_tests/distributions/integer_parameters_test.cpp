// An integer parameter is checked as it was given, before its conversion.
#include <atomic>
#include <cstdint>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/multinomial.hpp>
#include <krng/distributions/uniform_int.hpp>
#include <limits>
#include <type_traits>
#include <utility>

#include "support/errors.hpp"

namespace krng::test {
namespace {

static_assert(std::is_same_v<decltype(UniformInt{1L, 6L}), UniformInt<long>>);
static_assert(std::is_same_v<decltype(UniformInt{}), UniformInt<int>>);
static_assert(std::is_same_v<decltype(Binomial{5L}), Binomial<long>>);
static_assert(std::is_same_v<decltype(Binomial(5U, 0.5F)), Binomial<unsigned>>);
static_assert(std::is_same_v<decltype(Binomial{std::declval<Binomial<short>>()}), Binomial<short>>);
static_assert(std::is_same_v<decltype(Multinomial(5L, Kokkos::Array<double, 2>{1, 1})),
                             Multinomial<long, 2>>);

TEST_CASE("an integer parameter that its type lacks is refused by name") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  KRNG_CHECK_INVALID("hi must be a whole number that T holds; got 256",
                     UniformInt<std::uint8_t>(0, 256));
  KRNG_CHECK_INVALID("lo must be a whole number that T holds; got -129",
                     UniformInt<std::int8_t>(-129, 127));
  KRNG_CHECK_INVALID("got -1", UniformInt<std::uint64_t>(0, -1));
  KRNG_CHECK_INVALID("got 18446744073709551615", UniformInt<std::int64_t>(-5, UINT64_MAX));
  KRNG_CHECK_INVALID("got 9.223372036854776e+18", UniformInt<std::int64_t>(0, 0x1p63));
  KRNG_CHECK_INVALID("got 0.5", UniformInt<int>(0.5, 3));
  KRNG_CHECK_INVALID("got nan", UniformInt<int>(0, nan));
  KRNG_CHECK_INVALID("got 300", UniformInt<std::uint8_t>(0, std::atomic<int>(300)));
  KRNG_CHECK_INVALID("n must be a whole number that Int holds; got 4294967301",
                     Binomial<int>((std::int64_t{1} << 32) + 5, 0.5));
  KRNG_CHECK_INVALID("got 2.5", Binomial<int>(2.5));
  KRNG_CHECK_INVALID("n must be a whole number that Int holds; got 65536",
                     Multinomial<std::uint16_t, 2>(65536, {1, 1}));
}

TEST_CASE("an integer parameter that its type has may come in any form") {
  enum : std::uint8_t { six = 6 };
  struct Seven {
    operator short() { return 7; }  // NOLINT
  };
  const auto greatest = [](const UniformInt<std::int64_t>& range) {
    return range.impl_bounds().hi;
  };
  CHECK(greatest({1, six}) == 6);
  CHECK(greatest({true, Seven()}) == 7);
  CHECK(greatest({-0x1p63, 1e6F}) == 1000000);
  CHECK(greatest({std::integral_constant<int, 3>(), std::uint64_t{INT64_MAX}}) == INT64_MAX);
  CHECK(Binomial<std::uint16_t>(65535.0, 0.5).n() == 65535);
}

}  // namespace
}  // namespace krng::test

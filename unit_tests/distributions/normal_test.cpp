// The normal and the exponential. Their goodness of fit is tested in fit/.
#include <cmath>
#include <krng/distributions.hpp>
#include <krng/streams/streams.hpp>
#include <limits>

#include "support/errors.hpp"
#include "support/scripted_engine.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Word = ConstantEngine<std::uint32_t>;

TEMPLATE_TEST_CASE("extreme bits give the documented reach, not infinity", "", float, double) {
  using T = TestType;
  const double reach = (8 * sizeof(T) + 1) * std::log(2.0);
  CHECK(std::fabs(Exponential<T>{}(Word{0}) / reach - 1) < 1e-6);
  CHECK(std::fabs(normal<T>(Word{0}) / std::sqrt(2 * reach) - 1) < 1e-6);
  CHECK(Exponential<T>{}(Word{0xFFFFFFFFU}) > 0);
  CHECK(std::isnormal(normal<T>(Word{0xFFFFFFFFU})));
}

TEMPLATE_TEST_CASE("a pair of normals takes two words and is uncorrelated", "", float, double) {
  ScriptedEngine engine;
  static_cast<void>(draw<2>(Normal<TestType>{}, engine));
  CHECK(engine.used() == sizeof(TestType) / 2);

  constexpr int count = 400'000;
  Generator generator = Streams(2)(0);
  double product = 0;
  double squares = 0;
  for (int i = 0; i < count; ++i) {
    const auto [x, y] = draw<2>(Normal<TestType>{}, generator);
    product += x * y;
    squares += (x * x - 1) * (y * y - 1);
  }
  CHECK(std::fabs(product) < 5 * std::sqrt(count));
  CHECK(std::fabs(squares) < 5 * 2 * std::sqrt(count));
}

template <class Distribution>
void check_prefixes(const Distribution& distribution) {
  for (std::uint64_t id = 0; id < 20; ++id) {
    const auto longer = draw<7>(distribution, Streams(3)(id));
    const auto three = draw<3>(distribution, Streams(3)(id));
    const auto four = draw<4>(distribution, Streams(3)(id));
    CHECK(std::equal(three.data(), three.data() + 3, longer.data()));
    CHECK(std::equal(four.data(), four.data() + 4, longer.data()));
  }
}

TEST_CASE("draw<3> is a prefix of draw<4>, and that of draw<7>") {
  check_prefixes(Normal<float>{});
  check_prefixes(Normal<double>{});
  check_prefixes(UniformInt<std::uint32_t>{0, 3'000'000'000U});
}

TEST_CASE("sigma 0 gives the mean") {
  CHECK(Normal<double>{0.1, 0}(Word{0}) == 0.1);
  CHECK(Normal<float>{-7, 0}(Word{0xFFFFFFFFU}) == -7);
}

TEST_CASE("bad parameters are named, with their value") {
  const double infinity = std::numeric_limits<double>::infinity();
  KRNG_CHECK_INVALID("sigma must be finite and not negative; got -1.5", Normal<double>{0, -1.5});
  KRNG_CHECK_INVALID("sigma must be finite and not negative; got nan",
                     Normal<float>{0, std::nanf("")});
  KRNG_CHECK_INVALID("mean must be finite; got inf", Normal<double>{infinity, 1});
  KRNG_CHECK_INVALID("sigma is so large", Normal<float>{0, 1e38F});
  KRNG_CHECK_INVALID("rate must be finite and positive; got 0", Exponential<double>{0});
  KRNG_CHECK_INVALID("rate is so small", Exponential<float>{2e-38F});
}

static_assert(std::is_trivially_copyable_v<Normal<double>>);
static_assert(std::is_trivially_copyable_v<Uniform<float>>);

}  // namespace
}  // namespace krng::test

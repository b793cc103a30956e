// Discrete, tabulate and PiecewiseLinear as a user meets them, and counts inside kernels.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions/bernoulli.hpp>
#include <krng/distributions/discrete.hpp>
#include <krng/distributions/geometric.hpp>
#include <krng/distributions/multinomial.hpp>
#include <krng/distributions/negative_binomial.hpp>
#include <krng/distributions/piecewise_linear.hpp>
#include <krng/distributions/tabulate.hpp>
#include <limits>
#include <support/errors.hpp>
#include <support/scripted_engine.hpp>
#include <support/spaces.hpp>
#include <vector>

namespace {

using krng::test::ScriptedEngine;
using Host = Kokkos::DefaultHostExecutionSpace;
using Choice = krng::Discrete<int, Host>;
using Line = krng::PiecewiseLinear<float, Host>;

constexpr std::uint32_t ones = UINT32_MAX;
constexpr int items = 4000;

/// Draws with parameters of its own, on both sides of each switch of method.
struct CountsOfItem {
  KOKKOS_FUNCTION std::int64_t operator()(std::int64_t i, krng::Generator generator) const {
    const auto n = static_cast<int>(i % 200);
    const double p = static_cast<double>(i % 64 + 1) / 64;
    std::int64_t digits = krng::Poisson<>{n / 4.0}(generator);
    digits = 256 * digits + krng::Binomial<>{n, p}(generator);
    digits = 256 * digits + krng::Geometric<>{p}(generator);
    digits = 256 * digits + krng::NegativeBinomial<>{n, p}(generator);
    digits = 256 * digits + krng::Multinomial<int, 2>{n, {p, 0.25}}(generator)[1];
    return 2 * digits + (krng::Bernoulli{p}(generator) ? 1 : 0);
  }
};

template <class Space>
struct DrawCounts {
  Kokkos::View<std::int64_t*, Space> out;
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    out(i) = CountsOfItem{}(i, krng::Streams(7)(i));
  }
};

template <class Space, class Distribution>
std::vector<typename Distribution::result_type> sample(const Distribution& distribution) {
  const Kokkos::View<typename Distribution::result_type*, Space> out("out", items);
  krng::fill(out, krng::Streams(3), distribution);
  return krng::test::to_vector(out);
}

/// Whether the share of the values below x is p, within five standard errors.
template <class T>
bool has_share_below(const std::vector<T>& values, double x, double p) {
  double below = 0;
  for (const T value : values) below += value < x ? 1 : 0;
  return std::abs(below / items - p) <= 5 * std::sqrt(p * (1 - p) / items);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("Counts with parameters per item are the same in a kernel", "",
                        krng::test::Spaces) {
  const Kokkos::View<std::int64_t*, TestType> out("out", items);
  Kokkos::parallel_for("counts", krng::test::Range<TestType>(0, items), DrawCounts<TestType>{out});
  std::vector<std::int64_t> expected(items);
  for (int i = 0; i < items; ++i) expected[i] = CountsOfItem{}(i, krng::Streams(7)(i));
  CHECK(krng::test::to_vector(out) == expected);
}

TEMPLATE_LIST_TEST_CASE("Weights come from a list, a container or any View", "",
                        krng::test::Spaces) {
  using Discrete = krng::Discrete<int, TestType>;
  const auto values = sample<TestType>(Discrete{1, 0, 3});
  CHECK(has_share_below(values, 1, 0.25));
  CHECK(std::count(values.begin(), values.end(), 1) == 0);
  CHECK(has_share_below(values, 3, 1));
  CHECK(values == sample<Host>(Choice({1, 0, 3})));
  CHECK(values == sample<TestType>(Discrete(TestType(), {0.25, 0, 0.75})));
  CHECK(values == sample<TestType>(Discrete(std::vector<int>{1, 0, 3})));
  CHECK(values == sample<TestType>(Discrete(TestType(), std::array<float, 3>{1, 0, 3})));

  const Kokkos::View<float**, Kokkos::LayoutRight, TestType> matrix("matrix", 3, 2);
  const auto host = Kokkos::create_mirror_view(matrix);
  host(0, 1) = 1;
  host(1, 0) = 9;
  host(2, 1) = 3;
  Kokkos::deep_copy(matrix, host);
  Discrete assigned_later;
  assigned_later = Discrete(TestType(), Kokkos::subview(matrix, Kokkos::ALL, 1));
  CHECK(values == sample<TestType>(assigned_later));
}

TEMPLATE_LIST_TEST_CASE("A tabulated law fills a View", "", krng::test::Spaces) {
  const auto poisson = sample<TestType>(krng::tabulate(TestType(), krng::Poisson<>{1e6}));
  CHECK(has_share_below(poisson, 1e6 - 1000, 0.1585));
  CHECK(poisson == sample<Host>(krng::tabulate(Host(), krng::Poisson<>{1e6})));
  const auto binomial = sample<TestType>(krng::tabulate(TestType(), krng::Binomial<>{3, 0.5}));
  CHECK(has_share_below(binomial, 1, 0.125));
  CHECK(has_share_below(binomial, 4, 1));
}

TEMPLATE_LIST_TEST_CASE("A piecewise-linear density has its slopes, steps and gaps", "",
                        krng::test::Spaces) {
  // A rising triangle, a gap, and a falling trapezium, of areas 2, 0 and 2.
  const auto values = sample<TestType>(
      krng::PiecewiseLinear<float, TestType>(TestType(), {0, 2, 2, 3, 3, 4}, {0, 2, 0, 0, 3, 1}));
  CHECK(has_share_below(values, 0, 0));
  CHECK(has_share_below(values, 1, 0.125));
  CHECK(has_share_below(values, 2, 0.5));
  CHECK(std::none_of(values.begin(), values.end(), [](float x) { return 2 <= x && x < 3; }));
  CHECK(has_share_below(values, 3.5, 0.8125));
  CHECK(has_share_below(values, 4, 1));
}

TEST_CASE("A piecewise-linear density keeps areas whose widths and heights differ hugely") {
  using Wide = krng::PiecewiseLinear<double, Host>;
  // A tall thin triangle and a low wide one, of areas 1/2 and 3/2.
  const auto values = sample<Host>(Wide({0, 1e-200, 1e200}, {1e200, 0, 3e-200}));
  CHECK(has_share_below(values, 1e-200, 0.25));
  // The same areas, where only the second has a subnormal height.
  CHECK(has_share_below(sample<Host>(Wide({0, 1, 301}, {1e-307, 0, 1e-309})), 1, 0.25));
}

TEST_CASE("A tie is broken by 64 more bits, after the block") {
  // Class 1 owns the first 2^52 numbers of column 1, whose first word is 0x80000000.
  const Choice choice{0x1p44 - 1, 1};
  constexpr std::uint32_t tie = 0x80000000;
  CHECK(choice(ScriptedEngine({tie, ones, (1U << 20) - 2})) == 1);
  CHECK(choice(ScriptedEngine({tie, 0, 1U << 20})) == 0);
  ScriptedEngine plain({tie + 1});
  CHECK(choice(plain) == 0);
  CHECK(plain.used() == 1);

  const std::vector<std::uint32_t> script = {tie, 5, tie, tie, 0, 0, ones, ones, 0, 0};
  ScriptedEngine engine(script);
  const auto four = krng::draw<4>(choice, engine);
  CHECK(std::vector<int>(four.data(), four.data() + 4) == std::vector<int>{1, 0, 0, 1});
  CHECK(engine.used() == script.size());
  CHECK(krng::draw<1>(choice, ScriptedEngine(script))[0] == 1);
}

TEST_CASE("No words give a class of weight zero or a value outside the knots") {
  const Choice choice{0, 1, 0, 2, 0};
  const Line narrow({1, 1 + 0x1p-23}, {1, 1});
  const Line wide({-3e38, 0, 3e38}, {1, 2, 1});
  const Line uneven({-0.1, 0.7}, {1, 1});
  for (std::uint32_t column = 0; column < 8; ++column) {
    for (const std::uint32_t word : {column << 29, column << 29 | ones >> 3}) {
      for (const std::uint32_t next : {0U, ones}) {
        const std::vector<std::uint32_t> script = {word, next, next, next};
        const int index = choice(ScriptedEngine(script));
        CHECK((index == 1 || index == 3));
        CHECK(narrow(ScriptedEngine(script)) == 1);
        CHECK(std::abs(wide(ScriptedEngine(script))) <= 3e38F);
        const float x = uneven(ScriptedEngine(script));
        CHECK((-0.1F <= x && x < 0.7F));
      }
    }
  }
}

TEST_CASE("Bad tables are refused, and the cause is named") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  for (const double bad : {std::numeric_limits<double>::quiet_NaN(), infinity, -1e-300}) {
    KRNG_CHECK_INVALID("krng::Discrete: weights must be finite and not negative", Choice{1, bad});
    KRNG_CHECK_INVALID("krng::PiecewiseLinear: densities must be", Line({0, 1}, {1, bad}));
  }
  KRNG_CHECK_INVALID("must not be empty", Choice(std::vector<double>()));
  KRNG_CHECK_INVALID("must not all be zero", Choice{0, 0});
  using Narrow = krng::Discrete<std::uint8_t, Host>;
  CHECK(Narrow(std::vector<double>(256, 1))(ScriptedEngine({ones})) == 255);
  KRNG_CHECK_INVALID("more weights than Int has values", Narrow(std::vector<double>(257, 1)));
  KRNG_CHECK_INVALID("variance must be at most", krng::tabulate(krng::Poisson<std::int64_t>{1e11}));
  KRNG_CHECK_INVALID("never given a table", Choice()(ScriptedEngine()));
  KRNG_CHECK_INVALID("never given a table", Line()(ScriptedEngine()));

  KRNG_CHECK_INVALID("from 2 to 2^30 knots; got 1", Line({0}, {1}));
  KRNG_CHECK_INVALID("as many densities as knots", Line({0, 1, 2}, {1, 1}));
  KRNG_CHECK_INVALID("knots must be finite", Line({0, infinity}, {1, 1}));
  KRNG_CHECK_INVALID("knots must not decrease; got 1", Line({0, 2, 1}, {1, 1, 1}));
  KRNG_CHECK_INVALID("difference overflows", Line({-3e38, 3e38}, {1, 1}));
  KRNG_CHECK_INVALID("must not be zero", Line({0, 1}, {0, 0}));
  KRNG_CHECK_INVALID("must not be zero", Line({1, 1}, {1, 1}));
}

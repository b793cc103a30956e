// What a fill with krng::per_element refuses: wrong shapes, and bad parameters.
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/per_element.hpp>
#include <krng/distributions.hpp>
#include <limits>
#include <string>

#include "appetites.hpp"
#include "per_element_reference.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Host = Kokkos::DefaultHostExecutionSpace;

TEMPLATE_LIST_TEST_CASE("a wrong shape is refused before the launch", "", Spaces) {
  const Source source(9);
  const auto out = block<TestType, LayoutRight>({2, 3, 4});
  const auto right = block<TestType, LayoutRight>({2, 3, 4});
  for (const Extents& n : {Extents{1, 3, 4}, Extents{2, 3, 5}, Extents{2, 4, 3}, Extents{}}) {
    CAPTURE(n);
    const auto wrong = block<TestType, LayoutRight>(n);
    KRNG_CHECK_INVALID("krng", krng::fill(out, source, per_element<Normal<double>>(wrong, right)));
    KRNG_CHECK_INVALID("krng", krng::fill(out, source, per_element<Normal<double>>(right, wrong)));
    KRNG_CHECK_INVALID("krng", krng::fill(wrong, source, per_element<Normal<double>>(out, out)));
  }
  // In a window, the parameters have the View's shape and not that of the whole array.
  const auto whole = block<TestType, LayoutRight>({2, 3, 8});
  KRNG_CHECK_INVALID("krng", krng::fill(out, Streams(4), per_element<Normal<double>>(whole, whole),
                                        Window<3>{{0, 0, 4}, {2, 3, 8}}));
  KRNG_CHECK_INVALID("krng", krng::fill(out, Streams(4), per_element<Normal<double>>(right, right),
                                        Window<3>{{0, 0, 5}, {2, 3, 8}}));
  CHECK(holds(out, std::vector<double>(out.size())));
  CHECK(source.step() == 0);
}

/// Puts one bad value among good ones, as the last parameter, and fills in place.
template <class Distribution, class T, class... Leading>
void check_bad_value(T bad, const Leading&... leading) {
  const std::string message = error_of([&] { static_cast<void>(Distribution(leading..., bad)); });
  REQUIRE(message != "no error");
  const Source source(9);
  on_each_simd_path([&] {
    for (const std::size_t place : {std::size_t{0}, std::size_t{2049}, longest - 1}) {
      CAPTURE(place);
      std::vector<T> values(longest, 1);
      values[place] = bad;
      const auto x = argument<Host>(values, longest);
      KRNG_CHECK_INVALID(message, krng::fill(x, source, per_element<Distribution>(leading..., x)));
      CHECK(holds(x, values));
    }
  });
  CHECK(source.step() == 0);
}

TEST_CASE("on the host a bad value throws the constructor's error, and nothing is written") {
  using Limits = std::numeric_limits<double>;
  for (const double bad : {-1.0, Limits::quiet_NaN(), Limits::infinity(), 1e308}) {
    check_bad_value<Normal<double>>(bad, 0.0);
    check_bad_value<Poisson<int>>(bad);
  }
  check_bad_value<Poisson<int>>(3e9);
  check_bad_value<Gamma<float>>(-0.5F);
  check_bad_value<Uniform<float>>(-2.0F, -1.0F);
  check_bad_value<UniformInt<std::uint32_t>>(0U, 1U);
}

TEST_CASE("on the host a bad scalar throws too") {
  const Source source(9);
  const Kokkos::View<double*, Host> x("x", 33);
  KRNG_CHECK_INVALID("krng::Normal: sigma must be",
                     krng::fill(x, source, per_element<Normal<double>>(x, -1.0)));
  CHECK(holds(x, std::vector<double>(33)));
  CHECK(source.step() == 0);
}

TEMPLATE_LIST_TEST_CASE("the gaps of a parameter are not taken for bad values", "", Spaces) {
  const Extents n{5, 7, 9};
  const auto rates = mixture<double>({0.5, 3});
  const auto x = holding(block<TestType, LayoutStride>(n), rates);  // a rate of 0 would be refused
  krng::fill(x, Streams(4), per_element<Exponential<double>>(x));
  CHECK(holds(x, own_elements<Exponential<double>>(Streams(4), 0, x.size(), rates)));
}

}  // namespace
}  // namespace krng::test

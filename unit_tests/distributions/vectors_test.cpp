// The distributions of real vectors. Their goodness of fit is tested in fit/.
#include <cmath>
#include <krng/distributions.hpp>
#include <krng/streams/streams.hpp>
#include <limits>

#include "support/errors.hpp"
#include "support/scripted_engine.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

template <class T, std::size_t N>
long double squared_length(const Kokkos::Array<T, N>& point) {
  long double sum = 0;
  for (std::size_t i = 0; i < N; ++i) sum += static_cast<long double>(point[i]) * point[i];
  return sum;
}

TEMPLATE_TEST_CASE("directions have length 1, and points lie inside", "", float, double) {
  using T = TestType;
  const long double slack = 8 * std::numeric_limits<T>::epsilon();
  Generator generator = Streams(1)(0);
  int wrong = 0;
  for (int i = 0; i < 20'000; ++i) {
    // The same word gives the direction and the radius, so the extremes come together.
    const std::uint64_t word = detail::next_word<std::uint64_t>(generator) >> (i % 64);
    ConstantEngine<std::uint64_t> engine{i % 3 == 0 ? word : ~word};
    wrong += !(std::fabs(squared_length(OnCircle<T>{}(engine)) - 1) < slack);
    wrong += !(std::fabs(squared_length(OnSphere<T>{}(engine)) - 1) < slack);
    wrong += !(squared_length(InBall<T, 2>{}(engine)) < 1);
    wrong += !(squared_length(InBall<T, 3>{}(engine)) < 1);
  }
  CHECK(wrong == 0);
}

TEMPLATE_TEST_CASE("Dirichlet shares sum to 1, however small the alphas", "", float, double) {
  using T = TestType;
  Generator generator = Streams(2)(0);
  for (const T unit : {T(1e-36), T(1e-3), T(1), T(1e28)}) {
    const Dirichlet<T, 4> dirichlet({unit, 0, 3 * unit, 4 * unit});
    double mean = 0;
    int wrong = 0;
    for (int i = 0; i < 10'000; ++i) {
      const auto x = dirichlet(generator);
      mean += x[2] / 10'000;
      wrong +=
          x[1] != 0 || !(std::fabs(x[0] + x[2] + x[3] - 1) < 4 * std::numeric_limits<T>::epsilon());
    }
    CHECK(wrong == 0);
    CHECK(std::fabs(mean - 0.375) < 0.025);
  }
}

TEST_CASE("bad alphas are named") {
  KRNG_CHECK_INVALID("each alpha must be from 0 to 1e29; got -1", Dirichlet<double, 2>({1, -1}));
  KRNG_CHECK_INVALID("must not be all 0", Dirichlet<double, 2>({0, 0}));
}

}  // namespace
}  // namespace krng::test

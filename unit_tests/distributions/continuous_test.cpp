// The edges of the continuous distributions. Their goodness of fit is tested in fit/.
#include <cmath>
#include <krng/distributions.hpp>
#include <krng/streams/streams.hpp>
#include <limits>

#include "extremes.hpp"
#include "support/errors.hpp"
#include "support/scripted_engine.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

template <class T>
double mean_of(const Sampler<T>& sampler) {
  ScriptedEngine engine;
  double sum = 0;
  for (int i = 0; i < 100'000; ++i) sum += sampler(engine);
  return sum / 100'000;
}

TEMPLATE_TEST_CASE("no words lead outside the support, at the edges of the domain", "", float,
                   double) {
  using T = TestType;
  constexpr bool is_float = sizeof(T) == 4;
  constexpr T tiny = std::numeric_limits<T>::min();
  constexpr T huge = std::numeric_limits<T>::max();
  CHECK(stays_in<T>(tiny, huge, LogNormal<T>{0, is_float ? 12.85 : 74.5}));
  CHECK(stays_in<T>(-huge, huge, Cauchy<T>{0, huge / T(is_float ? 1.41e9 : 5.91e18)}));
  CHECK(stays_in<T>(-huge, huge, StudentT<T>{is_float ? 0.26 : 0.064}));
  CHECK(stays_in<T>(-10, 10, StudentT<T>{1e20}));
  CHECK(stays_in<T>(0, huge, Weibull<T>{is_float ? 0.036 : 0.0054, 1}));
  CHECK(stays_in<T>(1, huge, Pareto<T>{is_float ? 0.26 : 0.064, 1}));
  CHECK(stays_in<T>(T(0.3), 1, Pareto<T>{huge, 0.3}));
  CHECK(stays_in<T>(tiny, huge, Rayleigh<T>{}));
  CHECK(stays_in<T>(tiny, huge, Maxwell<T>{huge / 15}));
  CHECK(stays_in<T>(tiny, huge, InverseGaussian<T>{1, 1.1e-15}));
  CHECK(stays_in<T>(1, 1, InverseGaussian<T>{1, huge}));
  CHECK(stays_in<T>(T(-1.1), T(0.3), Triangular<T>{-1.1, 0.3, 0.3}));
  CHECK(stays_in<T>(T(-1.1), T(0.3), Triangular<T>{-1.1, -1.1, 0.3}));
  CHECK(stays_in<T>(0, huge, Gamma<T>{tiny}));
  CHECK(stays_in<T>(0, huge, Gamma<T>{1, huge / 103}));
  CHECK(stays_in<T>(0, huge, Gamma<T>{1e29}));
  CHECK(stays_in<T>(-huge, 10, LogGamma<T>{is_float ? 1e-29 : 1e-300}));
  CHECK(stays_in<T>(0, 1, Beta<T>{tiny, tiny}));
  CHECK(stays_in<T>(0, 1, Beta<T>{tiny, 1e29}));
  CHECK(stays_in<T>(0, 1, Beta<T>{1, 1}));
  for (const T kappa : {T(0), T(1), T(1e20)}) {
    CHECK(stays_in<T>(-T(M_PI), T(M_PI), VonMises<T>{2 * M_PI, kappa}));
    CHECK(stays_in<T>(-T(M_PI), T(M_PI), VonMises<T>{-M_PI, kappa}));
  }
  CHECK(stays_in<T>(-10, 10, TruncatedNormal<T>{0, 1, T(-infinity), T(infinity)}));
  CHECK(stays_in<T>(T(0.1), T(0.3), TruncatedNormal<T>{0, 1e30, 0.1, 0.3}));
  CHECK(stays_in<T>(T(1e30), huge, TruncatedNormal<T>{-1e30, tiny, 1e30, T(infinity)}));
  CHECK(stays_in<T>(-101, -100, TruncatedNormal<T>{0, 1, -101, -100}));
}

TEMPLATE_TEST_CASE("tails use the whole word", "", float, double) {
  using T = TestType;
  const double bits = 8 * sizeof(T);
  const double reach = (bits + 1) * std::log(2.0);
  const auto reaches = [](double value, const Sampler<T>& sampler) {
    return std::fabs(extremes(sampler).second / value - 1) < 1e-5;
  };
  CHECK(reaches(reach, Logistic<T>{}));
  CHECK(reaches(reach, Gumbel<T>{}));
  CHECK(reaches(reach, Weibull<T>{}));
  CHECK(reaches(bits * std::log(2.0), Laplace<T>{}));
  CHECK(reaches(std::sqrt(2 * reach), Rayleigh<T>{}));
  CHECK(reaches(std::exp2(bits + 1), Pareto<T>{}));
  CHECK(reaches(std::exp2(bits) / M_PI, Cauchy<T>{}));
}

TEMPLATE_TEST_CASE("degenerate parameters give the exact answer", "", float, double) {
  using T = TestType;
  const auto is_always = [](T value, const Sampler<T>& sampler) {
    return stays_in<T>(value, value, sampler);
  };
  CHECK(is_always(0, Gamma<T>{0, 1}));
  CHECK(is_always(0, Gamma<T>{2, 0}));
  CHECK(is_always(0, ChiSquared<T>{0}));
  CHECK(is_always(0, Beta<T>{0, 1e-30}));
  CHECK(is_always(1, Beta<T>{3, 0}));
  CHECK(is_always(1, LogNormal<T>{0, 0}));
  CHECK(is_always(3, Cauchy<T>{3, 0}));
  CHECK(is_always(3, Laplace<T>{3, 0}));
  CHECK(is_always(3, Logistic<T>{3, 0}));
  CHECK(is_always(3, Gumbel<T>{3, 0}));
  CHECK(is_always(0, Weibull<T>{1e-30, 0}));
  CHECK(is_always(0, Rayleigh<T>{0}));
  CHECK(is_always(0, Maxwell<T>{0}));
  CHECK(is_always(3, Triangular<T>{3, 3, 3}));
  CHECK(is_always(3, TruncatedNormal<T>{0, 1, 3, 3}));
  CHECK(is_always(3, TruncatedNormal<T>{3, 0, 1, 5}));
  CHECK(is_always(1, TruncatedNormal<T>{-3, 0, 1, 5}));
}

TEMPLATE_TEST_CASE("a beta is the first share of a Dirichlet, bit for bit", "", float, double) {
  using T = TestType;
  const T shapes[] = {0, std::numeric_limits<T>::min(), T(1e-3), 0.5, 1, 2.5, T(1e29)};
  for (const T a : shapes) {
    for (const T b : shapes) {
      if (a == 0 && b == 0) continue;
      const Beta<T> beta(a, b);
      const Dirichlet<T, 2> shares({a, b});
      Philox4x32 one;
      Philox4x32 other;
      int wrong = 0;
      for (int i = 0; i < 200; ++i) wrong += beta(one) == shares(other)[0] ? 0 : 1;
      INFO(a << ", " << b);
      CHECK(wrong == 0);
      CHECK(one == other);
    }
  }
}

TEST_CASE("tiny shapes put a beta at its ends, and a gamma below the smallest double") {
  CHECK(mean_of<double>(Beta<double>{1e-49, 1e-40}) == 0);
  CHECK(std::fabs(mean_of<double>(Beta<double>{1e-4, 1e-4}) - 0.5) < 0.008);
  CHECK(std::fabs(mean_of<double>(Beta<double>{1e-300, 3e-300}) - 0.25) < 0.007);
  CHECK(std::fabs(mean_of<float>(Beta<float>{3e-37F, 1e-37F}) - 0.75) < 0.007);
  CHECK(std::fabs(mean_of<double>(LogGamma<double>{0.001}) + 1000.58) < 16);
  CHECK(std::fabs(mean_of<float>(LogGamma<float>{0.001F}) + 1000.58) < 16);
}

TEMPLATE_TEST_CASE("a normal truncated far out has the right mean", "", float, double) {
  using T = TestType;
  CHECK(std::fabs(mean_of<T>(TruncatedNormal<T>{0, 1, 5.5, 1e6}) - 5.67141) < 2.7e-3);
  CHECK(std::fabs(mean_of<T>(TruncatedNormal<T>{0, 1, 10, 11}) - 10.09807) < 1.6e-3);
  CHECK(std::fabs(mean_of<T>(TruncatedNormal<T>{0, 1, 100, 101}) - 100.01) < 1.6e-4);
  CHECK(std::fabs(mean_of<T>(TruncatedNormal<T>{-1e20, 1, 0, 1}) * 1e20 - 1) < 0.016);
}

TEST_CASE("an engine that is stuck gives an error, not a hang") {
  KRNG_CHECK_INVALID("the engine is not random",
                     UniformInt<int>{0, 99}(ConstantEngine<std::uint32_t>{0}));
  KRNG_CHECK_INVALID("the engine is not random",
                     TruncatedNormal<float>{0, 1, 1, 3}(ConstantEngine<std::uint32_t>{0}));
}

TEST_CASE("each bad parameter is named") {
  for (const double bad : {not_a_number, infinity, -1.0}) {
    KRNG_CHECK_INVALID("Gamma: shape", Gamma<>{bad, 1});
    KRNG_CHECK_INVALID("Gamma: scale", Gamma<>{1, bad});
    KRNG_CHECK_INVALID("LogGamma: shape", LogGamma<>{bad, 1});
    KRNG_CHECK_INVALID("LogGamma: scale", LogGamma<>{1, bad});
    KRNG_CHECK_INVALID("ChiSquared: n", ChiSquared<>{bad});
    KRNG_CHECK_INVALID("Beta: a", Beta<>{bad, 1});
    KRNG_CHECK_INVALID("Beta: b", Beta<>{1, bad});
    KRNG_CHECK_INVALID("LogNormal: sigma", LogNormal<>{0, bad});
    KRNG_CHECK_INVALID("TruncatedNormal: sigma", TruncatedNormal<>{0, bad, 0, 1});
    KRNG_CHECK_INVALID("StudentT: n", StudentT<>{bad});
    KRNG_CHECK_INVALID("Cauchy: scale", Cauchy<>{0, bad});
    KRNG_CHECK_INVALID("Weibull: shape", Weibull<>{bad, 1});
    KRNG_CHECK_INVALID("Weibull: scale", Weibull<>{1, bad});
    KRNG_CHECK_INVALID("Laplace: scale", Laplace<>{0, bad});
    KRNG_CHECK_INVALID("Gumbel: scale", Gumbel<>{0, bad});
    KRNG_CHECK_INVALID("Logistic: scale", Logistic<>{0, bad});
    KRNG_CHECK_INVALID("Pareto: shape", Pareto<>{bad, 1});
    KRNG_CHECK_INVALID("Pareto: scale", Pareto<>{1, bad});
    KRNG_CHECK_INVALID("Rayleigh: sigma", Rayleigh<>{bad});
    KRNG_CHECK_INVALID("Triangular: mode", Triangular<>{0, bad, 1});
    KRNG_CHECK_INVALID("Triangular: hi", Triangular<>{0, 0, bad});
    KRNG_CHECK_INVALID("VonMises: kappa", VonMises<>{0, bad});
    KRNG_CHECK_INVALID("InverseGaussian: mean", InverseGaussian<>{bad, 1});
    KRNG_CHECK_INVALID("InverseGaussian: shape", InverseGaussian<>{1, bad});
    KRNG_CHECK_INVALID("Maxwell: sigma", Maxwell<>{bad});
  }
  for (const double bad : {not_a_number, infinity}) {
    KRNG_CHECK_INVALID("LogNormal: mu", LogNormal<>{bad, 1});
    KRNG_CHECK_INVALID("TruncatedNormal: mean", TruncatedNormal<>{bad, 1, 0, 1});
    KRNG_CHECK_INVALID("TruncatedNormal: lo", TruncatedNormal<>{0, 1, bad, infinity});
    KRNG_CHECK_INVALID("TruncatedNormal: hi", TruncatedNormal<>{0, 1, -infinity, -bad});
    KRNG_CHECK_INVALID("Cauchy: location", Cauchy<>{bad, 1});
    KRNG_CHECK_INVALID("Laplace: mean", Laplace<>{bad, 1});
    KRNG_CHECK_INVALID("Gumbel: location", Gumbel<>{bad, 1});
    KRNG_CHECK_INVALID("Logistic: mean", Logistic<>{bad, 1});
    KRNG_CHECK_INVALID("Triangular: lo", Triangular<>{bad, 0, 1});
    KRNG_CHECK_INVALID("VonMises: mu", VonMises<>{bad, 1});
  }
  KRNG_CHECK_INVALID("hi must not be less than lo; got 1", TruncatedNormal<>{0, 1, 2, 1});
  KRNG_CHECK_INVALID("must not both be 0", Beta<>{0, 0});
}

TEST_CASE("parameters with which a value could overflow are refused") {
  KRNG_CHECK_INVALID("could overflow", Gamma<float>{10, 1e37F});
  KRNG_CHECK_INVALID("could overflow", LogNormal<float>{0, 13});
  KRNG_CHECK_INVALID("could overflow", Cauchy<float>{0, 1e30F});
  KRNG_CHECK_INVALID("could overflow", Weibull<float>{0.03F, 1});
  KRNG_CHECK_INVALID("could overflow", Pareto<float>{0.25F, 1});
  // The largest values would be 1e1637 and 1e1343. Under flush-to-zero these scales are 0.
  if (detail::Real<double>(1e-320) > 0) {
    KRNG_CHECK_INVALID("could overflow", Pareto<double>{0.01, 1e-320});
    KRNG_CHECK_INVALID("could overflow", Weibull<double>{0.001, 1e-311});
  }
  KRNG_CHECK_INVALID("could overflow", InverseGaussian<float>{1e30F, 1e20F});
  KRNG_CHECK_INVALID("n must be from 0.26", StudentT<float>{0.2F});
  KRNG_CHECK_INVALID("hi - lo must be finite", Triangular<float>{-3e38F, 0, 3e38F});
}

template <class Space>
struct PerItem {
  Kokkos::View<double*, Space> out{"out", 1000};

  KOKKOS_FUNCTION static double value(std::int64_t i) {
    Generator generator = Streams(3)(i);
    const double p = static_cast<double>(i) / 64;
    const double gamma = Gamma<double>{p}(generator);
    const double beta = Beta<double>{gamma, 0.5}(generator);
    const double angle = VonMises<double>{beta, p}(generator);
    return TruncatedNormal<double>{angle, gamma, beta, 2}(generator);
  }
  KOKKOS_FUNCTION void operator()(std::int64_t i) const { out(i) = value(i); }
};

TEMPLATE_LIST_TEST_CASE("parameters per item give the host's bits in a kernel", "", Spaces) {
  const PerItem<TestType> kernel;
  Kokkos::parallel_for(Range<TestType>(0, 1000), kernel);
  std::vector<double> expected(1000);
  for (int i = 0; i < 1000; ++i) expected[i] = kernel.value(i);
  CHECK(same_bits(to_vector(kernel.out), expected));
}

}  // namespace
}  // namespace krng::test

// Every distribution gives back the parameters that it was given, to the bit.
#include <Kokkos_Core.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <krng/distributions.hpp>
#include <tuple>
#include <vector>

namespace krng::test {
namespace {

/// Whether the members of a distribution return the parameters that it was made from.
template <class Distribution, class... Given, class... Members>
bool gives_back(const std::tuple<Given...>& given, Members... members) {
  const auto distribution = std::make_from_tuple<Distribution>(given);
  return std::tuple((distribution.*members)()...) == given;
}

template <class View>
std::vector<double> values_of(const View& view) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  return {host.data(), host.data() + host.size()};
}

TEMPLATE_TEST_CASE("a real distribution gives back its parameters", "", float, double) {
  using T = TestType;
  const T x = 6.1F;  // beyond pi, and changed by a round trip through a reciprocal or a root
  const T y = static_cast<T>(7.3);
  const std::tuple one(y);
  const std::tuple two(x, y);
  CHECK(gives_back<Uniform<T>>(two, &Uniform<T>::a, &Uniform<T>::b));
  CHECK(gives_back<Normal<T>>(two, &Normal<T>::mean, &Normal<T>::sigma));
  CHECK(gives_back<LogNormal<T>>(two, &LogNormal<T>::mu, &LogNormal<T>::sigma));
  CHECK(gives_back<Cauchy<T>>(two, &Cauchy<T>::location, &Cauchy<T>::scale));
  CHECK(gives_back<Laplace<T>>(two, &Laplace<T>::mean, &Laplace<T>::scale));
  CHECK(gives_back<Logistic<T>>(two, &Logistic<T>::mean, &Logistic<T>::scale));
  CHECK(gives_back<Gumbel<T>>(two, &Gumbel<T>::location, &Gumbel<T>::scale));
  CHECK(gives_back<Weibull<T>>(two, &Weibull<T>::shape, &Weibull<T>::scale));
  CHECK(gives_back<Pareto<T>>(two, &Pareto<T>::shape, &Pareto<T>::scale));
  CHECK(gives_back<Gamma<T>>(two, &Gamma<T>::shape, &Gamma<T>::scale));
  CHECK(gives_back<LogGamma<T>>(two, &LogGamma<T>::shape, &LogGamma<T>::scale));
  CHECK(gives_back<Beta<T>>(two, &Beta<T>::a, &Beta<T>::b));
  CHECK(gives_back<VonMises<T>>(two, &VonMises<T>::mu, &VonMises<T>::kappa));
  CHECK(gives_back<InverseGaussian<T>>(two, &InverseGaussian<T>::mean, &InverseGaussian<T>::shape));
  CHECK(gives_back<Exponential<T>>(one, &Exponential<T>::rate));
  CHECK(gives_back<Rayleigh<T>>(one, &Rayleigh<T>::sigma));
  CHECK(gives_back<Maxwell<T>>(one, &Maxwell<T>::sigma));
  CHECK(gives_back<StudentT<T>>(one, &StudentT<T>::n));
  CHECK(gives_back<ChiSquared<T>>(one, &ChiSquared<T>::n));
  CHECK(gives_back<FluxMaxwell<T>>(two, &FluxMaxwell<T>::drift, &FluxMaxwell<T>::sigma));
  CHECK(gives_back<Watt<T>>(two, &Watt<T>::a, &Watt<T>::b));
  CHECK(gives_back<MaxwellJuttner<T>>(one, &MaxwellJuttner<T>::theta));
  CHECK(gives_back<Planck<T>>(one, &Planck<T>::temperature));
  CHECK(HenyeyGreenstein<T>(1 / y).g() == 1 / y);
  CHECK(DriftingJuttner<T>(x, {{0, y, 0}}).theta() == x);
  CHECK(DriftingJuttner<T>(x, {{0, y, 0}}).drift()[1] == y);
  CHECK(CosineLaw<T>(0, -4, 0).normal()[1] == -1);
  CHECK(OnCone<T>(4, 0, 0, 1 / y).axis()[0] == 1);
  CHECK(OnCone<T>(4, 0, 0, 1 / y).cosine() == 1 / y);
  using Power = PowerLaw<T>;
  CHECK(gives_back<Power>(std::tuple(-y, x, y), &Power::exponent, &Power::lo, &Power::hi));
  using Triangle = Triangular<T>;
  CHECK(gives_back<Triangle>(std::tuple(-y, x, y), &Triangle::lo, &Triangle::mode, &Triangle::hi));
  using Cut = TruncatedNormal<T>;
  CHECK(gives_back<Cut>(std::tuple(x, y, -x, -x / 2), &Cut::mean, &Cut::sigma, &Cut::lo, &Cut::hi));
  CHECK(Dirichlet<T, 2>(Kokkos::Array<T, 2>{{x, y}}).alpha()[1] == y);
  CHECK(Exponential<T>().rate() == 1);
  CHECK(Uniform<T>().b() == 1);

  using Z = Kokkos::complex<T>;
  CHECK(gives_back<Uniform<Z>>(std::tuple(Z(-x, -y), Z(y, x)), &Uniform<Z>::a, &Uniform<Z>::b));
  CHECK(gives_back<Normal<Z>>(std::tuple(Z(-x, x), y), &Normal<Z>::mean, &Normal<Z>::sigma));
}

TEST_CASE("a 16-bit distribution gives back its parameters") {
  using Half = Kokkos::Experimental::half_t;
  const Uniform<Half> uniform(Half(-1.5F), Half(2.25F));
  const Normal<Half> normal(Half(-1.5F), Half(2.25F));
  CHECK(static_cast<float>(uniform.a()) == -1.5F);
  CHECK(static_cast<float>(uniform.b()) == 2.25F);
  CHECK(static_cast<float>(normal.mean()) == -1.5F);
  CHECK(static_cast<float>(normal.sigma()) == 2.25F);
}

TEST_CASE("a distribution of integers gives back its parameters") {
  using Wide = UniformInt<std::int64_t>;
  CHECK(gives_back<Wide>(std::tuple(INT64_MIN, INT64_MAX), &Wide::lo, &Wide::hi));
  CHECK(gives_back<UniformInt<short>>(std::tuple(-7, -3), &UniformInt<short>::lo,
                                      &UniformInt<short>::hi));
  for (const double p : {0.0, 1e-300, 0.3, 1.0}) CHECK(Bernoulli(p).p() == p);
  CHECK(Poisson<>(7.3).mean() == 7.3);
  CHECK(Geometric<>(0.3).p() == 0.3);
  CHECK(gives_back<Binomial<>>(std::tuple(73, 0.7), &Binomial<>::n, &Binomial<>::p));
  for (const double k : {0.0, 7.3}) {
    using Failures = NegativeBinomial<>;
    CHECK(gives_back<Failures>(std::tuple(k, 0.3), &Failures::k, &Failures::p));
  }
  const Multinomial<int, 2> counts(73, {{0.1, 5}});
  CHECK(counts.n() == 73);
  CHECK(counts.weights()[0] == 0.1);
}

TEST_CASE("a table gives back what it was made from") {
  const std::vector<double> knots{-1, 0.5, 3};
  const std::vector<double> heights{0.1, 0, 7};
  const Discrete<int> choice(heights);
  CHECK(values_of(choice.weights()) == heights);
  CHECK(choice.first() == 0);
  const PiecewiseLinear<float> line(knots, heights);
  CHECK(values_of(line.knots()) == knots);
  CHECK(values_of(line.densities()) == heights);

  // Two fair trials give 0, 1 and 2 in the ratio 1 : 2 : 1, and a sure thing gives only n.
  const std::vector<double> ratios = values_of(tabulate(Binomial<>(2, 0.5)).weights());
  CHECK(ratios == std::vector<double>{ratios[0], 2 * ratios[0], ratios[0]});
  CHECK(tabulate(Binomial<>(9, 1)).first() == 9);
}

}  // namespace
}  // namespace krng::test

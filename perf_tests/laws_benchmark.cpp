// fill on one thread of a CPU, for each distribution that NumPy or MKL has too. The uniform and the
// normal are in fill_benchmark.cpp. numpy_peer.py has NumPy's side of each row, under the same
// name.
//
// Where krng is slow, and why:
//
// - CPU: doubles from one uniform (uniform, exponential, Rayleigh, Gumbel, Weibull) and the
//   geometric. Each value takes 64 bits of Philox, which is twice what MKL takes, and costs more
//   than 64 bits of NumPy's PCG64. A Weibull also takes two logarithms and an exponential. Use
//   float where it is enough.
// - CPU: beta, and chi-squared with one degree of freedom. A beta is made from two gammas, and a
//   chi-squared from one. Each shape below 1 adds a logarithm, and the first an exponential.
//   Another method would change the values that a seed gives. For that chi-squared, square a
//   normal.
// - CPU: integers below 10^9 beside MKL. A rejected word sends its lane to a second Philox block.
//   That is the price of having no bias. Use a range that divides 2^32 more evenly.
#include <krng/krng.hpp>
#include <numeric>
#include <string>
#include <vector>

#include "fills.hpp"

namespace krng::perf::laws_benchmark {
namespace {

/// `aim` is the ratio to MKL. A fill of doubles also gets a row that counts the words it consumes.
template <class Distribution, class T = typename Distribution::result_type>
void add(const std::string& work, const Distribution& distribution,
         const std::vector<MklMethod>& methods = {}, double aim = mkl_aim<T>) {
  add_cpu_peers<T>(fill_group<Host>(work, distribution), methods, aim);
  if constexpr (std::is_same_v<T, double>) add_word_rates(work, distribution, methods);
}

void add_beta(const std::string& parameters, double a, double b) {
  const std::string work = "beta(" + parameters + ") double";
  const std::vector<MklMethod> methods{KRNG_MKL(vdRngBeta, BETA_CJA, a, b, 0, 1)};
  add_cpu_peers<double>(fill_group<Host>(work, Beta<>{a, b}), methods, no_aim, 4);
  add_word_rates(work, Beta<>{a, b}, methods);
}

void add_reals_from_fixed_words() {
  add("exponential float", Exponential<float>{},
      {KRNG_MKL(vsRngExponential, EXPONENTIAL_ICDF, 0, 1)}, no_aim);
  add("exponential double", Exponential<>{}, {KRNG_MKL(vdRngExponential, EXPONENTIAL_ICDF, 0, 1)});
  add("log-normal float", LogNormal<float>{},
      {KRNG_MKL(vsRngLognormal, LOGNORMAL_BOXMULLER2, 0, 1, 0, 1),
       KRNG_MKL(vsRngLognormal, LOGNORMAL_ICDF, 0, 1, 0, 1)});
  add("log-normal double", LogNormal<>{},
      {KRNG_MKL(vdRngLognormal, LOGNORMAL_BOXMULLER2, 0, 1, 0, 1),
       KRNG_MKL(vdRngLognormal, LOGNORMAL_ICDF, 0, 1, 0, 1)});
  add("Cauchy float", Cauchy<float>{}, {KRNG_MKL(vsRngCauchy, CAUCHY_ICDF, 0, 1)});
  add("Cauchy double", Cauchy<>{}, {KRNG_MKL(vdRngCauchy, CAUCHY_ICDF, 0, 1)});
  add("Laplace double", Laplace<>{}, {KRNG_MKL(vdRngLaplace, LAPLACE_ICDF, 0, 1)});
  add("logistic double", Logistic<>{});
  add("Gumbel double", Gumbel<>{}, {KRNG_MKL(vdRngGumbel, GUMBEL_ICDF, 0, 1)});
  add("Weibull(1.5) double", Weibull<>{1.5}, {KRNG_MKL(vdRngWeibull, WEIBULL_ICDF, 1.5, 0, 1)});
  add("Pareto(3) double", Pareto<>{3});
  add("Rayleigh double", Rayleigh<>{}, {KRNG_MKL(vdRngRayleigh, RAYLEIGH_ICDF, 0, 1)});
  add("triangular double", Triangular<>{0, 0.3, 1});
  add("Student's t(5) double", StudentT<>{5});
  add("Wald(1, 2) double", InverseGaussian<>{1, 2});
}

void add_reals_by_rejection() {
  add("gamma(0.5) float", Gamma<float>{0.5}, {KRNG_MKL(vsRngGamma, GAMMA_GNORM, 0.5, 0, 1)});
  add("gamma(2.5) float", Gamma<float>{2.5}, {KRNG_MKL(vsRngGamma, GAMMA_GNORM, 2.5, 0, 1)});
  add("gamma(0.5) double", Gamma<>{0.5}, {KRNG_MKL(vdRngGamma, GAMMA_GNORM, 0.5, 0, 1)});
  add("gamma(2.5) double", Gamma<>{2.5}, {KRNG_MKL(vdRngGamma, GAMMA_GNORM, 2.5, 0, 1)});
  add("chi-squared(1) double", ChiSquared<>{1}, {KRNG_MKL(vdRngChiSquare, CHISQUARE_CHI2GAMMA, 1)});
  add("chi-squared(5) double", ChiSquared<>{5}, {KRNG_MKL(vdRngChiSquare, CHISQUARE_CHI2GAMMA, 5)});
  add_beta("0.5, 0.5", 0.5, 0.5);
  add_beta("2, 5", 2, 5);
  add_beta("0.3, 40", 0.3, 40);
  add("von Mises(0.2) double", VonMises<>{0, 0.2});
  add("von Mises(4) double", VonMises<>{0, 4});
  add("Dirichlet(0.5, 0.5, 0.5, 0.5) double", Dirichlet<double, 4>({0.5, 0.5, 0.5, 0.5}));
  add("Dirichlet(2, 3, 4, 5) double", Dirichlet<double, 4>({2, 3, 4, 5}));
}

void add_integers() {
  add("int32 below 1000", UniformInt<>{0, 999}, {KRNG_MKL(viRngUniform, UNIFORM_STD, 0, 1000)});
  add("int32 below 10^9", UniformInt<>{0, 999'999'999},
      {KRNG_MKL(viRngUniform, UNIFORM_STD, 0, 1'000'000'000)});
  // MKL writes an int for each bool, and those must stay in the cache too.
  add_cpu_peers<bool>(fill_group<Host>("Bernoulli(0.3)", Bernoulli{0.3}, fill_length<Host, int>),
                      {KRNG_MKL(viRngBernoulli, BERNOULLI_ICDF, 0.3)}, mkl_aim<bool>);
  for (const int mean : {3, 30, 1000}) {  // MKL's other method, POISNORM, is an approximation
    add("Poisson(" + std::to_string(mean) + ")", Poisson<>(mean),
        {KRNG_MKL(viRngPoisson, POISSON_PTPE, mean)});
  }
  for (const int n : {100, 10000}) {
    add("binomial(" + std::to_string(n) + ", 0.3)", Binomial<>{n, 0.3},
        {KRNG_MKL(viRngBinomial, BINOMIAL_BTPE, n, 0.3)});
  }
  add("geometric(0.2)", Geometric<>{0.2}, {KRNG_MKL(viRngGeometric, GEOMETRIC_ICDF, 0.2)}, no_aim);
  add("negative binomial(5, 0.3)", NegativeBinomial<>{5, 0.3},
      {KRNG_MKL(viRngNegbinomial, NEGBINOMIAL_NBAR, 5, 0.3)}, no_aim);

  static constexpr Kokkos::Array<double, 4> shares{0.125, 0.25, 0.25, 0.375};
  add("multinomial(100), 4 classes", Multinomial<int, 4>(100, shares),
      {KRNG_MKL(viRngMultinomial, MULTINOMIAL_MULTPOISSON, 100, 4, shares.data())}, no_aim);
  std::vector<double> ramp(100);
  std::iota(ramp.begin(), ramp.end(), 1);
  add("choice of 100", Discrete<int, Host>(ramp));
}

/// The largest of three uniforms, as a user would write it.
struct LargestOfThree {
  using result_type = double;

  template <class Engine>
  KOKKOS_FUNCTION double operator()(Engine& engine) const {
    const auto u = draw<3>(Uniform<double>{}, engine);
    return Kokkos::max(u[0], Kokkos::max(u[1], u[2]));
  }
};

struct PlainKernel {
  Streams streams;
  double* out;
  KOKKOS_FUNCTION void operator()(int i) const {
    Generator generator = streams(i);
    out[i] = LargestOfThree{}(generator);
  }
};

void add_users_own() {
  const Group group = fill_group<Host>("a user's own distribution", LargestOfThree{});
  group.add("plain kernel", [length = group.values()] {
    return [length, exec = instance<Host>(), out = buffer<Host, double>(length)] {
      launch(exec, length, PlainKernel{Streams(1), out.data()});
    };
  });
  group.target("krng", "plain kernel", no_aim);
}

const Registration registration([] {
  add_reals_from_fixed_words();
  add_reals_by_rejection();
  add_integers();
  add_users_own();
});

}  // namespace
}  // namespace krng::perf::laws_benchmark

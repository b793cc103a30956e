// The list of distributions. A line here gives a distribution its SIMD kernels, and puts it into
// Python. The tools make their digests, benchmarks and program from the same list, and compile its
// sections in parallel.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_LIST_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_LIST_HPP

#include <cstdint>
#include <krng/distributions/bernoulli.hpp>
#include <krng/distributions/beta.hpp>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/cauchy.hpp>
#include <krng/distributions/chi_squared.hpp>
#include <krng/distributions/cosine_law.hpp>
#include <krng/distributions/detail/listed.hpp>
#include <krng/distributions/detail/plain_types.hpp>
#include <krng/distributions/detail/triangle_sampler.hpp>
#include <krng/distributions/dirichlet.hpp>
#include <krng/distributions/drifting_juttner.hpp>
#include <krng/distributions/exponential.hpp>
#include <krng/distributions/flux_maxwell.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/geometric.hpp>
#include <krng/distributions/gumbel.hpp>
#include <krng/distributions/henyey_greenstein.hpp>
#include <krng/distributions/in_ball.hpp>
#include <krng/distributions/inverse_gaussian.hpp>
#include <krng/distributions/laplace.hpp>
#include <krng/distributions/log_gamma.hpp>
#include <krng/distributions/log_normal.hpp>
#include <krng/distributions/logistic.hpp>
#include <krng/distributions/maxwell.hpp>
#include <krng/distributions/maxwell_juttner.hpp>
#include <krng/distributions/multinomial.hpp>
#include <krng/distributions/negative_binomial.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/on_circle.hpp>
#include <krng/distributions/on_cone.hpp>
#include <krng/distributions/on_sphere.hpp>
#include <krng/distributions/pareto.hpp>
#include <krng/distributions/planck.hpp>
#include <krng/distributions/poisson.hpp>
#include <krng/distributions/power_law.hpp>
#include <krng/distributions/rayleigh.hpp>
#include <krng/distributions/student_t.hpp>
#include <krng/distributions/triangular.hpp>
#include <krng/distributions/truncated_normal.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/distributions/uniform_int.hpp>
#include <krng/distributions/uniform_rotation.hpp>
#include <krng/distributions/von_mises.hpp>
#include <krng/distributions/watt.hpp>
#include <krng/distributions/weibull.hpp>

namespace krng::detail::list {

template <class T>
constexpr auto uniform_int(const char* type) {
  return listed<UniformInt<T>, T, T>("uniform_int", type, "lo,hi");
}

template <class Int>
constexpr auto counts(const char* type) {
  return listed<Poisson<Int>, double>("poisson", type, "mean") +
         listed<Binomial<Int>, Int, double>("binomial", type, "n,p") +
         listed<Geometric<Int>, double>("geometric", type, "p") +
         listed<NegativeBinomial<Int>, double, double>("negative_binomial", type, "k,p");
}

template <class T>
constexpr auto sized_vectors(const char* type) {
  return listed<InBall<T, 2>>("in_disc", type, "") + listed<InBall<T, 3>>("in_ball", type, "") +
         listed<Dirichlet<T, 3>, Kokkos::Array<T, 3>>("dirichlet", type, "alpha0,alpha1,alpha2");
}

template <class Wide, template <class> class Complex>
constexpr auto other_numbers(const char* name, const char* parameters) {
  return listed<Halves<Wide, false>, float, float>(name, "half", parameters) +
         listed<Halves<Wide, true>, float, float>(name, "bhalf", parameters) +
         listed<Complex<float>, float, float>(name, "complex_float", parameters) +
         listed<Complex<double>, double, double>(name, "complex_double", parameters);
}

// clang-format off
inline constexpr auto basic =
    real<Uniform, 2>("uniform", "a,b") +
    real<UniformOpen, 0>("uniform_open", "") +
    real<Normal, 2>("normal", "mean,sigma") +
    real<Exponential, 1>("exponential", "rate") +
    uniform_int<std::int32_t>("int32") + uniform_int<std::uint8_t>("uint8") +
    uniform_int<std::int16_t>("int16") + uniform_int<std::uint32_t>("uint32") +
    uniform_int<std::int64_t>("int64") + uniform_int<std::uint64_t>("uint64");

/// These take a fixed number of words.
inline constexpr auto continuous =
    real<LogNormal, 2>("log_normal", "mu,sigma") +
    real<Cauchy, 2>("cauchy", "location,scale") +
    real<Laplace, 2>("laplace", "mean,scale") +
    real<Logistic, 2>("logistic", "mean,scale") +
    real<Gumbel, 2>("gumbel", "location,scale") +
    real<Weibull, 2>("weibull", "shape,scale") +
    real<Pareto, 2>("pareto", "shape,scale") +
    real<Rayleigh, 1>("rayleigh", "sigma") +
    real<Triangular, 3>("triangular", "lo,mode,hi") +
    real<StudentT, 1>("student_t", "n") +
    real<Maxwell, 1>("maxwell", "sigma") +
    real<InverseGaussian, 2>("inverse_gaussian", "mean,shape");

inline constexpr auto rejection =
    real<Gamma, 2>("gamma", "shape,scale") +
    real<LogGamma, 2>("log_gamma", "shape,scale") +
    real<ChiSquared, 1>("chi_squared", "n") +
    real<Beta, 2>("beta", "a,b") +
    real<TruncatedNormal, 4>("truncated_normal", "mean,sigma,lo,hi") +
    real<VonMises, 2>("von_mises", "mu,kappa");

inline constexpr auto discrete =
    listed<Bernoulli, double>("bernoulli", "bool", "p") +
    counts<std::int64_t>("int64") +
    listed<Multinomial<std::int64_t, 3>, std::int64_t, Kokkos::Array<double, 3>>(
        "multinomial", "int64", "n,w0,w1,w2");

inline constexpr auto vectors =
    real<OnCircle, 0>("on_circle", "") +
    real<OnSphere, 0>("on_sphere", "") +
    real<CosineLaw, 3>("cosine_law", "x,y,z") +
    real<OnCone, 4>("on_cone", "x,y,z,cosine") +
    real<UniformRotation, 0>("uniform_rotation", "") +
    sized_vectors<float>("float") + sized_vectors<double>("double");

inline constexpr auto physics =
    real<FluxMaxwell, 2>("flux_maxwell", "drift,sigma") +
    real<MaxwellJuttner, 1>("maxwell_juttner", "theta") +
    real<DriftingJuttner, 4>("drifting_juttner", "theta,ux,uy,uz") +
    real<Planck, 1>("planck", "temperature") +
    real<Watt, 2>("watt", "a,b") +
    real<PowerLaw, 3>("power_law", "exponent,lo,hi") +
    real<HenyeyGreenstein, 1>("henyey_greenstein", "g");

/// The distributions that a program with Kokkos has in Kokkos' own number types.
inline constexpr auto plain_types =
    other_numbers<Uniform<float>, ComplexUniform>("uniform", "a,b") +
    other_numbers<Normal<float>, ComplexNormal>("normal", "mean,sigma");

/// These have no digests, since a wider type gives the same values.
inline constexpr auto narrow =
    uniform_int<std::int8_t>("int8") + uniform_int<std::uint16_t>("uint16") +
    counts<std::int32_t>("int32");

inline constexpr auto tables =
    listed<AliasTable>("discrete", "int64", "weights") +
    real<TriangleTable, 0>("piecewise_linear", "knots,densities");
// clang-format on

/// The entries that need neither Kokkos' types nor a table, and that have digests.
inline constexpr auto common = basic + continuous + rejection + discrete + vectors + physics;

using All = decltype(common + plain_types + narrow + tables);

}  // namespace krng::detail::list

#endif

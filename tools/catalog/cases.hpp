// The parameters whose digests are frozen, for each of the library's distributions. They lie on
// each side of every point where a method changes, and the first of a row is the default.
#ifndef KRNG_TOOLS_CATALOG_CASES_HPP
#define KRNG_TOOLS_CATALOG_CASES_HPP

#include <map>
#include <string_view>
#include <vector>

namespace krng::catalog {

/// A row is found by "name<type>" if there is such a row, and else by the name.
inline std::map<std::string_view, std::vector<const char*>> frozen_cases() {
  return {
      {"uniform", {"0,1", "-3,5"}},
      {"uniform<float>", {"0,1", "-3,5.1", "1,1.000001", "-3e38,3e38"}},
      {"uniform<double>", {"0,1", "-3,5.1", "1,1.000001", "-3e38,3e38"}},
      {"uniform_open", {""}},
      {"normal", {"0,1", "-3,0.3"}},
      {"exponential", {"1", "0.3"}},
      {"uniform_int<int32>", {"0,99", "-2000000000,1000000000"}},
      {"uniform_int<uint8>", {"0,99"}},
      {"uniform_int<int16>", {"-1000,1000"}},
      {"uniform_int<uint32>", {"0,4294967295"}},
      {"uniform_int<int64>", {"0,99", "-9000000000000000000,4000000000000000000"}},
      {"uniform_int<uint64>", {"0,18446744073709551615"}},
      {"log_normal", {"0,1", "-3,12"}},
      {"cauchy", {"0,1", "-3,0.3"}},
      {"laplace", {"0,1", "-3,0.3"}},
      {"logistic", {"0,1", "-3,0.3"}},
      {"gumbel", {"0,1", "-3,0.3"}},
      {"weibull", {"1.5,1", "0.05,0.3"}},
      {"pareto", {"3,1", "0.27,0.3"}},
      {"rayleigh", {"1", "0.3"}},
      {"triangular", {"0,0.5,1", "-1.1,0,0"}},
      {"student_t", {"5", "0.3", "1e20"}},
      {"maxwell", {"1", "0.3"}},
      {"inverse_gaussian", {"1,1", "0.3,1e-12"}},
      {"gamma", {"2.5,1", "0.3,3", "0.001,1", "1e10,0.3"}},
      {"log_gamma", {"0.001,1", "2.5,0.3"}},
      {"chi_squared", {"3", "1"}},
      {"beta", {"2,5", "0.5,3", "0.01,0.02", "1e-30,3e-30"}},
      {"truncated_normal", {"0,1,-1,2", "0.1,0.3,0,0.5", "0,1,5.5,1e6", "1,0.3,-2.01,-2"}},
      {"von_mises", {"0,1", "3,0.3", "-5,1e12"}},
      {"bernoulli", {"0.5", "0.003"}},
      {"poisson", {"30", "0.3", "32", "1000", "1e15"}},
      {"binomial", {"100,0.3", "20,0.9", "64,0.5", "1000000000000000,0.7"}},
      {"geometric", {"0.2", "1e-15"}},
      {"negative_binomial", {"5,0.3", "0.4,1e-9"}},
      {"multinomial", {"100,1,2,7", "1000000,5,1e-5,1"}},
      {"on_circle", {""}},
      {"on_sphere", {""}},
      {"in_disc", {""}},
      {"in_ball", {""}},
      {"dirichlet", {"1,2,7", "0.01,0,0.3"}},
      {"cosine_law", {"0,0,1", "2,-3,-6"}},
      {"on_cone", {"0.6,0,0.8,0.5", "1e20,3e20,-2e20,-0.999"}},
      {"uniform_rotation", {""}},
      {"flux_maxwell", {"1,1", "0,0.3", "-0.1,0.3", "9,0.3", "-1e12,1"}},
      {"maxwell_juttner", {"1", "0.24", "1e-8", "1e6"}},
      {"drifting_juttner", {"1,2,0,0", "0.01,-300,0.3,7"}},
      {"planck", {"1", "0.3"}},
      {"watt", {"0.988,2.249", "0.3,0"}},
      {"power_law", {"-2,1,100", "-1,1e-30,1e30", "0.3,2,3", "-0.9,0,0.3"}},
      {"henyey_greenstein", {"0.85", "-1e-6", "-0.99999"}},
      {"discrete", {"1,2,3,4,5", "0,1e-3,0.7,0,0.1,1e-12"}},
      // The mean of 5e7 gives a table so large that ties are common in it.
      {"tabulated_poisson", {"30", "0.3", "5e7"}},
      {"tabulated_binomial", {"100,0.3", "1000000,0.99"}},
      {"piecewise_linear", {"0,0,1,3,2,1,4,2", "-1.1,1,0,1,0,5,0.3,0"}},
  };
}

}  // namespace krng::catalog

#endif

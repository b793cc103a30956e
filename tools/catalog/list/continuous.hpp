// The list's continuous distributions that take a fixed number of words.
#ifndef KRNG_TOOLS_CATALOG_LIST_CONTINUOUS_HPP
#define KRNG_TOOLS_CATALOG_LIST_CONTINUOUS_HPP

#include <krng/distributions/cauchy.hpp>
#include <krng/distributions/gumbel.hpp>
#include <krng/distributions/inverse_gaussian.hpp>
#include <krng/distributions/laplace.hpp>
#include <krng/distributions/log_normal.hpp>
#include <krng/distributions/logistic.hpp>
#include <krng/distributions/maxwell.hpp>
#include <krng/distributions/pareto.hpp>
#include <krng/distributions/rayleigh.hpp>
#include <krng/distributions/student_t.hpp>
#include <krng/distributions/triangular.hpp>
#include <krng/distributions/weibull.hpp>

#include "../entry.hpp"

namespace krng::catalog {

template <class Visitor>
void list_continuous(const List<Visitor>& list) {
  list.template real<LogNormal, 2>("log_normal", "mu,sigma", {"0,1", "-3,12"});
  list.template real<Cauchy, 2>("cauchy", "location,scale", {"0,1", "-3,0.3"});
  list.template real<Laplace, 2>("laplace", "mean,scale", {"0,1", "-3,0.3"});
  list.template real<Logistic, 2>("logistic", "mean,scale", {"0,1", "-3,0.3"});
  list.template real<Gumbel, 2>("gumbel", "location,scale", {"0,1", "-3,0.3"});
  list.template real<Weibull, 2>("weibull", "shape,scale", {"1.5,1", "0.05,0.3"});
  list.template real<Pareto, 2>("pareto", "shape,scale", {"3,1", "0.27,0.3"});
  list.template real<Rayleigh, 1>("rayleigh", "sigma", {"1", "0.3"});
  list.template real<Triangular, 3>("triangular", "lo,mode,hi", {"0,0.5,1", "-1.1,0,0"});
  list.template real<StudentT, 1>("student_t", "n", {"5", "0.3", "1e20"});
  list.template real<Maxwell, 1>("maxwell", "sigma", {"1", "0.3"});
  list.template real<InverseGaussian, 2>("inverse_gaussian", "mean,shape", {"1,1", "0.3,1e-12"});
}

}  // namespace krng::catalog

#endif

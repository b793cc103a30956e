// The list's continuous distributions that are drawn by rejection.
#ifndef KRNG_TOOLS_CATALOG_LIST_REJECTION_HPP
#define KRNG_TOOLS_CATALOG_LIST_REJECTION_HPP

#include <krng/distributions/beta.hpp>
#include <krng/distributions/chi_squared.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/log_gamma.hpp>
#include <krng/distributions/truncated_normal.hpp>
#include <krng/distributions/von_mises.hpp>

#include "../entry.hpp"

namespace krng::catalog {

template <class Visitor>
void list_rejection(const List<Visitor>& list) {
  list.template real<Gamma, 2>("gamma", "shape,scale", {"2.5,1", "0.3,3", "0.001,1", "1e10,0.3"});
  list.template real<LogGamma, 2>("log_gamma", "shape,scale", {"0.001,1", "2.5,0.3"});
  list.template real<ChiSquared, 1>("chi_squared", "n", {"3", "1"});
  list.template real<Beta, 2>("beta", "a,b", {"2,5", "0.5,3", "0.01,0.02", "1e-30,3e-30"});
  list.template real<TruncatedNormal, 4>(
      "truncated_normal", "mean,sigma,lo,hi",
      {"0,1,-1,2", "0.1,0.3,0,0.5", "0,1,5.5,1e6", "1,0.3,-2.01,-2"});
  list.template real<VonMises, 2>("von_mises", "mu,kappa", {"0,1", "3,0.3", "-5,1e12"});
}

}  // namespace krng::catalog

#endif

// The list's discrete distributions.
#ifndef KRNG_TOOLS_CATALOG_LIST_DISCRETE_HPP
#define KRNG_TOOLS_CATALOG_LIST_DISCRETE_HPP

#include <cstdint>
#include <krng/distributions/bernoulli.hpp>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/geometric.hpp>
#include <krng/distributions/multinomial.hpp>
#include <krng/distributions/negative_binomial.hpp>
#include <krng/distributions/poisson.hpp>

#include "../entry.hpp"

namespace krng::catalog {

struct MakeMultinomial {
  Multinomial<std::int64_t, 3> operator()(Arguments& arguments) const {
    const auto n = arguments.next<std::int64_t>();
    Kokkos::Array<double, 3> weights{};
    for (int i = 0; i < 3; ++i) weights[i] = arguments.next<double>();
    return {n, weights};
  }
};

/// Only int64 is listed, since a narrower type gives the same values for the parameters it accepts.
template <class Visitor>
void list_discrete(const List<Visitor>& list) {
  using Int = std::int64_t;
  list.template add<Bernoulli, double>({"bernoulli", "bool", "p", {"0.5", "0.003"}});
  list.template add<Poisson<Int>, double>(
      {"poisson", "int64", "mean", {"30", "0.3", "32", "1000", "1e15"}});
  list.template add<Binomial<Int>, Int, double>(
      {"binomial", "int64", "n,p", {"100,0.3", "20,0.9", "64,0.5", "1000000000000000,0.7"}});
  list.template add<Geometric<Int>, double>({"geometric", "int64", "p", {"0.2", "1e-15"}});
  list.template add<NegativeBinomial<Int>, double, double>(
      {"negative_binomial", "int64", "k,p", {"5,0.3", "0.4,1e-9"}});
  list.visit(Description{"multinomial", "int64", "n,w0,w1,w2", {"100,1,2,7", "1000000,5,1e-5,1"}},
             MakeMultinomial{});
}

}  // namespace krng::catalog

#endif

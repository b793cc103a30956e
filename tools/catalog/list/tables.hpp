// The list's distributions that keep a table in a View.
#ifndef KRNG_TOOLS_CATALOG_LIST_TABLES_HPP
#define KRNG_TOOLS_CATALOG_LIST_TABLES_HPP

#include <cstdint>
#include <krng/distributions/discrete.hpp>
#include <krng/distributions/piecewise_linear.hpp>
#include <krng/distributions/tabulate.hpp>
#include <vector>

#include "../entry.hpp"

namespace krng::catalog {

template <class ExecutionSpace>
struct MakeDiscrete {
  Discrete<std::int64_t, ExecutionSpace> operator()(Arguments& arguments) const {
    return {ExecutionSpace(), arguments.rest<double>()};
  }
};

template <class ExecutionSpace, class Distribution, class... Types>
struct MakeTabulated {
  Discrete<std::int64_t, ExecutionSpace> operator()(Arguments& arguments) const {
    return tabulate(ExecutionSpace(), FromArguments<Distribution, Types...>{}(arguments));
  }
};

/// The arguments are each knot in turn, followed by its density.
template <class ExecutionSpace, class T>
struct MakePiecewiseLinear {
  PiecewiseLinear<T, ExecutionSpace> operator()(Arguments& arguments) const {
    std::vector<double> knots;
    std::vector<double> densities;
    for (const double value : arguments.rest<double>()) {
      (knots.size() == densities.size() ? knots : densities).push_back(value);
    }
    return {ExecutionSpace(), knots, densities};
  }
};

template <class ExecutionSpace, class Visitor>
void list_tables(const List<Visitor>& list) {
  using Int = std::int64_t;
  list.visit(
      Description{"discrete", "int64", "weights...", {"1,2,3,4,5", "0,1e-3,0.7,0,0.1,1e-12"}},
      MakeDiscrete<ExecutionSpace>{});
  // The mean of 5e7 gives a table so large that ties are common in it.
  list.visit(Description{"tabulated_poisson", "int64", "mean", {"30", "0.3", "5e7"}},
             MakeTabulated<ExecutionSpace, Poisson<Int>, double>{});
  list.visit(Description{"tabulated_binomial", "int64", "n,p", {"100,0.3", "1000000,0.99"}},
             MakeTabulated<ExecutionSpace, Binomial<Int>, Int, double>{});
  const Cases shapes = {"0,0,1,3,2,1,4,2", "-1.1,1,0,1,0,5,0.3,0"};
  list.visit(Description{"piecewise_linear", "float", "knot_and_density...", shapes},
             MakePiecewiseLinear<ExecutionSpace, float>{});
  list.visit(Description{"piecewise_linear", "double", "knot_and_density...", shapes},
             MakePiecewiseLinear<ExecutionSpace, double>{});
}

}  // namespace krng::catalog

#endif

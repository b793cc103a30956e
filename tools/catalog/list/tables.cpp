// The distributions that keep a table in a View.

#include <krng/distributions/discrete.hpp>
#include <krng/distributions/piecewise_linear.hpp>
#include <krng/distributions/tabulate.hpp>

#include "../compile.hpp"

namespace krng::catalog {
namespace {

/// The arguments are each knot in turn, followed by its density.
template <class T, class Space>
PiecewiseLinear<T, Space> make_piecewise_linear(Arguments& arguments) {
  std::vector<double> knots;
  std::vector<double> densities;
  for (const double value : arguments.rest<double>()) {
    (knots.size() == densities.size() ? knots : densities).push_back(value);
  }
  return {Space(), knots, densities};
}

}  // namespace

KRNG_CATALOG_SECTION(add_tables) {
  using Int = std::int64_t;
  const auto add = [&](const Description& description, const auto& make) {
    add_sampler<Space>(backend, description, make);
  };
  add({"discrete", "int64", "weights..."},
      [](Arguments& arguments) { return Discrete<Int, Space>(Space(), arguments.rest<double>()); });
  add({"tabulated_poisson", "int64", "mean"}, [](Arguments& arguments) {
    return tabulate(Space(), FromArguments<Poisson<Int>, double>()(arguments));
  });
  add({"tabulated_binomial", "int64", "n,p"}, [](Arguments& arguments) {
    return tabulate(Space(), FromArguments<Binomial<Int>, Int, double>()(arguments));
  });
  add({"piecewise_linear", "float", "knot_and_density..."}, &make_piecewise_linear<float, Space>);
  add({"piecewise_linear", "double", "knot_and_density..."}, &make_piecewise_linear<double, Space>);
}

}  // namespace krng::catalog

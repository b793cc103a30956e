// The digests that draw nothing, but apply a formula to fixed arguments: the operations that are
// hardest to keep exact, <krng/math.hpp>, and the distributions' quantile functions.
//
// - `math/NAME_TYPE`: a function of `<krng/math.hpp>` on every pair of some special values, and on
//   4096 random arguments of all sizes; functions.hpp makes them
// - `math/formula_TYPE`: an expression in `Exact` that a compiler would like to fuse and simplify
// - `quantile/NAME_TYPE`: a quantile function at 510 values of p of all sizes, for 8 sets of
//   parameters; quantiles.hpp makes them
//
// Of the keys that start with `arithmetic/`, `divide`, `sqrt` and `sqrt_in_range` cover the
// operands that are hardest to round. `own_product` and `own_sum` compute `a * b - 2`, where one
// operation is krng's and the other a user's. The compiler must not fuse them.
#include "../buffer.hpp"
#include "../functions.hpp"
#include "../hard_cases.hpp"
#include "../quantiles.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

/// Adds a call in which the kernel applies a formula to each case that make_cases() returns.
template <class Space, class Kernel, class... Traits, class Formula, class MakeCases>
void add_formula(Backend& backend, const char* name, const std::string& route, Formula formula,
                 MakeCases make_cases) {
  backend.calls.emplace_back(name, route, [=](const Streams& /*streams*/) {
    const auto cases = make_cases();
    const Buffer<Space> copy(cases);
    using Case = typename decltype(cases)::value_type;
    return written_by<Space, Traits...>(Kernel{formula, copy.template as<Case>(), nullptr},
                                        cases.size());
  });
}

}  // namespace

KRNG_CATALOG_SECTION(add_arithmetic) {
  for_each_operation([&](const std::string& route, auto zero, Operation operation) {
    using T = decltype(zero);
    add_formula<Space, Operate<T>>(backend, "arithmetic", route, operation,
                                   [=] { return HardCases<T>::of(operation); });
  });
}

KRNG_CATALOG_SECTION(add_functions) {
  for_each_function([&](const std::string& name, Function function) {
    add_formula<Space, Evaluate<float>>(backend, "math", name + "_float", function,
                                        [=] { return function_arguments<float>(function); });
    add_formula<Space, Evaluate<double>>(backend, "math", name + "_double", function,
                                         [=] { return function_arguments<double>(function); });
  });
}

KRNG_CATALOG_SECTION(add_quantiles) {
  // The kernel holds the constants of every law, which need more registers than any one quantile.
  using Bounds = Kokkos::LaunchBounds<detail::most_block_threads>;
  for_each_law([&](const std::string& name, Law law) {
    add_formula<Space, Quantiles<float>, Bounds>(backend, "quantile", name + "_float", law,
                                                 quantile_arguments<float>);
    add_formula<Space, Quantiles<double>, Bounds>(backend, "quantile", name + "_double", law,
                                                  quantile_arguments<double>);
  });
}

}  // namespace krng::catalog

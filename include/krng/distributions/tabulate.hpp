// tabulate([exec,] Poisson or Binomial): the same law from an alias table, which is faster when
// many values share their parameters. The values differ from those of the distribution itself.
//
// The table has about 24 classes for each standard deviation, and the variance may be up to 1e10.
#ifndef KRNG_DISTRIBUTIONS_TABULATE_HPP
#define KRNG_DISTRIBUTIONS_TABULATE_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/region.hpp>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/detail/alias_table.hpp>
#include <krng/distributions/discrete.hpp>
#include <krng/distributions/poisson.hpp>

namespace krng {

template <class ExecutionSpace, class Int>
Discrete<Int, ExecutionSpace> tabulate(const ExecutionSpace& exec, const Poisson<Int>& poisson) {
  const detail::Region region("krng::tabulate");
  return Discrete<Int, ExecutionSpace>::impl_from_table(exec,
                                                        detail::make_poisson_table(poisson.mean()));
}

template <class ExecutionSpace, class Int>
Discrete<Int, ExecutionSpace> tabulate(const ExecutionSpace& exec, const Binomial<Int>& binomial) {
  const detail::Region region("krng::tabulate");
  return Discrete<Int, ExecutionSpace>::impl_from_table(
      exec, detail::make_binomial_table(static_cast<std::int64_t>(binomial.n()), binomial.p()));
}

/// Either of the above, on the default execution space.
template <class Distribution>
Discrete<typename Distribution::result_type> tabulate(const Distribution& distribution) {
  return krng::tabulate(Kokkos::DefaultExecutionSpace(), distribution);
}

}  // namespace krng

#endif

/// @file
/// `tabulate`, which turns a Poisson or binomial distribution into a faster table.
#ifndef KRNG_DISTRIBUTIONS_TABULATE_HPP
#define KRNG_DISTRIBUTIONS_TABULATE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/region.hpp>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/detail/alias_table.hpp>
#include <krng/distributions/discrete.hpp>
#include <krng/distributions/poisson.hpp>

namespace krng {

/// Returns a Discrete with the probabilities of a Poisson or binomial distribution. Drawing from it
/// is faster, so use it when many values share their parameters.
///
/// The table is in the memory of `exec`, and holds the probabilities down to about 2^-96. It uses
/// the random words differently, so its values differ from those that the distribution itself
/// draws.
///
/// @requires It is called on the host. The distribution's variance is at most 1e10.
/// @cost It builds the table on the host, copies it, and fences `exec`. The table has about 24
/// classes for each standard deviation, which is 48 MiB at the largest variance.
/// @fails It throws `std::invalid_argument` if the variance is too large.
///
/// ```cpp
/// const auto photons = krng::tabulate(krng::Poisson<int>(250.0));
/// const Kokkos::View<int*> counts("counts", 1000);
/// krng::fill(counts, photons);
/// ```
template <class ExecutionSpace, class Int>
Discrete<Int, ExecutionSpace> tabulate(const ExecutionSpace& exec, const Poisson<Int>& poisson) {
  const detail::Region region("krng::tabulate");
  Discrete<Int, ExecutionSpace> table;
  table.impl_assign(exec, detail::make_poisson_table(poisson.mean()));
  return table;
}

/// Returns a table of a binomial distribution, in the memory of `exec`.
template <class ExecutionSpace, class Int>
Discrete<Int, ExecutionSpace> tabulate(const ExecutionSpace& exec, const Binomial<Int>& binomial) {
  const detail::Region region("krng::tabulate");
  Discrete<Int, ExecutionSpace> table;
  table.impl_assign(
      exec, detail::make_binomial_table(static_cast<std::int64_t>(binomial.n()), binomial.p()));
  return table;
}

/// Returns a table of a Poisson or binomial distribution, for the default execution space.
template <class Distribution>
Discrete<typename Distribution::result_type> tabulate(const Distribution& distribution) {
  return krng::tabulate(Kokkos::DefaultExecutionSpace(), distribution);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif

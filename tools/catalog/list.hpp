// The one list of distributions and engines, from which the digests, the portability checks, the
// benchmarks and the krng program are driven. Its sections are in list/, so that they compile in
// parallel. Two of them, kokkos_types.hpp and tables.hpp, need all of Kokkos and are not included
// here; catalog.hpp has everything.
#ifndef KRNG_TOOLS_CATALOG_LIST_HPP
#define KRNG_TOOLS_CATALOG_LIST_HPP

#include "list/basic.hpp"
#include "list/continuous.hpp"
#include "list/discrete.hpp"
#include "list/engines.hpp"
#include "list/rejection.hpp"
#include "list/vectors.hpp"

namespace krng::catalog {

/// Calls visit(description, make) for each distribution that needs no Kokkos runtime.
template <class Visitor>
void for_each_distribution(Visitor&& visit) {
  const List<Visitor> list{visit};
  list_basic(list);
  list_continuous(list);
  list_rejection(list);
  list_discrete(list);
  list_vectors(list);
}

}  // namespace krng::catalog

#endif

// The one list of distributions and engines, from which the digests, the portability checks, the
// SIMD kernels, the benchmarks and the krng program are driven. Its sections are in list/, so that
// they compile in parallel. Two of them, kokkos_types.hpp and tables.hpp, need all of Kokkos and
// are not included here; catalog.hpp has everything.
#ifndef KRNG_TOOLS_CATALOG_LIST_HPP
#define KRNG_TOOLS_CATALOG_LIST_HPP

#include "distributions.hpp"
#include "list/engines.hpp"

#endif

// One function, and one translation unit, for each section of the list.
#ifndef KRNG_TOOLS_CATALOG_SECTIONS_HPP
#define KRNG_TOOLS_CATALOG_SECTIONS_HPP

#include <vector>

#include "catalog.hpp"

namespace krng::catalog {

void add_basic(std::vector<Backend>& backends);
void add_kokkos_types(std::vector<Backend>& backends);
void add_continuous(std::vector<Backend>& backends);
void add_rejection(std::vector<Backend>& backends);
void add_discrete(std::vector<Backend>& backends);
void add_vectors(std::vector<Backend>& backends);
void add_tables(std::vector<Backend>& backends);
void add_engines(std::vector<Backend>& backends);
void add_kernels(std::vector<Backend>& backends);

}  // namespace krng::catalog

#endif

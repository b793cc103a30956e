#include "kokkos_types.hpp"

#include "../compile.hpp"
#include "../sections.hpp"

void krng::catalog::add_kokkos_types(std::vector<Backend>& backends) {
  add_section(backends, [](auto /*space*/, const auto& list) { list_kokkos_types(list); });
}

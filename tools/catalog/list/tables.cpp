#include "tables.hpp"

#include "../compile.hpp"
#include "../sections.hpp"

void krng::catalog::add_tables(std::vector<Backend>& backends) {
  add_section(backends, [](auto space, const auto& list) {
    list_tables<typename decltype(space)::type>(list);
  });
}

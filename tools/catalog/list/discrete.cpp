#include "discrete.hpp"

#include "../compile.hpp"
#include "../sections.hpp"

void krng::catalog::add_discrete(std::vector<Backend>& backends) {
  add_section(backends, [](auto /*space*/, const auto& list) { list_discrete(list); });
}

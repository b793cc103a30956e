#include "continuous.hpp"

#include "../compile.hpp"
#include "../sections.hpp"

void krng::catalog::add_continuous(std::vector<Backend>& backends) {
  add_section(backends, [](auto /*space*/, const auto& list) { list_continuous(list); });
}

#include "rejection.hpp"

#include "../compile.hpp"
#include "../sections.hpp"

void krng::catalog::add_rejection(std::vector<Backend>& backends) {
  add_section(backends, [](auto /*space*/, const auto& list) { list_rejection(list); });
}

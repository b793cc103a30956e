#include "../compile.hpp"
#include "../sections.hpp"

void krng::catalog::add_basic(std::vector<Backend>& backends) {
  add_listed(backends, detail::list::basic);
}

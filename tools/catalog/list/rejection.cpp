#include "../compile.hpp"
#include "../sections.hpp"

void krng::catalog::add_rejection(std::vector<Backend>& backends) {
  add_listed(backends, detail::list::rejection);
}

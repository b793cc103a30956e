#include "../compile.hpp"
#include "../sections.hpp"

void krng::catalog::add_discrete(std::vector<Backend>& backends) {
  add_listed(backends, detail::list::discrete);
}

#include "../compile.hpp"
#include "../sections.hpp"

void krng::catalog::add_vectors(std::vector<Backend>& backends) {
  add_listed(backends, detail::list::vectors);
}

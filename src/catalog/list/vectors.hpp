// The list's vectors distributions.
#ifndef KRNG_SRC_CATALOG_LIST_VECTORS_HPP
#define KRNG_SRC_CATALOG_LIST_VECTORS_HPP

#include "../entry.hpp"

namespace krng::catalog {

template <class Visitor>
void list_vectors([[maybe_unused]] const List<Visitor>& list) {}

}  // namespace krng::catalog

#endif

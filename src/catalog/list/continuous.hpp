// The list's continuous distributions.
#ifndef KRNG_SRC_CATALOG_LIST_CONTINUOUS_HPP
#define KRNG_SRC_CATALOG_LIST_CONTINUOUS_HPP

#include "../entry.hpp"

namespace krng::catalog {

template <class Visitor>
void list_continuous([[maybe_unused]] const List<Visitor>& list) {}

}  // namespace krng::catalog

#endif

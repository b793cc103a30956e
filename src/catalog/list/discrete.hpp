// The list's discrete distributions.
#ifndef KRNG_SRC_CATALOG_LIST_DISCRETE_HPP
#define KRNG_SRC_CATALOG_LIST_DISCRETE_HPP

#include "../entry.hpp"

namespace krng::catalog {

template <class Visitor>
void list_discrete([[maybe_unused]] const List<Visitor>& list) {}

}  // namespace krng::catalog

#endif

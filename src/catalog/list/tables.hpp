// The list's distributions that keep a table in a View.
#ifndef KRNG_SRC_CATALOG_LIST_TABLES_HPP
#define KRNG_SRC_CATALOG_LIST_TABLES_HPP

#include "../entry.hpp"

namespace krng::catalog {

template <class ExecutionSpace, class Visitor>
void list_tables([[maybe_unused]] const List<Visitor>& list) {}

}  // namespace krng::catalog

#endif

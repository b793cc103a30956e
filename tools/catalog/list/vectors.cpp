#include "../compile.hpp"

namespace krng::catalog {
KRNG_CATALOG_SECTION(add_vectors) { add_listed<Space>(backend, detail::list::vectors); }
}  // namespace krng::catalog

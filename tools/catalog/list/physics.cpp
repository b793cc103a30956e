#include "../compile.hpp"

namespace krng::catalog {
KRNG_CATALOG_SECTION(add_physics) { add_listed<Space>(backend, detail::list::physics); }
}  // namespace krng::catalog

#include "../compile.hpp"

namespace krng::catalog {
KRNG_CATALOG_SECTION(add_basic) { add_listed<Space>(backend, detail::list::basic); }
}  // namespace krng::catalog

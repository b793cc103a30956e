#include "../compile.hpp"

namespace krng::catalog {
KRNG_CATALOG_SECTION(add_rejection) { add_listed<Space>(backend, detail::list::rejection); }
}  // namespace krng::catalog

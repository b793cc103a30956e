#include "../compile.hpp"

namespace krng::catalog {
KRNG_CATALOG_SECTION(add_continuous) { add_listed<Space>(backend, detail::list::continuous); }
}  // namespace krng::catalog

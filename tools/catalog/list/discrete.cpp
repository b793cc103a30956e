#include "../compile.hpp"

namespace krng::catalog {
KRNG_CATALOG_SECTION(add_discrete) { add_listed<Space>(backend, detail::list::discrete); }
}  // namespace krng::catalog

#include "fills.hpp"

namespace krng::detail {

[[gnu::used]] constexpr auto second_fills = fills_of(list::continuous + list::rejection);

}  // namespace krng::detail

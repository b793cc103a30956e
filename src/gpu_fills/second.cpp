#include "fills.hpp"

namespace krng::detail {

[[gnu::used]] constexpr auto second_fills =
    fills_of(list::continuous + list::rejection + list::physics);

}  // namespace krng::detail

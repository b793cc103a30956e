#include "fills.hpp"

namespace krng::detail {

[[gnu::used]] constexpr auto first_fills =
    fills_of(list::basic + list::discrete + list::narrow + list::vectors);

}  // namespace krng::detail

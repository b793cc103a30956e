#include "fills.hpp"

namespace krng::detail {

[[gnu::used]] auto first_fills() {
  return fills_of(list::basic + list::discrete + list::narrow + list::vectors);
}

}  // namespace krng::detail

#include "fills.hpp"

namespace krng::detail {

[[gnu::used]] auto second_fills() {
  return fills_of(list::continuous + list::rejection + list::physics);
}

}  // namespace krng::detail

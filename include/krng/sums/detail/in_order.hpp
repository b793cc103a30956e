// What a call of a Tally or a ScatterSum does when it is given no execution-space instance.
#ifndef KRNG_SUMS_DETAIL_IN_ORDER_HPP
#define KRNG_SUMS_DETAIL_IN_ORDER_HPP

#include <Kokkos_Core.hpp>

namespace krng::detail {

/// Waits for all kernels, makes call(exec) on the default instance of Space, and waits for that.
template <class Space, class Call>
void in_order(const Call& call) {
  Kokkos::fence("krng: the work before a sum's");
  call(Space());
  Space().fence("krng: a sum's work");
}

}  // namespace krng::detail

#endif

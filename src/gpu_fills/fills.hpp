// The GPU fills that the library compiles. They are in only two sources, since a GPU compiler takes
// as long over Kokkos' headers as over a dozen fills.
#ifndef KRNG_SRC_GPU_FILLS_FILLS_HPP
#define KRNG_SRC_GPU_FILLS_FILLS_HPP

#include <krng/algorithms/detail/fills/compiled.hpp>
#include <krng/algorithms/detail/fills/device.hpp>
#include <tuple>

namespace krng::detail {

template <class T, class Distribution>
void compiled_fill(const Kokkos::DefaultExecutionSpace& exec, T* data, const FillPlan& plan,
                   const Streams& streams, const Distribution& distribution) {
  fill_on_device(exec, data, plan, streams, distribution);
}

/// An explicit instantiation cannot go through a list, so a source keeps these addresses instead.
/// It does so in a function, because Clang would put a constexpr variable on the device too.
template <class... Entries>
constexpr auto fills_of(const list::List<Entries...>& /*section*/) {
  return std::tuple(&compiled_fill<ResultOf<typename Entries::distribution, Generator>,
                                   typename Entries::distribution>...);
}

}  // namespace krng::detail

#endif

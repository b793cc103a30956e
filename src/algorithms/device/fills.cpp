// The GPU fills of one section of the list of distributions, which KRNG_SECTION names. With an
// object for each section, a program links only the kernels of the sections that it uses.
#include <krng/algorithms/detail/fills/compiled.hpp>
#include <krng/algorithms/detail/fills/device.hpp>
#include <tuple>

namespace krng::detail {

template <class T, class Distribution>
void compiled_fill(const Kokkos::DefaultExecutionSpace& exec, T* data, const FillPlan& plan,
                   const Streams& streams, const Distribution& distribution) {
  fill_on_device(exec, data, plan, streams, distribution);
}

template <class... Entries>
constexpr auto fills_of(const list::List<Entries...>& /*section*/) {
  return std::tuple(&compiled_fill<ResultOf<typename Entries::distribution, Generator>,
                                   typename Entries::distribution>...);
}

// An explicit instantiation cannot go through a list, so the functions' addresses are taken
// instead.
[[gnu::used]] const auto fills = fills_of(list::KRNG_SECTION);

}  // namespace krng::detail

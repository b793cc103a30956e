// The enabled execution spaces.
#ifndef KRNG_TOOLS_CATALOG_SPACES_HPP
#define KRNG_TOOLS_CATALOG_SPACES_HPP

#include <Kokkos_Core.hpp>
#include <tuple>
#include <type_traits>

namespace krng::catalog {

template <class Space>
struct SpaceTag {
  using type = Space;
};

#ifdef KOKKOS_ENABLE_SERIAL
using SerialOrHost = Kokkos::Serial;
#else
using SerialOrHost = Kokkos::DefaultHostExecutionSpace;
#endif

template <class Space, class Previous>
using UnlessSame =
    std::conditional_t<std::is_same_v<Space, Previous>, std::tuple<>, std::tuple<Space>>;

#ifdef KRNG_CATALOG_DEFAULT_SPACE_ONLY
using Spaces = std::tuple<Kokkos::DefaultExecutionSpace>;
#else
/// Kokkos enables at most one device, one parallel host space and Serial. The default is first.
using Spaces = decltype(std::tuple_cat(
    std::tuple<Kokkos::DefaultExecutionSpace>(),
    UnlessSame<Kokkos::DefaultHostExecutionSpace, Kokkos::DefaultExecutionSpace>(),
    UnlessSame<SerialOrHost, Kokkos::DefaultHostExecutionSpace>()));
#endif

template <std::size_t i = 0, class Visitor>
void for_each_space(const Visitor& visit) {
  if constexpr (i < std::tuple_size_v<Spaces>) {
    visit(SpaceTag<std::tuple_element_t<i, Spaces>>{});
    for_each_space<i + 1>(visit);
  }
}

}  // namespace krng::catalog

#endif

// The catalog is made of sections, so that the files of list/ can be compiled in parallel.
#ifndef KRNG_TOOLS_CATALOG_SECTIONS_HPP
#define KRNG_TOOLS_CATALOG_SECTIONS_HPP

#include <vector>

#include "catalog.hpp"
#include "spaces.hpp"

namespace krng::catalog {

/// A section adds its samplers, engines or calls to every backend.
using Section = void(std::vector<Backend>& backends);

Section add_basic, add_kokkos_types, add_continuous, add_rejection, add_discrete, add_vectors,
    add_physics, add_tables, add_engines, add_arithmetic, add_kernels, add_shapes, add_shuffles,
    add_states, add_functions, add_sums, add_choices, add_sequences, add_quantiles, add_particles;
Section add_linalg;  // defined only where there is Kokkos Kernels

/// Defines a Section. The block that follows is compiled for each `Space`, and adds to `backend`.
#define KRNG_CATALOG_SECTION(section)                                                           \
  template <class Space>                                                                        \
  void section##_to(Backend& backend);                                                          \
  void section(std::vector<Backend>& backends) {                                                \
    auto next = backends.begin();                                                               \
    for_each_space([&](auto space) { section##_to<typename decltype(space)::type>(*next++); }); \
  }                                                                                             \
  template <class Space>                                                                        \
  void section##_to(Backend& backend)

}  // namespace krng::catalog

#endif

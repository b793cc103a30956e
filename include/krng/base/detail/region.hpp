#ifndef KRNG_BASE_DETAIL_REGION_HPP
#define KRNG_BASE_DETAIL_REGION_HPP

#include <Kokkos_Profiling_ScopedRegion.hpp>

namespace krng::detail {

/// A named region for Kokkos' profiling tools, open while this object lives. Every host call that
/// launches kernels has one. Kokkos' own ScopedRegion would allocate a string even with no tool.
class Region {
 public:
  explicit Region(const char* name) : is_open_(Kokkos::Tools::profileLibraryLoaded()) {
    if (is_open_) Kokkos::Profiling::pushRegion(name);
  }
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region() {
    if (is_open_) Kokkos::Profiling::popRegion();
  }

 private:
  bool is_open_;
};

}  // namespace krng::detail

#endif

# The core holds all of the library's compiled code, and needs no Kokkos. krng::krng is the core with
# Kokkos, and krng::linalg adds Kokkos Kernels.

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/algorithms/weights[.]cpp$")
add_library(krng_core ${sources} simd/detail/dispatch.cpp)
krng_compile_as_core(krng_core)
krng_add_for_each_instruction_set(krng_core krng_simd
  simd/detail/kernels.cpp simd/detail/samplers.cpp)
target_compile_features(krng_core PUBLIC cxx_std_17)
target_include_directories(krng_core INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(krng_core PROPERTIES
  EXPORT_NAME core
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(TARGET Kokkos::kokkos)
  add_library(krng algorithms/weights.cpp)
  add_library(krng::krng ALIAS krng)
  target_link_libraries(krng PUBLIC krng_core Kokkos::kokkos)
  if(KRNG_GPU_BUILD)
    foreach(section IN ITEMS basic continuous rejection discrete vectors narrow)
      set(source "${CMAKE_CURRENT_BINARY_DIR}/fills_${section}.cpp")
      file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [=[
#include "@CMAKE_CURRENT_SOURCE_DIR@/algorithms/device_fills.hpp"
[[gnu::used]] const auto fills = krng::detail::fills_of(krng::detail::list::@section@);
]=])
      target_sources(krng PRIVATE "${source}")
    endforeach()
    target_compile_definitions(krng PUBLIC KRNG_HAS_COMPILED_FILLS)
    set_target_properties(krng PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
endif()

if(KRNG_KOKKOS_KERNELS)
  add_library(krng_linalg INTERFACE)
  add_library(krng::linalg ALIAS krng_linalg)
  target_link_libraries(krng_linalg INTERFACE krng::krng ${KRNG_KOKKOS_KERNELS})
endif()

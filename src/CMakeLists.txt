# The library: krng::krng, and krng::linalg where there is Kokkos Kernels.

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)
list(REMOVE_ITEM sources base/library_math.cpp base/process_wide.cpp)

add_library(krng ${sources})
add_library(krng::krng ALIAS krng)
krng_add_simd_kernels(krng)
target_link_libraries(krng PUBLIC Kokkos::kokkos)
target_compile_features(krng PUBLIC cxx_std_17)
target_include_directories(krng PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(krng PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
krng_developer_target(krng)

if(KRNG_KOKKOS_KERNELS)
  add_library(krng_linalg INTERFACE)
  add_library(krng::linalg ALIAS krng_linalg)
  target_link_libraries(krng_linalg INTERFACE krng::krng ${KRNG_KOKKOS_KERNELS})
endif()

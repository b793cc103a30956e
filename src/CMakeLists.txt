# The core needs no Kokkos. krng::krng is the core with Kokkos, and for a GPU also has the compiled
# fills. krng::strict adds compiler flags, and krng::linalg adds Kokkos Kernels.

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/gpu_fills/[^/]*$")
add_library(krng_core ${sources} simd/detail/dispatch.cpp)
krng_compile_as_core(krng_core)
krng_add_for_each_instruction_set(krng_core krng_simd
  simd/detail/kernels.cpp simd/detail/samplers.cpp)
target_compile_features(krng_core PUBLIC cxx_std_17)
target_include_directories(krng_core INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(krng_core PROPERTIES
  EXPORT_NAME core OUTPUT_NAME krng)
set(compiled krng_core)

if(TARGET Kokkos::kokkos)
  add_library(krng INTERFACE)
  add_library(krng::krng ALIAS krng)
  # Without a GPU this target is not built, but the lint and the portability checks read it.
  add_library(krng_gpu_fills EXCLUDE_FROM_ALL gpu_fills/first.cpp gpu_fills/second.cpp)
  target_link_libraries(krng_gpu_fills PUBLIC krng_core Kokkos::kokkos)
  target_compile_definitions(krng_gpu_fills INTERFACE KRNG_HAS_COMPILED_FILLS)
  krng_developer_target(krng_gpu_fills)
  if(KRNG_GPU_BUILD)
    set_target_properties(krng_gpu_fills PROPERTIES EXPORT_NAME gpu_fills EXCLUDE_FROM_ALL OFF)
    list(PREPEND compiled krng_gpu_fills)
  endif()
  target_link_libraries(krng INTERFACE ${compiled} Kokkos::kokkos)

  include(../cmake/strict.cmake)
  add_library(krng_strict INTERFACE)
  add_library(krng::strict ALIAS krng_strict)
  krng_make_strict(krng_strict)
endif()

set_target_properties(${compiled} PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(KRNG_COMPILED_TARGETS ${compiled} PARENT_SCOPE)

if(KRNG_KOKKOS_KERNELS)
  add_library(krng_linalg INTERFACE)
  add_library(krng::linalg ALIAS krng_linalg)
  target_link_libraries(krng_linalg INTERFACE krng::krng ${KRNG_KOKKOS_KERNELS})
endif()

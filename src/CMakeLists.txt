# The library: krng::krng, and krng::linalg where there is Kokkos Kernels.

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
file(GLOB simd_sources CONFIGURE_DEPENDS simd/*.cpp)
list(REMOVE_ITEM sources ${simd_sources})

# The bulk host kernels include no Kokkos header, and have flags of their own that follow, and so
# override, the user's. Link-time optimisation would mix them with the user's again.
add_library(krng_simd OBJECT ${simd_sources})
krng_compile_for_host_only(krng_simd)
target_compile_options(krng_simd PRIVATE -O3 -fno-fast-math -ffp-contract=off -fno-lto)
set_target_properties(krng_simd PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)

add_library(krng ${sources} $<TARGET_OBJECTS:krng_simd>)
add_library(krng::krng ALIAS krng)
target_link_libraries(krng PUBLIC Kokkos::kokkos)
set_target_properties(krng PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

foreach(target IN ITEMS krng krng_simd)
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_include_directories(${target}
    PUBLIC
      "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
      "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  krng_developer_target(${target})
endforeach()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_definitions(krng PRIVATE KRNG_SIMD_X86)
  target_compile_definitions(krng_simd PRIVATE KRNG_SIMD_X86)
  set_source_files_properties(simd/avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set_source_files_properties(simd/avx512.cpp PROPERTIES
    COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mavx512vl;-mavx512bw;-mfma")
else()
  set_source_files_properties(simd/avx2.cpp simd/avx512.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

if(KRNG_KOKKOS_KERNELS)
  add_library(krng_linalg INTERFACE)
  add_library(krng::linalg ALIAS krng_linalg)
  target_link_libraries(krng_linalg INTERFACE krng::krng ${KRNG_KOKKOS_KERNELS})
endif()

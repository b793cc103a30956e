# There is a folder for each layer of the library, then tools/ and integration/. Each of them, and
# each folder inside them, becomes one test program, so a new *_test.cpp needs no edit to CMake. A
# folder that needs more has a CMakeLists.txt, which calls krng_add_unit_tests itself.

find_package(Threads REQUIRED)

add_library(krng_test_main OBJECT main.cpp)
target_link_libraries(krng_test_main PUBLIC Kokkos::kokkos Catch2::Catch2 Threads::Threads)
target_compile_features(krng_test_main PUBLIC cxx_std_17)
target_include_directories(krng_test_main PUBLIC . "${PROJECT_SOURCE_DIR}/tools")
if(Kokkos_ENABLE_CUDA)
  target_compile_options(krng_test_main PUBLIC
    "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/support/without_catch_pragmas.hpp\"")
endif()
krng_developer_target(krng_test_main)
krng_share_precompiled_headers(krng_test_main krng_test_main
  <Kokkos_Core.hpp>
  <catch2/catch_template_test_macros.hpp>
  <catch2/catch_test_macros.hpp>
  <catch2/generators/catch_generators.hpp>
  <catch2/matchers/catch_matchers_floating_point.hpp>
  <catch2/matchers/catch_matchers_string.hpp>
  <algorithm> <random> <set> <vector>)

file(GLOB markers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  */*_test.cpp */CMakeLists.txt */*/*_test.cpp */*/CMakeLists.txt)
list(TRANSFORM markers REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
if(NOT KRNG_BUILD_INTEGRATION_TESTS)
  list(FILTER folders EXCLUDE REGEX "^integration/")
endif()
foreach(folder IN LISTS folders)
  if("${folder}/CMakeLists.txt" IN_LIST markers)
    add_subdirectory(${folder})
    if(folder MATCHES "^integration/")
      set_property(DIRECTORY ${folder} PROPERTY LABELS integration)
    endif()
  else()
    krng_add_unit_tests("${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
  endif()
endforeach()

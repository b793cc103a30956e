# The list of distributions and engines, compiled for every backend; not installed.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS digests.txt)
file(READ digests.txt digests)
string(REGEX REPLACE "([^\r\n]+)" "\"\\1\"," digests "${digests}")
file(CONFIGURE OUTPUT digests.inc CONTENT "@digests@" @ONLY)

# A program that walks through the list itself, without the compiled catalog, links only this.
add_library(krng_catalog_entry STATIC EXCLUDE_FROM_ALL entry.cpp)
target_link_libraries(krng_catalog_entry PUBLIC krng::krng)
krng_developer_target(krng_catalog_entry)

file(GLOB sections CONFIGURE_DEPENDS list/*.cpp)
list(FILTER sections EXCLUDE REGEX "/linalg[.]cpp$")
add_library(krng_catalog STATIC EXCLUDE_FROM_ALL catalog.cpp ${sections})
target_link_libraries(krng_catalog PUBLIC krng_catalog_entry)
target_include_directories(krng_catalog
  PUBLIC "${PROJECT_SOURCE_DIR}/tools"
  PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
krng_developer_target(krng_catalog)
krng_precompile_kokkos(krng_catalog)

if(TARGET krng::linalg)
  target_sources(krng_catalog PRIVATE list/linalg.cpp)
  target_link_libraries(krng_catalog PRIVATE krng::linalg)
endif()
set_source_files_properties(catalog.cpp PROPERTIES
  COMPILE_DEFINITIONS KRNG_CATALOG_HAS_LINALG=$<TARGET_EXISTS:krng::linalg>)

add_executable(krng_print_new_digests EXCLUDE_FROM_ALL print_new_digests.cpp)
target_link_libraries(krng_print_new_digests PRIVATE krng_catalog)
krng_developer_target(krng_print_new_digests)
krng_precompile_kokkos(krng_print_new_digests)

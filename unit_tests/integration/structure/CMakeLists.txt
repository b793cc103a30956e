# Checks of the public headers as a whole.

set(include_dir "${PROJECT_SOURCE_DIR}/include")

# Folders include only what the architecture allows, and the check notices when they do not.
set(check_layers -P "${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake")
add_test(NAME structure.layers
  COMMAND "${CMAKE_COMMAND}" "-DHEADERS=${include_dir}/krng" ${check_layers})
set(tangled "${CMAKE_CURRENT_BINARY_DIR}/tangled")
file(WRITE "${tangled}/streams/pool.hpp" "#include <krng/distributions/normal.hpp>\n")
add_test(NAME structure.layers_notices
  COMMAND "${CMAKE_COMMAND}" "-DHEADERS=${tangled}" ${check_layers})
set_tests_properties(structure.layers_notices PROPERTIES
  PASS_REGULAR_EXPRESSION "streams/pool.hpp must not include")

# Each header compiles alone.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${include_dir}" "${include_dir}/*.hpp")
if(NOT TARGET krng::linalg)
  list(FILTER headers EXCLUDE REGEX "^krng/linalg")
endif()

# Those that include <Kokkos_Core.hpp>, by themselves or through another, may have it precompiled.
set(heavy "")
set(wanted "Kokkos_Core.hpp")
set(light ${headers})
while(wanted)
  list(JOIN wanted "|" pattern)
  set(wanted "")
  foreach(header IN LISTS light)
    file(STRINGS "${include_dir}/${header}" match REGEX "^#include <(${pattern})>")
    if(match)
      list(APPEND wanted ${header})
    endif()
  endforeach()
  list(APPEND heavy ${wanted})
  list(REMOVE_ITEM light "" ${wanted})
endwhile()

foreach(weight IN ITEMS light heavy)
  set(target krng_${weight}_headers)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL)
  foreach(header IN LISTS ${weight})
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "#include <${header}>\n")
    target_sources(${target} PRIVATE "${source}")
  endforeach()
  target_link_libraries(${target} PRIVATE krng::krng $<TARGET_NAME_IF_EXISTS:krng::linalg>)
  krng_developer_target(${target})
endforeach()
krng_precompile_kokkos(krng_heavy_headers)

add_test(NAME structure.headers_alone
  COMMAND "${CMAKE_COMMAND}" --build "${CMAKE_BINARY_DIR}" --config $<CONFIG> --parallel 1
    --target krng_light_headers krng_heavy_headers)
set_tests_properties(structure.headers_alone PROPERTIES LABELS compiles RESOURCE_LOCK build_tree)

# Checks of the tree, and of the public headers as a whole.

set(include_dir "${PROJECT_SOURCE_DIR}/include")

# The folders are as the architecture says, and the check notices each way in which they are not.
set(check_layers -P "${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake")
add_test(NAME structure.layers
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" ${check_layers})

function(expect_objection name file text message)
  set(root "${CMAKE_CURRENT_BINARY_DIR}/trees/${name}")
  file(WRITE "${root}/${file}" "${text}\n")
  file(WRITE "${root}/tools/catalog/entry.hpp" "")
  add_test(NAME structure.notices_${name} COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}" ${check_layers})
  set_tests_properties(structure.notices_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}")
endfunction()
set(inner include/krng/streams/detail/a.hpp)
expect_objection(tangle ${inner} "#include <krng/distributions/normal.hpp>" "a.hpp must not include")
expect_objection(internal_on_top include/krng/streams/a.hpp "namespace krng::detail {"
  "declares no public")
expect_objection(public_in_detail ${inner} "namespace krng {" "declares a public")
expect_objection(backend ${inner} "#ifdef __CUDA_ARCH__" "asks for the backend")
expect_objection(kokkos_internals ${inner} "policy.m_lower" "uses Kokkos' internals")
expect_objection(tool_in_core src/a.cpp "#include <catalog/entry.hpp>" "does not build on tools/")
expect_objection(tool_in_python python/src/a.cpp "#include \"../../tools/catalog/entry.hpp\""
  "does not build on tools/")
expect_objection(linked_tool python/CMakeLists.txt "target_link_libraries(a krng_catalog)"
  "must not build with")
expect_objection(name_of_kokkos src/Kokkos_Core.hpp "" "is named as one of")

add_test(NAME structure.supported
  COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_supported.cmake")

# No code that needs an instruction set can reach a caller that did not ask for it.
function(check_symbols name set objects)
  add_test(NAME structure.${name} COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" -DSET=${set}
    "-DOBJECTS=$<TARGET_OBJECTS:${objects}>" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake")
endfunction()
foreach(set IN LISTS KRNG_INSTRUCTION_SETS)
  if(KRNG_FLAGS_${set})
    check_symbols(symbols_${set} ${set} krng_simd_${set})
  endif()
endforeach()
check_symbols(notices_shared_symbol avx2 krng_core)
set_tests_properties(structure.notices_shared_symbol PROPERTIES
  PASS_REGULAR_EXPRESSION "not named after")

# Each header compiles alone. The public ones do so with min and max defined as macros, and keep them.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${include_dir}" "${include_dir}/*.hpp")
list(REMOVE_ITEM headers krng/mpi.hpp)  # the tests with MPI include it first
list(REMOVE_ITEM headers krng/base/target/strict.hpp)  # needs krng::strict, which includes it first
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
    set(text "#include <${header}>\n")
    if(NOT header MATCHES "/(detail|target)/")
      set(text "#include <cstddef>\n#define min(a, b) 1\n#define max(a, b) 2\n${text}")
      string(APPEND text "static_assert(min(0, 0) + max(0, 0) == 3);\n")
    endif()
    file(CONFIGURE OUTPUT "${source}" CONTENT "${text}")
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

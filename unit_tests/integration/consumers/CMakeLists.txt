# Builds the application in app/ against krng in each of the three ways, outside the checkout.

set(ways subdirectory)
find_package(Git QUIET)
if(GIT_FOUND)
  list(APPEND ways fetch_content)
endif()
if(KRNG_INSTALL AND PROJECT_IS_TOP_LEVEL)
  list(APPEND ways package)
endif()

# The application is given this build's compiler and Kokkos, and nothing else.
set(settings "${CMAKE_CURRENT_BINARY_DIR}/settings.cmake")
set(text "")
foreach(name IN ITEMS CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS CMAKE_CXX_STANDARD CMAKE_TOOLCHAIN_FILE
                      CMAKE_INTERPROCEDURAL_OPTIMIZATION Kokkos_DIR KokkosKernels_DIR KRNG_KOKKOS_IS_SHARED)
  if(${name})
    string(APPEND text "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
  endif()
endforeach()
file(WRITE "${settings}" "${text}")

foreach(way IN LISTS ways)
  add_test(NAME consumers.${way} COMMAND "${CMAKE_COMMAND}"
    "-DWAY=${way}"
    "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}"
    "-DBINARY_DIR=${PROJECT_BINARY_DIR}"
    "-DCONFIG=$<CONFIG>"
    "-DGENERATOR=${CMAKE_GENERATOR}"
    "-DSETTINGS=${settings}"
    "-DGIT=${GIT_EXECUTABLE}"
    "-DWITH_LINALG=$<TARGET_EXISTS:krng::linalg>"
    "-DIS_CUDA=${Kokkos_ENABLE_CUDA}"
    "-DWITH_PROGRAM=${KRNG_BUILD_TOOLS}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/consume.cmake")
  set_tests_properties(consumers.${way} PROPERTIES
    ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}" LABELS compiles)
endforeach()

# Settings for the targets that krng itself compiles. None of them reaches a user's targets.

include("${CMAKE_CURRENT_LIST_DIR}/device_compiler.cmake")

# The environment of every test: its threads must not pin themselves to, or spin on, cores that
# other tests are using.
set(KRNG_TEST_ENVIRONMENT OMP_PROC_BIND=false OMP_WAIT_POLICY=passive KOKKOS_DISABLE_WARNINGS=1)

# Turns on the project's warnings for `target`.
function(krng_developer_target target)
  target_compile_options(${target} PRIVATE -Wall -Wextra)
  # At -O3, GCC 12 warns wrongly about a literal that is added in front of a temporary string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  # GCC 8 and 9 warn wrongly about a name that only one branch of an `if constexpr` uses.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 10)
    target_compile_options(${target} PRIVATE
      -Wno-unused-but-set-parameter -Wno-unused-but-set-variable)
  endif()
  # The host code that GPU compilers generate is not pedantic.
  if(NOT KRNG_GPU_BUILD)
    target_compile_options(${target} PRIVATE -Wpedantic -Wshadow)
  endif()
  if(KRNG_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX,HIP>:-Werror>)
  endif()
endfunction()

# Lets `target` use the precompiled headers of `holder`, which must have the same flags. The call
# for the holder itself lists those headers. Does nothing with a GPU compiler.
function(krng_share_precompiled_headers target holder)
  if(NOT KRNG_PRECOMPILE_HEADERS OR KRNG_GPU_BUILD)
    return()
  endif()
  # Else a library would get -fPIC and a program -fPIE, and they could not share.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  if(target STREQUAL holder)
    target_precompile_headers(${target} PRIVATE ${ARGN})
  else()
    target_precompile_headers(${target} REUSE_FROM ${holder})
  endif()
endfunction()

# Gives `target` a precompiled <Kokkos_Core.hpp>, which saves seconds on each source file.
function(krng_precompile_kokkos target)
  if(NOT KRNG_PRECOMPILE_HEADERS OR KRNG_GPU_BUILD)
    return()
  endif()
  if(NOT TARGET krng_precompiled_kokkos)
    set(source "${PROJECT_BINARY_DIR}/precompiled_kokkos.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "")
    add_library(krng_precompiled_kokkos OBJECT EXCLUDE_FROM_ALL "${source}")
    target_link_libraries(krng_precompiled_kokkos PRIVATE Kokkos::kokkos)
    krng_developer_target(krng_precompiled_kokkos)
    krng_share_precompiled_headers(krng_precompiled_kokkos krng_precompiled_kokkos
      <Kokkos_Core.hpp>)
  endif()
  krng_share_precompiled_headers(${target} krng_precompiled_kokkos)
endfunction()

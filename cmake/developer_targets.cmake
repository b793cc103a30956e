# Settings for the targets that krng itself compiles. None of them reaches a user's targets.

include(CheckCXXSourceCompiles)

# The environment of every test: its threads must not pin themselves to, or spin on, cores that
# other tests are using.
set(KRNG_TEST_ENVIRONMENT OMP_PROC_BIND=false OMP_WAIT_POLICY=passive KOKKOS_DISABLE_WARNINGS=1)

# Whether Kokkos sends sources through a GPU compiler.
if(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP OR Kokkos_ENABLE_SYCL
   OR Kokkos_DEVICES MATCHES "CUDA|HIP|SYCL")
  set(KRNG_GPU_BUILD ON)
else()
  set(KRNG_GPU_BUILD OFF)
endif()

# Turns on the project's warnings for `target`.
function(krng_developer_target target)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra)
  # At -O3, GCC 12 warns wrongly about a literal that is added in front of a temporary string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  # The host code that GPU compilers generate is not pedantic.
  if(NOT KRNG_GPU_BUILD)
    target_compile_options(${target} PRIVATE -Wpedantic -Wshadow)
  endif()
  if(KRNG_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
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

# Has the plain host compiler build `target`, which must not link Kokkos. Kokkos' launcher leaves
# such a target alone; a GPU compiler that is CMAKE_CXX_COMPILER has to be told.
function(krng_compile_for_host_only target)
  if(NOT KRNG_GPU_BUILD)
    return()
  endif()
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles("int nvcc = __CUDACC_VER_MAJOR__;" KRNG_COMPILER_IS_NVCC_WRAPPER)
  check_cxx_source_compiles("int hip = __HIP__;" KRNG_COMPILER_IS_HIPCC)
  if(KRNG_COMPILER_IS_NVCC_WRAPPER)
    target_compile_options(${target} PRIVATE --host-only)
  elseif(KRNG_COMPILER_IS_HIPCC)
    target_compile_options(${target} PRIVATE "SHELL:-x c++")
  endif()
endfunction()

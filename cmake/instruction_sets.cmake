# Reads the list of instruction sets, and compiles sources for those that this processor may have.
#
# KRNG_INSTRUCTION_SETS names them, and KRNG_FLAGS_<set> has each one's flags. The generated
# compiled_sets.hpp lists them for C++, each with an expression that asks the processor for it.

set(list_file "${PROJECT_SOURCE_DIR}/include/krng/base/detail/instruction_sets.hpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
file(READ "${list_file}" list_text)
set(row_pattern "row[(]([a-z0-9_]+), \"([^\"]*)\", \"([^\"]*)\"[)]")
string(REGEX MATCHALL "${row_pattern}" rows "${list_text}")

# By default GCC copies a group of vectors through memory, 16 bytes at a time, and the wider load
# that follows must wait for those stores. It clears one with a string instruction, which is slow
# to start.
include(CheckCXXCompilerFlag)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
check_cxx_compiler_flag(-mmove-max=512 KRNG_COMPILER_HAS_MOVE_MAX)
unset(CMAKE_TRY_COMPILE_TARGET_TYPE)

set(KRNG_SETS_DIR "${PROJECT_BINARY_DIR}/instruction_sets")
set(KRNG_INSTRUCTION_SETS "")
set(compiled_rows "")
foreach(row IN LISTS rows)
  string(REGEX MATCH "${row_pattern}" row "${row}")
  set(set ${CMAKE_MATCH_1})
  string(REPLACE " " ";" processors "${CMAKE_MATCH_2}")
  string(REPLACE " " ";" features "${CMAKE_MATCH_3}")
  if(processors AND NOT (KRNG_ENABLE_SIMD AND CMAKE_SYSTEM_PROCESSOR IN_LIST processors
                         AND CMAKE_SIZEOF_VOID_P EQUAL 8))
    continue()
  endif()
  list(APPEND KRNG_INSTRUCTION_SETS ${set})
  list(TRANSFORM features PREPEND -m OUTPUT_VARIABLE KRNG_FLAGS_${set})

  set(is_present true)
  if(features)
    # A user's -march also sets the tuning. Tuned for Zen 2 or 3, GCC 12 copies these vectors in
    # halves through memory, and the kernels run up to nine times slower.
    list(APPEND KRNG_FLAGS_${set} -mtune=generic)
    if(KRNG_COMPILER_HAS_MOVE_MAX)
      list(APPEND KRNG_FLAGS_${set} -mmove-max=512 -mstore-max=512
        -mmemset-strategy=vector_loop:-1:noalign --param=sra-max-scalarization-size-Ospeed=2048)
      # This limits how far GCC searches for the store that a load reads. At the default of 1000,
      # those searches take half of the time to compile the samplers, and barely change the code. At
      # 32, some kernels double in size.
      list(APPEND KRNG_FLAGS_${set} --param=sccvn-max-alias-queries-per-access=200)
    endif()
    list(TRANSFORM features REPLACE ".+" "__builtin_cpu_supports(\"\\0\")")
    list(JOIN features " && " is_present)
    set(is_present "(__builtin_cpu_init(), ${is_present})")
  endif()
  string(APPEND compiled_rows " row(${set}, ${is_present})")
  file(CONFIGURE OUTPUT "${KRNG_SETS_DIR}/${set}/instruction_set.hpp" @ONLY CONTENT [[
#include <krng/algorithms/simd.hpp>
#include <simd/@set@.hpp>
namespace krng::detail {
namespace this_set = @set@;
constexpr SimdPath this_path = SimdPath::@set@;
}
]])
endforeach()
file(CONFIGURE OUTPUT "${KRNG_SETS_DIR}/compiled_sets.hpp" @ONLY
  CONTENT "#define KRNG_FOR_EACH_COMPILED_SET(row)@compiled_rows@\n")

# Has the host compiler build `target` without Kokkos, with flags that follow, and so override, the
# user's. Link-time optimisation would mix them with the user's again.
function(krng_compile_as_core target)
  krng_compile_for_host_only(${target})
  krng_developer_target(${target})
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_compile_definitions(${target} PRIVATE KRNG_WITHOUT_KOKKOS)
  target_compile_options(${target} PRIVATE -O3 -fno-fast-math -ffp-contract=off -fno-lto)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src" "${KRNG_SETS_DIR}")
  set_target_properties(${target} PROPERTIES
    INTERPROCEDURAL_OPTIMIZATION OFF POSITION_INDEPENDENT_CODE ON)
endfunction()

# Compiles the sources into `target` once for each instruction set, by way of the object libraries
# `objects`_<set>. The sources learn which set they are compiled for from <instruction_set.hpp>.
function(krng_add_for_each_instruction_set target objects)
  foreach(set IN LISTS KRNG_INSTRUCTION_SETS)
    add_library(${objects}_${set} OBJECT ${ARGN})
    krng_compile_as_core(${objects}_${set})
    target_compile_options(${objects}_${set} PRIVATE ${KRNG_FLAGS_${set}})
    target_include_directories(${objects}_${set} PRIVATE "${KRNG_SETS_DIR}/${set}")
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}_${set}>)
  endforeach()
endfunction()

set(KRNG_TEST_FILTER "" CACHE STRING
  "A regular expression; a test program with files that match it is built from those alone")

# Open MPI is to stay on this machine, with more ranks than cores, and perhaps in a container as
# root. Other MPIs ignore these variables.
set(KRNG_MPI_TEST_ENVIRONMENT ${KRNG_TEST_ENVIRONMENT} OMP_NUM_THREADS=2
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
  OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_mpi_yield_when_idle=1
  OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_rmaps_base_oversubscribe=1
  PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)

# Adds a test that runs the target on so many ranks, with any further arguments.
function(krng_add_mpi_test name target ranks)
  add_test(NAME ${name} COMMAND "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks}
    ${MPIEXEC_PREFLAGS} $<TARGET_FILE:${target}> ${MPIEXEC_POSTFLAGS} ${ARGN})
  # Two launchers that start at once can collide in making their session folder.
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${KRNG_MPI_TEST_ENVIRONMENT}" LABELS mpi RESOURCE_LOCK mpi TIMEOUT 300)
endfunction()

# Several modules in one process can share Kokkos only if it is a shared library.
set(KRNG_KOKKOS_IS_SHARED OFF)
if(TARGET Kokkos::kokkoscore)
  get_target_property(type Kokkos::kokkoscore TYPE)
  string(COMPARE EQUAL ${type} SHARED_LIBRARY KRNG_KOKKOS_IS_SHARED)
endif()

# What three of the examples print, however they are built and run.
set(KRNG_TRANSPORT_DIGEST 8d1c02f1a5366f4a)
set(KRNG_pic_DIGEST b2b89da7e5e9a756)
set(KRNG_dsmc_DIGEST 1f3f3dab661947c0)

# With this flag the compiler may use the processor's fused multiply-add.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native KRNG_COMPILER_HAS_NATIVE)
if(KRNG_COMPILER_HAS_NATIVE)
  set(KRNG_NATIVE_FLAG -march=native)
endif()

# Adds a test that only scripts/exhaustive runs, because it takes long or needs much memory.
function(krng_add_exhaustive_test name)
  add_test(NAME ${name}_exhaustive COMMAND ${ARGN})
  set_tests_properties(${name}_exhaustive PROPERTIES
    ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}" LABELS exhaustive TIMEOUT 7200)
endfunction()

# Builds the *_test.cpp files of a folder called <name> into the program krng_test_<name>, and gives
# each file the ctest entry <name>.<file without _test.cpp>. Hidden test cases ("[.]") are left out.
# The folder is the current one, unless it is given as an argument.
#
# The folder directly below unit_tests/ is the layer. The target krng_layer_<layer> builds all of a
# layer's programs, and their entries have the label layer_<layer>.
function(krng_add_unit_tests)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  list(GET folder -1 folder)
  cmake_path(GET folder FILENAME name)
  set(target krng_test_${name})
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*_test.cpp")
  if(KRNG_TEST_FILTER)
    set(kept "${sources}")
    list(FILTER kept INCLUDE REGEX "${KRNG_TEST_FILTER}")
    # A folder with no match stays whole, since its CMakeLists.txt may refer to the target.
    if(kept)
      set(sources "${kept}")
    endif()
  endif()
  if(NOT sources)
    return()
  endif()

  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE krng_test_main krng::krng)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/unit_tests")
  krng_developer_target(${target})
  krng_share_precompiled_headers(${target} krng_test_main)

  file(RELATIVE_PATH layer "${PROJECT_SOURCE_DIR}/unit_tests" "${folder}")
  string(REGEX REPLACE "/.*" "" layer "${layer}")
  if(NOT TARGET krng_layer_${layer})
    add_custom_target(krng_layer_${layer})
  endif()
  add_dependencies(krng_layer_${layer} ${target})

  foreach(source IN LISTS sources)
    cmake_path(GET source STEM file)
    string(REGEX REPLACE "_test$" "" subject "${file}")
    set(command ${target} --filenames-as-tags "[#${file}]~[.]")
    if(subject MATCHES "(.*)_exhaustive$")
      krng_add_exhaustive_test(${name}.${CMAKE_MATCH_1} ${command})
      continue()
    endif()
    add_test(NAME ${name}.${subject} COMMAND ${command})
    set_tests_properties(${name}.${subject} PROPERTIES
      ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}" LABELS "unit;layer_${layer}" TIMEOUT 900)
    # Before 3.7.1, Catch2 also returns 4 for four failures.
    if(Catch2_VERSION VERSION_GREATER_EQUAL 3.7.1)
      set_tests_properties(${name}.${subject} PROPERTIES SKIP_RETURN_CODE 4)
    endif()
  endforeach()
endfunction()

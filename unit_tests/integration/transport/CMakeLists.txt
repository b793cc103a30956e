# The transport example, built with other flags and run in other ways, gives one digest.
if(NOT (KRNG_BUILD_EXAMPLES AND KRNG_PYTHON))
  return()
endif()

function(add_variant name)
  add_executable(krng_transport_${name} "${PROJECT_SOURCE_DIR}/examples/transport.cpp")
  target_link_libraries(krng_transport_${name} PRIVATE krng::krng)
  target_compile_options(krng_transport_${name} PRIVATE ${ARGN})
  krng_developer_target(krng_transport_${name})
endfunction()

add_variant(unoptimised -O0)
add_variant(fast -O3 -ffast-math)
target_link_options(krng_transport_fast PRIVATE -ffast-math)  # which flushes subnormal numbers
if(Kokkos_ENABLE_CUDA AND Kokkos_CXX_COMPILER_ID STREQUAL NVIDIA)
  target_compile_options(krng_transport_fast PRIVATE --use_fast_math)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(krng_transport_fast PRIVATE -Ofast)
endif()

# The linters read the source once, as the build with MPI has it.
set_target_properties(krng_example_transport krng_transport_unoptimised PROPERTIES
  EXPORT_COMPILE_COMMANDS OFF)

set(launcher)
if(KRNG_HAS_MPI)
  target_link_libraries(krng_transport_fast PRIVATE MPI::MPI_CXX)
  target_compile_definitions(krng_transport_fast PRIVATE EXAMPLE_WITH_MPI)
  set(launcher "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})
endif()

# The test needs threads. A build with only Serial runs just the example itself.
if(NOT (KRNG_GPU_BUILD OR Kokkos_ENABLE_OPENMP OR Kokkos_ENABLE_THREADS))
  set_target_properties(krng_transport_unoptimised krng_transport_fast PROPERTIES
    EXCLUDE_FROM_ALL ON)
  return()
endif()
add_test(NAME transport.one_digest
  COMMAND "${KRNG_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/one_digest_test.py" ${KRNG_TRANSPORT_DIGEST}
    $<TARGET_FILE:krng_example_transport> $<TARGET_FILE:krng_transport_unoptimised>
    $<TARGET_FILE:krng_transport_fast> ${launcher})
set_tests_properties(transport.one_digest PROPERTIES
  ENVIRONMENT "${KRNG_MPI_TEST_ENVIRONMENT}" LABELS mpi RESOURCE_LOCK mpi TIMEOUT 600)

# The examples pic.cpp and dsmc.cpp each give one digest, however they are built and run.
if(NOT (KRNG_BUILD_EXAMPLES AND KRNG_PYTHON))
  return()
endif()

# One more build of each is for this processor, and runs on another backend than the default.
set(other_space DefaultHostExecutionSpace)
if("SERIAL" IN_LIST Kokkos_DEVICES AND NOT KRNG_GPU_BUILD)
  set(other_space Serial)
endif()

foreach(name IN ITEMS dsmc pic)
  if(NOT TARGET krng_example_${name})
    continue()
  endif()
  set(native krng_${name}_native)
  krng_add_particle_code(${native} ${name} krng::strict)
  target_compile_definitions(${native} PRIVATE EXAMPLE_SPACE=${other_space})
  target_compile_options(${native} PRIVATE -O2 ${KRNG_NATIVE_FLAG})
  set_target_properties(${native} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

  set(launcher)
  if(name STREQUAL pic)
    set(launcher "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})
  endif()
  set(check "${KRNG_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/one_digest_test.py"
    ${KRNG_${name}_DIGEST} "${PROJECT_SOURCE_DIR}/examples/${name}.cpp"
    $<TARGET_FILE:krng_example_${name}> $<TARGET_FILE:${native}>
    $<TARGET_FILE:krng_example_${name}_ordinary> ${launcher})
  add_test(NAME particles.${name} COMMAND ${check})
  add_test(NAME particles.${name}_native COMMAND ${native})
  set_tests_properties(particles.${name}_native PROPERTIES
    PASS_REGULAR_EXPRESSION "digest ${KRNG_${name}_DIGEST}" FAIL_REGULAR_EXPRESSION FAILED)
  set_tests_properties(particles.${name} particles.${name}_native PROPERTIES
    ENVIRONMENT "${KRNG_MPI_TEST_ENVIRONMENT}" LABELS mpi RESOURCE_LOCK mpi TIMEOUT 600)
endforeach()

if(TARGET krng_cli)
  include(traces.cmake)
endif()

# The same simulation, and the same sums, on 1 to 4 ranks.

if(NOT KRNG_HAS_MPI)
  message(STATUS "krng: MPI was not found, so its tests are left out")
  return()
endif()

add_executable(krng_test_mpi simulation.cpp)
target_link_libraries(krng_test_mpi PRIVATE krng::krng MPI::MPI_CXX)
krng_developer_target(krng_test_mpi)

add_executable(krng_test_all_reduce all_reduce.cpp)
target_link_libraries(krng_test_all_reduce PRIVATE krng::krng MPI::MPI_CXX)
target_include_directories(krng_test_all_reduce PRIVATE "${PROJECT_SOURCE_DIR}/tools")
krng_developer_target(krng_test_all_reduce)

function(krng_add_mpi_test name program ranks)
  add_test(NAME mpi.${name} COMMAND "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks}
    ${MPIEXEC_PREFLAGS} $<TARGET_FILE:krng_test_${program}> ${MPIEXEC_POSTFLAGS} ${ranks} ${ARGN})
  # Two launchers that start at once can collide in making their session folder.
  set_tests_properties(mpi.${name} PROPERTIES
    ENVIRONMENT "${KRNG_MPI_TEST_ENVIRONMENT}" LABELS mpi RESOURCE_LOCK mpi TIMEOUT 300)
endfunction()

foreach(ranks RANGE 1 4)
  krng_add_mpi_test(ranks_${ranks} mpi ${ranks} run)
  krng_add_mpi_test(all_reduce_on_${ranks} all_reduce ${ranks})
endforeach()
krng_add_mpi_test(save_on_2 mpi 2 save)
krng_add_mpi_test(resume_on_3 mpi 3 resume 2)
set_tests_properties(mpi.save_on_2 PROPERTIES FIXTURES_SETUP mpi_checkpoint)
set_tests_properties(mpi.resume_on_3 PROPERTIES FIXTURES_REQUIRED mpi_checkpoint)

# The same simulation on 1 to 4 ranks. Only these tests need MPI, not the library.

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND OR NOT MPIEXEC_EXECUTABLE)
  message(STATUS "krng: MPI was not found, so its tests are left out")
  return()
endif()

add_executable(krng_test_mpi simulation.cpp)
target_link_libraries(krng_test_mpi PRIVATE krng::krng MPI::MPI_CXX)
krng_developer_target(krng_test_mpi)

# Open MPI is to stay on this machine, with more ranks than cores, and perhaps in a container as
# root. Other MPIs ignore these variables.
set(environment ${KRNG_TEST_ENVIRONMENT} OMP_NUM_THREADS=2
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
  OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_mpi_yield_when_idle=1
  OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_rmaps_base_oversubscribe=1
  PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)

function(krng_add_mpi_test name ranks)
  add_test(NAME mpi.${name} COMMAND "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks}
    ${MPIEXEC_PREFLAGS} $<TARGET_FILE:krng_test_mpi> ${MPIEXEC_POSTFLAGS} ${ranks} ${ARGN})
  # Two launchers that start at once can collide in making their session folder.
  set_tests_properties(mpi.${name} PROPERTIES
    ENVIRONMENT "${environment}" LABELS mpi RESOURCE_LOCK mpi TIMEOUT 300)
endfunction()

foreach(ranks RANGE 1 4)
  krng_add_mpi_test(ranks_${ranks} ${ranks} run)
endforeach()
krng_add_mpi_test(save_on_2 2 save)
krng_add_mpi_test(resume_on_3 3 resume 2)
set_tests_properties(mpi.save_on_2 PROPERTIES FIXTURES_SETUP mpi_checkpoint)
set_tests_properties(mpi.resume_on_3 PROPERTIES FIXTURES_REQUIRED mpi_checkpoint)

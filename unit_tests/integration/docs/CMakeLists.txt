# The code in the manual and in the headers' comments compiles and runs.
if(NOT KRNG_PYTHON)
  return()
endif()

add_test(NAME docs.snippets_and_links
  COMMAND "${KRNG_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/check_docs.py")

# Makes the program krng_reference_<name> from the examples in the headers that follow.
function(add_reference_examples name library)
  set(script "${CMAKE_CURRENT_SOURCE_DIR}/header_examples.py")
  add_custom_command(OUTPUT ${name}.cpp COMMAND "${KRNG_PYTHON}" "${script}" ${name}.cpp ${ARGN}
    DEPENDS "${script}" ${ARGN} VERBATIM)
  set(target krng_reference_${name})
  add_executable(${target} "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  target_link_libraries(${target} PRIVATE krng::krng ${library})
  krng_developer_target(${target})
  # An example may end with a value that it does not use.
  target_compile_options(${target} PRIVATE -O0 -Wno-unused)
endfunction()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/krng/*.hpp")
list(FILTER headers EXCLUDE REGEX "/include/krng/(base/|[a-z]+/detail/)")
set(linalg_headers ${headers})
list(FILTER linalg_headers INCLUDE REGEX "/krng/linalg/[^/]*$")
set(mpi_header "${PROJECT_SOURCE_DIR}/include/krng/mpi.hpp")
list(REMOVE_ITEM headers ${linalg_headers} "${PROJECT_SOURCE_DIR}/include/krng/linalg.hpp"
  "${mpi_header}")

add_reference_examples(core "" ${headers})
set(programs core)
if(TARGET krng::linalg)
  add_reference_examples(linalg krng::linalg ${linalg_headers})
  list(APPEND programs linalg)
endif()
foreach(name IN LISTS programs)
  add_test(NAME docs.reference_${name} COMMAND krng_reference_${name})
  set_tests_properties(docs.reference_${name} PROPERTIES ENVIRONMENT "${KRNG_TEST_ENVIRONMENT}")
endforeach()
if(KRNG_HAS_MPI)
  add_reference_examples(mpi MPI::MPI_CXX "${mpi_header}")
  krng_add_mpi_test(docs.reference_mpi krng_reference_mpi 2)
endif()

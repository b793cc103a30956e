# The Python package's tests, each file as an entry python.<name>.
if(NOT KRNG_BUILD_PYTHON)
  return()
endif()
execute_process(COMMAND "${Python_EXECUTABLE}" -c "import numpy, pytest, scipy"
  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
if(NOT status EQUAL 0)
  message(STATUS "krng: ${Python_EXECUTABLE} lacks NumPy, SciPy or pytest, so the package's tests "
    "are left out")
  return()
endif()

# Where Kokkos needs a newer C runtime than the system's, Python is started by that one's loader.
string(REGEX MATCH "--dynamic-linker,([^ ]+)" match "${CMAKE_EXE_LINKER_FLAGS}")
set(environment ${KRNG_TEST_ENVIRONMENT} PYTHONDONTWRITEBYTECODE=1
  "PYTHONPATH=${PROJECT_BINARY_DIR}/python" "KRNG_TEST_LOADER=${CMAKE_MATCH_1}")

if(KRNG_KOKKOS_IS_SHARED)
  add_library(krng_test_extension MODULE extension.cpp)
  target_link_libraries(krng_test_extension PRIVATE krng::krng)
  krng_developer_target(krng_test_extension)
  list(APPEND environment "KRNG_TEST_EXTENSION=$<TARGET_FILE:krng_test_extension>")
endif()

file(GLOB tests CONFIGURE_DEPENDS *_test.py)
foreach(test IN LISTS tests)
  string(REGEX REPLACE ".*/(.*)_test[.]py" "python.\\1" name "${test}")
  add_test(NAME ${name} COMMAND "${Python_EXECUTABLE}" -m pytest -q -p no:cacheprovider "${test}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" LABELS python)
endforeach()
